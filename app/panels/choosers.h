#pragma once

#include <QComboBox>

#include <functional>

class QMenu;

// Small controls that show one part of the session's scenario, and change it.
namespace loopscope {

class NumberBox;
class Session;
struct Scenario;

/// Changes a copy of the scenario and hands it back. A refusal is shown as a notice.
void editScenario(Session& session, const std::function<void(Scenario&)>& edit);

/// Calls `present` now, and whenever the settings to show may have changed.
void followScenario(Session& session, QObject* owner, const std::function<void()>& present);

/// The selected lane's loop.
QComboBox* makeLoopChooser(Session& session);

/// The source and the rate of the run's frames or, with `ofSelectedLane`, of that lane's own.
QComboBox* makeSourceChooser(Session& session, bool ofSelectedLane);
NumberBox* makeRateBox(Session& session, bool ofSelectedLane);

/// An entry for each stepper, which calls `chosen` with its id.
void fillWithLoops(QMenu* menu, const std::function<void(const std::string&)>& chosen);

} // namespace loopscope
