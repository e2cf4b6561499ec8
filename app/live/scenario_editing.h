#pragma once

#include <functional>

class QObject;

// How a control shows a part of the session's scenario, and changes it.
namespace loopscope {

class Session;
struct Scenario;

/// Changes a copy of the scenario and hands it back. A refusal is shown as a notice.
void editScenario(Session& session, const std::function<void(Scenario&)>& edit);

/// Calls `present` now, and whenever the settings to show may have changed.
void followScenario(Session& session, QObject* owner, const std::function<void()>& present);

} // namespace loopscope
