#include "app/session/following.h"

#include "app/captures/capture_follower.h"
#include "app/session/session.h"
#include "app/store/loader.h"
#include "core/run/lane_specs.h"

#include <QFileInfo>

namespace loopscope {
namespace {

constexpr std::size_t framesToJudgeDisplay = 180;

} // namespace

Following::Following(Session& session, const QString& path, const CaptureOptions& options,
                     const QString& name)
    : m_session(session),
      m_starts(options.readsStarts == false ? nullptr : std::make_shared<Deltas>()),
      m_follower(std::make_unique<CaptureFollower>(path, options, name))
{
    m_log->times.shareWhileGrowing();
    const QString label = !name.isEmpty() ? name
                          : path == "-"   ? tr("Standard input")
                                          : QFileInfo(path).fileName();
    m_frames = Frames::of(Frames::Followed, label.toStdString(), m_log);
    m_frames.budget = options.budget;

    connect(m_follower.get(), &CaptureFollower::framesArrived, this, &Following::extend);
    connect(m_follower.get(), &CaptureFollower::warned, this, &Following::warn);
    connect(m_follower.get(), &CaptureFollower::ended, this, &Following::finish);
    connect(m_follower.get(), &CaptureFollower::failed, this, &Following::failed);
    // The user may have asked for another measured lane.
    connect(&session.transport(), &Transport::runChanged, this, &Following::giveSteps, Qt::QueuedConnection);
}

Following::~Following() = default;

void Following::extend(const Measurements& arrived)
{
    const std::size_t before = m_log->deltas.size();
    const bool wasSound = m_log->times.isSound();
    const bool hadLoop = m_log->loop.isComplete();
    std::int64_t bytes = 0;
    for (const Channel& channel : m_log->channels)
        bytes += channel.values.bytesUsed();
    if (bytes > limits::channelBytes)
        warn(tr("its channels have reached the limit of %1 MiB, so only those of the CPU, the GPU and the "
                "game's costs go on")
                 .arg(limits::channelBytes >> 20));
    m_log->append(arrived, 0, std::ssize(arrived.deltas), bytes <= limits::channelBytes);
    while (m_starts && m_starts->size() < m_log->deltas.size())
        m_starts->push_back(m_log->startDelta(std::ssize(*m_starts)));

    for (auto& [spec, loop] : m_loops)
        loop.catchUp(*m_log);
    std::erase_if(m_loops, [this](const auto& entry) { return entry.second.isOutdatedBy(*m_log); });
    if (!hadLoop && m_log->loop.isComplete())
        proposeOwnLoop();
    giveSteps();
    if (m_log->deltas.size() >= framesToJudgeDisplay &&
        (before < framesToJudgeDisplay || wasSound != m_log->times.isSound()))
        settleDisplay();
    m_session.transport().framesArrived();
}

void Following::finish()
{
    m_loops.clear(); // so that they are as they would be if the whole log were opened
    giveSteps();
    if (m_log->deltas.size() < framesToJudgeDisplay)
        settleDisplay();
    emit ended();
}

void Following::proposeOwnLoop()
{
    m_session.edit([this](Scenario& scenario) {
        if (scenario.frames.measured == m_log && !scenario.hasLoop())
            chooseLoop(scenario.lanes.front(), ownLoopOf(scenario.frames));
    });
}

void Following::giveSteps()
{
    if (!m_log->loop.hasSteps())
        return;
    Scenario wanted = m_session.scenario();
    std::map<std::string, MeasuredLoop> played;
    for (int index = 0; index < std::ssize(wanted.lanes); ++index) {
        LaneChoice& lane = wanted.lanes[index];
        if (!playsLoggedSteps(lane) || wanted.framesOf(index).measured != m_log)
            continue;
        const std::string spec = lane.spec();
        played.insert(m_loops.extract(spec));
        try {
            lane.givenSteps = played.try_emplace(spec, spec, *m_log, true).first->second.steps();
        } catch (const InputError& error) {
            warn(QString::fromUtf8(error.what()));
        }
    }
    m_loops = std::move(played);
    m_session.configure(wanted);
}

void Following::settleDisplay()
{
    warn(frameGenerationWarning(*m_log));
    warn(stepLengthWarning(m_log->loop));
    if (m_log->times.shownFrames() > 0 && !m_log->times.isSound())
        warn(displayTimesWarning(m_log->times));
    m_session.edit([this](Scenario& scenario) {
        Frames& frames = scenario.frames;
        if (frames.measured != m_log || frames.shownOn().basis == LaneDisplay::Given)
            return;
        if (frames.useMeasuredDisplay()) {
            frames.starts = m_starts;
        } else if (const double hz = guessDisplayOf(*m_log); hz > 0 || frames.displayTimes) {
            frames.giveDisplay(hz);
            frames.isDisplayGuessed = true;
        }
    });
}

void Following::warn(const QString& warning)
{
    constexpr std::size_t mostKept = 20;
    std::vector<std::string>& warnings = m_log->warnings;
    if (warning.isEmpty() || std::ranges::count(warnings, warning.toStdString()) > 0)
        return;
    if (warnings.size() < mostKept)
        warnings.push_back(warning.toStdString());
    m_session.announce(warning);
}

} // namespace loopscope
