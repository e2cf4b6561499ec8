#include "app/session/run_diagnosis.h"

#include "app/session/session.h"

namespace loopscope {

RunDiagnosis::RunDiagnosis(Session& session, QObject* parent) : QObject(parent), m_session(session)
{
    connect(&session.transport(), &Transport::runChanged, this, [this] {
        forgetWork();
        const auto isGone = [this](const auto& part) { return part.lane >= m_session.run().laneCount(); };
        std::erase_if(m_result.findings, isGone);
        std::erase_if(m_result.reviews, isGone);
        emit changed();
        emit becameStale();
    });
    // A long replay needs the memory, and the run that is being judged is about to go.
    connect(&session, &Session::progressChanged, this, [this] {
        if (m_session.isBusy() && m_job.isRunning())
            forgetWork();
        emit becameStale();
    });
    connect(&session, &Session::started, this, [this] {
        m_result = {};
        m_judged = {};
        emit changed();
    });
}

void RunDiagnosis::forgetWork()
{
    m_job.cancel();
    m_started.reset();
}

void RunDiagnosis::setRange(std::optional<Diagnosis::Range> range)
{
    m_range = range;
    emit becameStale();
}

void RunDiagnosis::refresh()
{
    const Run& run = m_session.run();
    const Transport& transport = m_session.transport();
    const Scenario scenario = m_session.running();
    Scope scope{run.now().moment(), scenario.frames.isEndless() ? std::nullopt : m_range};
    scope.isOfLatestOnly = !scope.range && transport.isPlaying() && !transport.isInPast() &&
                           !scenario.frames.runsAtOnce() && scope.upTo.sharedFrames > mostFramesWhileGrowing;
    m_isStale = m_job.isRunning();
    if (m_session.isBusy() || m_isStale || std::exchange(m_started, scope) == scope)
        return;
    const auto diagnosis = std::make_shared<Diagnosis>(
        run, scenario, scope.isOfLatestOnly ? mostFramesWhileGrowing : limits::frames, scope.range);
    m_job.start([diagnosis](Job::Control& control) { return diagnosis->result([&] { control.report(); }); },
                [this, scope](Diagnosis::Result result) {
                    m_result = std::move(result);
                    m_judged = scope;
                    emit changed();
                    if (m_isStale)
                        emit becameStale();
                });
}

} // namespace loopscope
