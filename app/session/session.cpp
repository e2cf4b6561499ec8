#include "app/session/session.h"

#include "core/qt/platform.h"
#include "core/run/lane_specs.h"

namespace loopscope {
namespace {

/// The ways of taking a run to another scenario, from the one that keeps most.
enum class ScenarioChange {
    Events, ///< from now on, and the past stays
    Replay, ///< the same frames and keys again, from the start
    NewRun,
};

ScenarioChange gentlestChange(const Scenario& current, const Scenario& wanted, bool isInPast, bool isWhole)
{
    const bool framesChange = wanted.frames != current.frames;
    if (wanted.boxSpeed != current.boxSpeed || wanted.roundsToPixels != current.roundsToPixels ||
        wanted.lanes.size() < current.lanes.size() ||
        (framesChange && !(wanted.frames.isEndless() && current.frames.isEndless())))
        return ScenarioChange::NewRun;
    // An event comes at the end of the run, where someone who looks at its past would not see it.
    const bool eventIsSeen = !isInPast && !current.frames.runsAtOnce();
    bool needsReplay = wanted.lanes.size() > current.lanes.size();
    for (std::size_t lane = 0; lane < wanted.lanes.size(); ++lane) {
        const LaneChoice before = lane < current.lanes.size() ? current.lanes[lane] : LaneChoice{};
        const LaneChoice& after = wanted.lanes[lane];
        if (after.ownFrames != before.ownFrames && after.hasOwnPacer())
            return ScenarioChange::NewRun; // a live pacer has no past
        const bool swapsSteppers = eventIsSeen && !before.loop.empty() && !after.loop.empty();
        if (after.ownFrames != before.ownFrames || after.hasScene != before.hasScene ||
            after.givenSteps != before.givenSteps || (after.loop != before.loop && !swapsSteppers))
            needsReplay = true;
    }
    if (!needsReplay)
        return ScenarioChange::Events;
    return isWhole ? ScenarioChange::Replay : ScenarioChange::NewRun;
}

/// A recording's scenario, with each clock as a capture. The shared one is called `name`.
Scenario scenarioOfRecording(const RunLog& log, const QString& name)
{
    Scenario scenario = log.scenario;
    for (int lane = 0; lane < std::ssize(scenario.lanes); ++lane) {
        if (lane > 0 && !scenario.lanes[lane].ownFrames)
            continue;
        Frames& frames = scenario.framesOf(lane);
        frames.deltas =
            std::make_shared<const Deltas>(deltasOf(log.clocks[lane], 0, log.clocks[lane].size()));
        frames.recordedHz.reset();
        // A capture that was saved before any loop ran on it can still give a loop its CPU starts.
        if (frames.displayTimes && !scenario.hasLoop() && *frames.deltas == frames.measured->deltas) {
            frames.useStarts();
            frames.chooseDeltas(false);
        }
    }
    scenario.frames.name = name.toStdString();
    return scenario;
}

/// Whoever follows a game gives the steps of its lanes, as they come.
void readyLanes(Scenario& scenario)
{
    for (int lane = 0; lane < std::ssize(scenario.lanes); ++lane) {
        if (const Frames& frames = scenario.framesOf(lane); frames.hasEnd())
            giveLoggedSteps(scenario.lanes[lane], frames);
    }
    scenario.chooseDeltas();
}

/// Adds those of `deltas` that the clock does not have yet.
void completeClock(Clock& clock, const Deltas& deltas)
{
    Nanoseconds time = clock.empty() ? Nanoseconds(0) : clock.back();
    for (const Nanoseconds delta : std::span(deltas).subspan(std::min(clock.size(), std::ssize(deltas))))
        clock.append(time = std::min(time + delta, limits::runLength + limits::delta));
}

/// How many frames a replay of `log` will run, over all its lanes. With `byWork`, one of very many steps
/// counts as several.
std::int64_t laneFramesOf(const RunLog& log, bool byWork)
{
    const Clock& shared = log.clocks.front();
    const double seconds = shared.empty() ? 0 : toSeconds(shared.back());
    std::int64_t total = 0;
    for (int lane = 0; lane < std::ssize(log.clocks); ++lane) {
        const std::optional<Frames>& own = log.scenario.lanes[lane].ownFrames;
        const double toCome = !own          ? 0
                              : own->deltas ? static_cast<double>(own->deltas->size())
                                            : seconds * own->nominalHz();
        const auto& given = log.scenario.lanes[lane].givenSteps;
        constexpr int usualMostSteps = 50; // a log can claim thousands in every frame
        total += (given && byWork ? 1 + given->traits().maxSteps / usualMostSteps : 1) *
                 std::max(log.clockOf(lane).size(),
                          static_cast<std::int64_t>(std::min<double>(toCome, limits::frames)));
    }
    return total;
}

} // namespace

Session::Session(PacingTime& time) : m_transport(m_scenario, time)
{
    connect(&m_transport, &Transport::notice, this, &Session::notice);
    connect(&m_transport, &Transport::scriptFailed, this, &Session::scriptFailed);

    m_job.onProgress([this] { emit progressChanged(); });
}

Session::~Session() = default;

Scenario Session::firstScenario()
{
    // 50 steps on 60 frames make a clear sawtooth, and interpolation keeps the picture smooth.
    return {.lanes = {{"fixed:rate=50,interpolate=on"}}};
}

Scenario Session::running() const
{
    Scenario current = m_scenario;
    for (std::size_t lane = 0; lane < current.lanes.size(); ++lane) {
        if (const auto& stepper = shown().lanes()[lane].stepper())
            current.lanes[lane].loop = stepper->spec();
    }
    return current;
}

Scenario Session::scenario() const
{
    return m_pending ? m_pending->wanted : running();
}

event::Restarted Session::currentOpening() const
{
    if (m_pending && m_pending->restart)
        return *m_pending->restart;
    if (m_pending && !m_pending->replay.sameFrames) {
        const Opening& opening = m_pending->replay.log.opening;
        return {.level = opening.level, .mode = opening.mode, .script = opening.script};
    }
    const World& world = run().now();
    return {.level = world.campaign().index(), .mode = world.campaign().mode(), .script = world.script()};
}

void Session::start(Scenario scenario, const std::optional<event::Restarted>& opening)
{
    readyLanes(scenario);
    const event::Restarted how = opening.value_or(currentOpening());
    Replay replay{.log = {scenario, {run().now().campaign().levels(), how.level, how.mode, how.script}},
                  .scenario = scenario,
                  .sameFrames = false};
    RunLog& log = replay.log;
    log.clocks.resize(scenario.lanes.size());
    log.end = Nanoseconds(0);
    if (m_viewSize)
        log.events.emplace_back().event.emplace<event::ViewResized>(*m_viewSize);
    if (scenario.frames.runsAtOnce())
        completeClock(log.clocks.front(), *scenario.frames.deltas);
    for (const LaneChoice& lane : scenario.lanes)
        replay.feeds.push_back(lane.hasOwnPacer() ? PacedFeed(*lane.ownFrames, m_transport.time())
                                                  : FrameFeed());
    if (m_pending)
        m_pending->restart.reset();
    build(std::move(replay));
}

void Session::openRecording(std::unique_ptr<Run> recorded, const QString& name)
{
    cancelReplay();
    const Scenario scenario = scenarioOfRecording(recorded->log(), name);
    finishBuild(std::move(recorded), scenario, false);
}

void Session::build(Replay replay, bool addsOneLane)
{
    RunLog& log = replay.log;
    const Frames& shared = replay.scenario.frames;
    log.scenario.load = replay.scenario.load;
    if (shared.runsAtOnce() && log.clocks.front().size() == std::ssize(*shared.deltas))
        log.end.reset();
    const std::int64_t laneFrames = laneFramesOf(log, true);
    // The run on show and its replacement must fit in the limit together.
    constexpr std::int64_t mostBytesPerLaneFrame = 100;
    const std::int64_t roomForShown = m_byteLimit - laneFramesOf(log, false) * mostBytesPerLaneFrame;
    const auto base =
        addsOneLane && run().canTake(log.scenario.lanes.back()) && run().bytesUsed() <= roomForShown
            ? std::make_shared<Run>(run())
            : nullptr;
    const auto work = [replay, base, limit = m_byteLimit](const Run::Progress& progress) {
        auto longer =
            base ? Run::withLane(std::move(*base), replay.log.scenario.lanes.back(), progress) : std::nullopt;
        return std::make_unique<Run>(longer ? std::move(*longer)
                                            : Run::replayed(replay.log, replay.feeds, progress, limit));
    };
    const auto fail = [this](const QString& why) {
        cancelReplay();
        emit notice(why);
    };
    const auto finish = [this](std::unique_ptr<Run> built) {
        if (refusesScriptOf(*built))
            return;
        const Pending pending = std::move(*m_pending);
        m_pending.reset();
        const PlaylistPtr levels = run().now().campaign().levels();
        finishBuild(std::move(built), pending.replay.scenario, pending.replay.sameFrames);
        if (m_pending) // someone who heard of this run has asked for another
            return;
        restoreInputs(levels);
        if (pending.endsScript && run().now().script())
            m_transport.post(event::ScriptEnded{});
        if (pending.lostCursor && m_transport.isInPast())
            m_transport.goTo(*pending.lostCursor);
        if (pending.wanted != pending.replay.scenario)
            configure(pending.wanted);
        if (pending.restart)
            playLevel(*pending.restart);
    };
    m_job.cancel();
    Pending earlier;
    if (m_pending && replay.sameFrames)
        earlier = std::move(*m_pending);
    else if (m_pending)
        earlier.restart = m_pending->restart;
    m_pending = Pending{replay, replay.scenario, earlier.restart, earlier.endsScript, earlier.lostCursor};

    constexpr std::int64_t quickEnoughToWaitFor = 30'000;
    if (laneFrames <= quickEnoughToWaitFor && std::ranges::none_of(log.scenario.lanes, &LaneChoice::script)) {
        try {
            finish(work({}));
        } catch (const InputError& error) {
            fail(QString::fromUtf8(error.what()));
        }
        return;
    }
    m_transport.setSuspended(true);
    const Moment cursor = shown().moment();
    m_transport.shrinkRunTo(roomForShown);
    if (shown().moment() != cursor && replay.sameFrames && !m_pending->lostCursor)
        m_pending->lostCursor = cursor;
    m_job.start(
        [work](Job::Control& control) {
            platform::releaseFreedMemory();
            return work([&](std::int64_t done, std::int64_t total) { control.report(done, total); });
        },
        finish, fail);
    emit progressChanged();
    emit settingsChanged();
}

/// If new code fails, the last good run stays. Code that has failed before must not block every other change.
bool Session::refusesScriptOf(const Run& built)
{
    for (int lane = 0; lane < built.laneCount(); ++lane) {
        const LoopScript* script = built.log().scenario.lanes[lane].script();
        const std::optional<InputError> failure = built.scriptFailure(lane);
        if (failure && std::ranges::count(m_scenario.lanes, script, &LaneChoice::script) == 0) {
            cancelReplay();
            emit scriptFailed(*failure, script);
            return true;
        }
    }
    return false;
}

void Session::finishBuild(std::unique_ptr<Run> built, const Scenario& scenario, bool sameFrames)
{
    m_scenario = scenario;
    m_transport.replaceRun(std::move(built), sameFrames);
    m_transport.setSuspended(false);
    emit progressChanged();
    if (sameFrames)
        return;
    if (scenario.frames.runsAtOnce() && scenario.hasLoop())
        m_transport.goTo({});
    if (scenario.frames.runsAtOnce() && !scenario.hasLoop())
        m_transport.pause(); // there is nothing to watch
    else
        m_transport.play();
    emit started();
}

void Session::cancelReplay()
{
    m_job.cancel();
    m_pending.reset();
    m_transport.setSuspended(false);
    emit progressChanged();
    emit settingsChanged();
}

void Session::configure(Scenario wanted)
{
    readyLanes(wanted);
    if (wanted == scenario())
        return;
    const World refusesBadSpecs(wanted, {});
    const Scenario current = m_pending ? m_pending->replay.scenario : running();
    switch (gentlestChange(current, wanted, m_transport.isInPast(), m_pending || run().log().isWhole)) {
    case ScenarioChange::Events:
        postChanges(wanted);
        break;
    case ScenarioChange::Replay:
        replayWith(wanted);
        break;
    case ScenarioChange::NewRun:
        start(wanted);
        break;
    }
}

void Session::edit(const std::function<void(Scenario&)>& change)
{
    Scenario wanted = scenario();
    try {
        change(wanted);
        configure(wanted);
    } catch (const InputError& error) {
        emit notice(QString::fromUtf8(error.what()));
    }
    emit settingsChanged(); // after a refusal, the controls go back
}

void Session::observe(QObject* control, const std::function<void()>& present) const
{
    connect(&m_transport, &Transport::runChanged, control, present);
    connect(&m_transport, &Transport::stateChanged, control, present);
    connect(this, &Session::settingsChanged, control, present);
    present();
}

Session::Replay Session::latestReplay() const
{
    return m_pending ? m_pending->replay : Replay{run().log(), run().ownFeeds(), running()};
}

void Session::replayWith(const Scenario& wanted, int forcedLane)
{
    Replay replay = latestReplay();
    const Scenario current = std::exchange(replay.scenario, wanted);
    replay.scenario.frames = current.frames; // a new rate or pacer holds only from the end of the replay on
    replay.feeds.resize(wanted.lanes.size());
    for (int lane = 0; lane < std::ssize(wanted.lanes); ++lane) {
        const LaneChoice& choice = wanted.lanes[lane];
        if (lane >= std::ssize(current.lanes)) {
            // Two captures are compared whole, even if playing has cut the first short.
            if (choice.ownFrames && choice.ownFrames->runsAtOnce() && current.frames.runsAtOnce())
                completeClock(replay.log.clocks.front(), *current.frames.deltas);
            replay.log.addLane(choice);
            continue;
        }
        replay.log.scenario.lanes[lane].hasScene = choice.hasScene;
        replay.log.scenario.lanes[lane].givenSteps = choice.givenSteps;
        if (choice.loop != current.lanes[lane].loop || lane == forcedLane)
            replay.log.replaceLoop(lane, choice.loop);
        if (choice.ownFrames != current.lanes[lane].ownFrames) {
            replay.log.replaceOwnFrames(lane, choice.ownFrames);
            replay.feeds[lane] = {};
        }
    }
    const bool addsOneLane =
        !m_pending && forcedLane < 0 &&
        std::ranges::equal(current.lanes, std::span(wanted.lanes).first(wanted.lanes.size() - 1));
    build(std::move(replay), addsOneLane);
    if (wanted.frames != current.frames)
        postChanges(wanted);
}

void Session::postChanges(const Scenario& wanted)
{
    if (m_pending) {
        m_pending->wanted = wanted;
        emit settingsChanged();
        return;
    }
    const Scenario current = running();
    m_scenario = wanted;
    for (int lane = 0; lane < std::ssize(wanted.lanes); ++lane) {
        if (wanted.lanes[lane].loop != current.lanes[lane].loop)
            m_transport.post(event::LoopChanged{lane, Stepper(wanted.lanes[lane].loop).spec()});
    }
    if (wanted.frames != current.frames) {
        m_transport.restartFrames();
        m_transport.post(event::FramesChanged{0, std::make_shared<const Frames>(wanted.frames)});
    }
    if (wanted.load != current.load) {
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
        emit notice(tr("A run has at most six lanes. Remove one first."));
        return;
    }
    // The first loop on a capture takes the place of the lane that only held its frames.
    const auto holder = std::ranges::find_if(wanted.lanes, [&](const LaneChoice& other) {
        const auto measuredOf = [](const LaneChoice& one) {
            return one.ownFrames ? one.ownFrames->measured : nullptr;
        };
        return lane.hasLoop() && !other.hasLoop() &&
               other.ownFrames.has_value() == lane.ownFrames.has_value() &&
               measuredOf(other) == measuredOf(lane);
    });
    m_selectedLane = static_cast<int>(holder - wanted.lanes.begin());
    if (holder == wanted.lanes.end())
        wanted.lanes.push_back(lane);
    else
        *holder = lane;
    edit([&](Scenario& scenario) { scenario = wanted; });
}

bool Session::canRemoveLane(int lane) const
{
    const std::vector<LaneChoice>& lanes = (m_pending ? m_pending->wanted : m_scenario).lanes;
    return lanes.size() > 1 && (lane > 0 || !lanes[1].ownFrames);
}

void Session::removeLane(int lane)
{
    if (!canRemoveLane(lane))
        return;
    Scenario wanted = scenario();
    wanted.lanes.erase(wanted.lanes.begin() + lane);
    Replay replay = latestReplay();
    if (!replay.log.isWhole) {
        start(wanted);
        return;
    }
    replay.log.removeLane(lane);
    replay.feeds.erase(replay.feeds.begin() + lane);
    replay.scenario.lanes.erase(replay.scenario.lanes.begin() + lane);
    build(std::move(replay));
    configure(wanted); // what was waiting for the end of an earlier replay
}

void Session::replayUnder(int lane, const std::string& loop)
{
    if (!m_pending && !run().log().isWhole) {
        emit notice(tr("The run's oldest frames have been dropped, so it cannot be replayed."));
        return;
    }
    Scenario wanted = scenario();
    const bool hadStepper = !wanted.lanes[lane].loop.empty();
    chooseLoop(wanted.lanes[lane], loop);
    if (hadStepper && !wanted.lanes[lane].loop.empty())
        replayWith(wanted, lane);
    else
        edit([&](Scenario& scenario) { scenario = wanted; });
}

int Session::selectedLane() const
{
    return std::min<int>(m_selectedLane, std::ssize((m_pending ? m_pending->wanted : m_scenario).lanes) - 1);
}

void Session::selectLane(int lane)
{
    m_selectedLane = lane;
    emit settingsChanged();
}

void Session::setLevels(PlaylistPtr levels, int current)
{
    m_transport.post(event::LevelsEdited{std::move(levels), current});
}

void Session::playLevel(const event::Restarted& how)
{
    if (Scenario wanted = scenario(); wanted.boxSpeed) {
        wanted.boxSpeed.reset();
        start(wanted, how);
    }
    if (m_pending) {
        m_pending->restart = how;
        return;
    }
    // Frames that have an end can come again, so the run is cut back to have some. A live run loses nothing.
    if (m_scenario.frames.hasEnd()) {
        if (m_transport.isAtEnd())
            m_transport.goTo({});
        cutHere();
    }
    m_transport.goLive();
    m_transport.post(how);
}

void Session::restart()
{
    if (scenario().frames.hasEnd()) {
        m_transport.goTo({});
        m_transport.play();
    } else if (m_pending) {
        m_pending->restart = currentOpening();
    } else {
        m_transport.goLive();
        m_transport.post(currentOpening());
    }
}

void Session::cutHere()
{
    if (!m_transport.isInPast())
        return;
    cancelReplay(); // it would bring back what is being cut
    const PlaylistPtr levels = run().now().campaign().levels();
    m_transport.cutHere();
    restoreInputs(levels);
    if (m_scenario.frames.isEndless() && run().now().lanes().front().frames() != m_scenario.frames)
        m_transport.post(event::FramesChanged{0, std::make_shared<const Frames>(m_scenario.frames)});
}

void Session::restoreWholeCapture()
{
    if (m_pending || !m_scenario.frames.runsAtOnce() || !run().log().isWhole ||
        run().log().clocks.front().size() >= std::ssize(*m_scenario.frames.deltas))
        return;
    Replay replay = latestReplay();
    completeClock(replay.log.clocks.front(), *m_scenario.frames.deltas);
    build(std::move(replay));
}

void Session::setKeys(Keys keys)
{
    m_keys = keys;
    const bool isPress = keys != Keys{} && !shown().showsBox();
    if (m_transport.isInPast())
        return;
    if (isPress && m_pending)
        m_pending->endsScript = true;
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

/// After a cut or a replay, the present has the levels, the keys and the view of another time.
void Session::restoreInputs(const PlaylistPtr& levels)
{
    const World& world = run().now();
    if (levels != world.campaign().levels())
        m_transport.post(event::LevelsEdited{levels, world.campaign().index()});
    if (m_scenario.frames.runsAtOnce() && m_transport.isInPast())
        return; // nobody is playing at its end
    if (m_keys != world.keys())
        m_transport.post(event::KeysChanged{m_keys});
    if (m_viewSize && m_viewSize != world.camera().view().size)
        m_transport.post(event::ViewResized{*m_viewSize});
}

} // namespace loopscope
