#include "app/live/scenario_editing.h"

#include "app/live/session.h"

namespace loopscope {

void editScenario(Session& session, const std::function<void(Scenario&)>& edit)
{
    Scenario scenario = session.scenario();
    edit(scenario);
    try {
        session.configure(scenario);
    } catch (const InputError& error) {
        emit session.transport().notice(QString::fromUtf8(error.what()));
    }
    emit session.selectionChanged(); // after a refusal, the controls go back
}

void followScenario(Session& session, QObject* owner, const std::function<void()>& present)
{
    QObject::connect(&session.transport(), &Transport::runChanged, owner, present);
    QObject::connect(&session.transport(), &Transport::stateChanged, owner, present);
    QObject::connect(&session, &Session::selectionChanged, owner, present);
    present();
}

} // namespace loopscope
