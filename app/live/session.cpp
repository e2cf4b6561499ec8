#include "app/live/session.h"

#include "app/live/pacer.h"
#include "app/live/scenario_change.h"
#include "app/live/threaded_frames.h"

namespace loopscope {
namespace {

std::shared_ptr<FrameFeed> ownFeedFor(const LaneChoice& lane)
{
    if (lane.hasOwnPacer())
        return std::make_shared<ThreadedFrames>(pacerNamed(lane.ownFrames->pacer), lane.ownFrames->hz());
    return lane.ownFrames ? lane.ownFrames->makeFeed() : nullptr;
}

} // namespace

Session::Session(QObject* parent) : QObject(parent)
{
    connect(&m_transport, &Transport::wasCut, this, [this] {
        syncInputs();
        if (!m_scenario.frames.isList() && run().now().lead().frames() != m_scenario.frames.info())
            m_transport.post(event::FramesChanged{0, m_scenario.frames.info()});
    });
}

Scenario Session::scenario() const
{
    Scenario current = m_scenario;
    for (std::size_t lane = 0; lane < current.lanes.size(); ++lane)
        current.lanes[lane].loop = shown().lanes()[lane].stepper().spec();
    return current;
}

event::Restarted Session::currentOpening() const
{
    const World& world = run().now();
    return {.level = world.campaign().index(), .mode = world.campaign().mode(), .script = world.script()};
}

void Session::start(const Scenario& scenario, const std::optional<event::Restarted>& opening)
{
    const event::Restarted how = opening.value_or(currentOpening());
    RunLog log{scenario.setup()};
    log.setup.levels = m_levels;
    log.setup.firstLevel = how.level;
    log.setup.mode = how.mode;
    log.setup.script = how.script;
    log.clocks.resize(scenario.lanes.size());
    if (m_viewSize)
        log.events.emplace_back().event.emplace<event::ViewResized>(*m_viewSize);
    if (scenario.frames.kind == FramesChoice::Captured) {
        Nanoseconds time{};
        for (const Nanoseconds delta : *scenario.frames.deltas)
            log.clocks[0].append(time = std::min(time + delta, limits::runLength + limits::delta));
    }
    Feeds feeds(scenario.lanes.size());
    std::ranges::transform(scenario.lanes, feeds.begin(), ownFeedFor);
    build(std::move(log), std::move(feeds), scenario, false);
}

void Session::openRecording(std::unique_ptr<Run> recorded, const QString& name)
{
    const Scenario scenario = Scenario::ofRecording(recorded->log(), name);
    m_levels.reset(); // it brings its own
    m_job.cancel();
    finishBuild(std::move(recorded), scenario, false);
}

void Session::build(RunLog log, Feeds feeds, const Scenario& scenario, bool sameFrames)
{
    const auto laneFrames = log.clocks[0].size() * std::ssize(log.clocks);
    auto work = [log = std::make_shared<RunLog>(std::move(log)), feeds = std::move(feeds),
                 load = scenario.load]() mutable -> std::variant<std::unique_ptr<Run>, QString> {
        try {
            return std::make_unique<Run>(std::move(*log), std::move(feeds), load);
        } catch (const std::exception& error) {
            return QString::fromUtf8(error.what());
        }
    };
    m_job.cancel();
    constexpr std::int64_t quickEnoughToWaitFor = 30'000;
    if (laneFrames <= quickEnoughToWaitFor) {
        finishBuild(work(), scenario, sameFrames);
        return;
    }
    m_transport.setSuspended(true);
    m_job.start(std::move(work), [this, scenario, sameFrames](auto built) {
        finishBuild(std::move(built), scenario, sameFrames);
    });
    emit busyChanged();
}

void Session::finishBuild(std::variant<std::unique_ptr<Run>, QString> built, const Scenario& scenario,
                          bool sameFrames)
{
    m_transport.setSuspended(false);
    if (const QString* failure = std::get_if<QString>(&built)) {
        emit busyChanged();
        emit m_transport.notice(*failure);
        emit m_transport.runChanged(); // so that the settings go back to what they were
        return;
    }
    m_scenario = scenario;
    m_transport.setLoad(scenario.load);
    m_transport.replaceRun(std::get<0>(std::move(built)), scenario.frames, sameFrames);
    if (!m_levels)
        m_levels = run().now().campaign().levels();
    if (scenario.frames.kind != FramesChoice::Captured)
        syncInputs();
    else if (!sameFrames)
        m_transport.goTo(0);
    emit busyChanged();
    if (!sameFrames) {
        m_transport.play();
        emit started();
    }
}

void Session::configure(const Scenario& wanted)
{
    const Scenario current = scenario();
    if (isBusy() || wanted == current)
        return;
    const World refusesBadSpecs(wanted.setup());
    switch (gentlestChange(current, wanted, {m_transport.isInPast(), run().log().isWhole()})) {
    case ScenarioChange::Events:
        postChanges(wanted, current);
        break;
    case ScenarioChange::Replay:
        replay(wanted, current);
        break;
    case ScenarioChange::NewRun:
        start(wanted);
        break;
    }
}

void Session::replay(const Scenario& wanted, const Scenario& current, int forcedLane)
{
    RunLog log = run().log();
    Feeds feeds = run().ownFeeds();
    feeds.resize(wanted.lanes.size());
    for (int lane = 0; lane < std::ssize(wanted.lanes); ++lane) {
        const LaneChoice& choice = wanted.lanes[lane];
        const bool isNew = lane >= std::ssize(current.lanes);
        if (isNew)
            log.addLane({choice.loop});
        else if (choice.loop != current.lanes[lane].loop || lane == forcedLane)
            log.replaceLoop(lane, choice.loop);
        if (isNew || choice.ownFrames != current.lanes[lane].ownFrames) {
            log.replaceOwnFrames(lane, wanted.laneSetup(lane).ownFrames);
            feeds[lane] = ownFeedFor(choice);
        }
    }
    build(std::move(log), std::move(feeds), wanted, true);
}

void Session::postChanges(const Scenario& wanted, const Scenario& current)
{
    m_scenario = wanted;
    for (int lane = 0; lane < std::ssize(wanted.lanes); ++lane) {
        if (wanted.lanes[lane].loop != current.lanes[lane].loop)
            m_transport.post(event::LoopChanged{lane, Stepper(wanted.lanes[lane].loop).spec()});
    }
    if (wanted.frames != current.frames) {
        m_transport.setFrames(wanted.frames);
        m_transport.post(event::FramesChanged{0, wanted.frames.info()});
    }
    if (wanted.load != current.load) {
        m_transport.setLoad(wanted.load);
        m_transport.post(event::Noted{tr("load %1 ms a step, %2 ms a draw")
                                          .arg(toMs(wanted.load.step))
                                          .arg(toMs(wanted.load.draw))
                                          .toStdString()});
    }
}

void Session::addLane(const LaneChoice& lane)
{
    Scenario wanted = scenario();
    if (std::ssize(wanted.lanes) == limits::lanes) {
        emit m_transport.notice(tr("A run has at most six lanes. Remove one first."));
        return;
    }
    wanted.lanes.push_back(lane);
    m_selectedLane = static_cast<int>(wanted.lanes.size()) - 1;
    configure(wanted);
}

bool Session::canRemoveLane(int lane) const
{
    return m_scenario.lanes.size() > 1 && (lane > 0 || !m_scenario.lanes[1].ownFrames);
}

void Session::removeLane(int lane)
{
    if (isBusy() || !canRemoveLane(lane))
        return;
    Scenario wanted = scenario();
    wanted.lanes.erase(wanted.lanes.begin() + lane);
    if (!run().log().isWhole()) {
        start(wanted);
        return;
    }
    RunLog log = run().log();
    log.removeLane(lane);
    Feeds feeds = run().ownFeeds();
    feeds.erase(feeds.begin() + lane);
    build(std::move(log), std::move(feeds), wanted, true);
}

void Session::replayUnder(int lane, const std::string& loop)
{
    Scenario wanted = scenario();
    wanted.lanes[lane].loop = loop;
    if (!isBusy())
        replay(wanted, scenario(), lane);
}

void Session::selectLane(int lane)
{
    m_selectedLane = lane;
    emit selectionChanged();
}

void Session::setLevels(PlaylistPtr levels, int current)
{
    m_levels = std::move(levels);
    m_transport.post(event::LevelsEdited{m_levels, current});
}

/// Recorded frames can come again, so the run is cut back to have some. A live run loses nothing.
void Session::comeToPresent()
{
    if (m_scenario.frames.isWholeList()) {
        if (m_scenario.frames.endsBy(shown().frame()))
            m_transport.goTo(0);
        m_transport.cutHere();
    }
    m_transport.goLive();
}

void Session::playLevel(const event::Restarted& how)
{
    if (isBusy())
        return;
    if (m_scenario.boxSpeed) {
        Scenario wanted = scenario();
        wanted.boxSpeed.reset();
        start(wanted, how);
    }
    comeToPresent();
    m_transport.post(how);
}

void Session::restart()
{
    if (m_scenario.frames.isWholeList()) {
        m_transport.goTo(0);
        m_transport.play();
        return;
    }
    m_transport.goLive();
    m_transport.post(currentOpening());
}

void Session::setKeys(Keys keys)
{
    m_keys = keys;
    const bool isPress = keys != Keys{} && !shown().showsBox();

    if (m_transport.isInPast())
        return;
    if (isPress && run().now().script())
        m_transport.post(event::ScriptEnded{});
    if (isPress)
        emit playerTookOver();
    if (run().now().keys() != keys)
        m_transport.post(event::KeysChanged{keys});
}

void Session::setViewSize(Vec cells)
{
    cells = {std::min<double>(cells.x, limits::levelSide), std::min<double>(cells.y, limits::levelSide)};
    if (std::exchange(m_viewSize, cells) != cells && !m_transport.isInPast())
        m_transport.post(event::ViewResized{cells});
}

/// After a cut or a replay, the present has the inputs of another time.
void Session::syncInputs()
{
    const World& world = run().now();
    if (m_levels != world.campaign().levels())
        m_transport.post(event::LevelsEdited{m_levels, world.campaign().index()});
    if (m_keys != world.keys())
        m_transport.post(event::KeysChanged{m_keys});
    if (m_viewSize && m_viewSize != world.camera().view().size)
        m_transport.post(event::ViewResized{*m_viewSize});
}

} // namespace loopscope
