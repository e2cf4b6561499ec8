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

/// An entry for each stepper, and for the game's own loop while its frames have that. Each calls `chosen`
/// with a spec.
void fillWithLoops(QMenu* menu, const Session& session,
                   const std::function<void(const std::string&)>& chosen);

} // namespace loopscope
