#pragma once

#include <QComboBox>

#include <functional>

class QMenu;

// Small controls that show one part of the session's scenario, and change it.
namespace loopscope {

class NumberBox;
class Session;

/// The selected lane's loop.
QComboBox* makeLoopChooser(Session& session);

/// The source and the rate of the run's frames or, with `ofSelectedLane`, of that lane's own.
QComboBox* makeSourceChooser(Session& session, bool ofSelectedLane);
NumberBox* makeRateBox(Session& session, bool ofSelectedLane);

/// An entry for each stepper, which calls `chosen` with its id.
void fillWithLoops(QMenu* menu, const std::function<void(const std::string&)>& chosen);

} // namespace loopscope
