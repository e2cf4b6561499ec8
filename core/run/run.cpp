#include "core/run/run.h"

#include "core/text/phrase.h"
#include "core/text/text.h"

#include <numeric>

namespace loopscope {
namespace {

/// Counted in steps. Scrubbing replays up to this much, and a snapshot of a usual level then costs a few
/// bytes for each of its frames.
constexpr std::int64_t workBetweenSnapshots = 32'768;

std::int64_t wholeMs(Nanoseconds time)
{
    return std::chrono::floor<std::chrono::milliseconds>(time).count();
}

/// Takes the world to `until`, which is at most one shared frame on. It is the same live and in replay.
/// `beforeOwn` may add to a lane's own clock first, and `before` is given each frame's delta.
void playFrames(World& world, Moment until, const RunLog& log, const auto& beforeOwn, const auto& before,
                const auto& after)
{
    const bool hasSharedFrame = until.sharedFrames > world.moment().sharedFrames;
    for (int lane = 0; lane < std::ssize(world.lanes()); ++lane) {
        const FrameRecord& last = world.lanes()[lane].lastFrame();
        if (world.lanes()[lane].hasOwnFrames()) {
            const Clock& clock = log.clocks[lane];
            for (beforeOwn(lane); last.number < clock.size() && clock[last.number] <= until.time;
                 beforeOwn(lane)) {
                before(lane, clock[last.number] - last.time);
                world.advanceLane(lane, clock[last.number] - last.time);
                after(lane);
            }
        } else if (hasSharedFrame) {
            before(lane, until.time - last.time);
            world.advanceLane(lane, until.time - last.time);
            after(lane);
        }
    }
    world.arriveAt(until);
}

/// Gives each lane that has a script steps of its own to fill.
std::vector<std::shared_ptr<ScriptedLoop>> scriptsOf(Scenario& scenario)
{
    std::vector<std::shared_ptr<ScriptedLoop>> scripts;
    for (LaneChoice& lane : scenario.lanes) {
        scripts.push_back(lane.script() != nullptr ? std::make_shared<ScriptedLoop>(*lane.givenSteps)
                                                   : nullptr);
        lane.givenSteps = scripts.back() ? scripts.back()->steps() : lane.givenSteps;
    }
    return scripts;
}

void checkClock(const Clock& clock)
{
    for (std::int64_t index = 0; index < clock.size(); ++index) {
        const Nanoseconds before = index > 0 ? clock[index - 1] : Nanoseconds(0);
        if (clock[index] < before || clock[index] > limits::runLength ||
            clock[index] - before > limits::delta)
            throw InputError(Phrase::tr("frame %1 is not 0 to 24 hours after the one before", index + 1));
    }
}

std::int64_t bytesOfEvent(const Event& event, const PlaylistPtr& levelsBefore)
{
    std::size_t bytes = sizeof(LoggedEvent);
    const auto* edit = std::get_if<event::LevelsEdited>(&event);
    for (std::size_t index = 0; edit != nullptr && edit->levels && index < edit->levels->size(); ++index) {
        const LevelPtr& level = (*edit->levels)[index];
        const bool isNew = !levelsBefore || index >= levelsBefore->size() || (*levelsBefore)[index] != level;
        bytes += sizeof(LevelPtr) + (level && isNew ? level->bytesUsed() : 0);
    }
    return static_cast<std::int64_t>(bytes);
}

} // namespace

Run::Run(Scenario scenario, Opening opening, History history)
    : m_history(history),
      m_log{.scenario = std::move(scenario), .opening = std::move(opening), .end = Nanoseconds(0)},
      m_scripts(scriptsOf(m_log.scenario)),
      m_world(m_log.scenario, m_log.opening, history == History::Kept)
{
    for (const Lane& lane : m_world.lanes()) {
        m_traces.emplace_back(lane.hasLoop(), lane.frames().measured,
                              lane.givenSteps() ? lane.givenSteps()->watched : nullptr);
        m_ownFeeds.push_back(lane.hasOwnFrames() ? lane.frames().makeFeed() : FrameFeed());
    }
    m_log.clocks.resize(m_traces.size());
    keepSnapshot();
}

Run Run::replayed(RunLog log, Feeds ownFeeds, const Progress& progress, std::int64_t byteLimit)
{
    if (!log.isWhole)
        throw InputError(Phrase::tr("the run's oldest frames have been dropped, so it cannot be replayed"));
    if (!std::ranges::is_sorted(log.events, {}, &LoggedEvent::moment))
        throw InputError(Phrase::tr("the run's events are out of order"));
    Run run(std::move(log.scenario), std::move(log.opening));
    run.m_byteLimit = byteLimit;
    log.clocks.resize(run.m_traces.size());
    ownFeeds.resize(run.m_traces.size());
    std::ranges::for_each(log.clocks, checkClock);
    for (int lane = 1; lane < run.laneCount(); ++lane) {
        const Lane& own = run.m_world.lanes()[lane];
        if (!own.hasOwnFrames())
            continue;
        run.m_ownFeeds[lane] =
            ownFeeds[lane] ? std::move(ownFeeds[lane]) : own.frames().makeFeed(log.clocks[lane].size());
        run.m_log.clocks[lane] = std::move(log.clocks[lane]);
    }
    run.replayLog(log.clocks.front(), std::move(log.events), log.end, progress);
    return run;
}

void Run::replayLog(const Clock& shared, std::vector<LoggedEvent> events, std::optional<Nanoseconds> end,
                    const Progress& progress)
{
    const Load load = m_log.scenario.load;
    Nanoseconds length = shared.empty() ? Nanoseconds(0) : shared.back();
    for (int lane = 1; lane < laneCount(); ++lane) {
        const Lane& own = m_world.lanes()[lane];
        const Clock& clock = m_log.clocks[lane];
        if (const auto& deltas = own.frames().deltas; own.hasOwnFrames() && own.frames().hasEnd())
            length = std::max({length, clock.empty() ? Nanoseconds(0) : clock.back(),
                               deltas ? std::reduce(deltas->begin(), deltas->end()) : Nanoseconds(0)});
    }
    const std::int64_t total = wholeMs(std::min(length, end.value_or(length)));
    auto next = events.begin();
    for (;;) {
        if (progress)
            progress(wholeMs(m_world.time()), total);
        for (int lane = 0; lane < laneCount(); ++lane)
            runScriptUpTo(lane, m_world.lanes()[lane].hasOwnFrames() ? m_log.clocks[lane] : shared);
        for (; next != events.end() && next->moment <= m_world.moment(); ++next)
            record(std::move(next->event));
        const std::int64_t frame = m_world.moment().sharedFrames;
        const auto untilOwn = frame < shared.size() ? std::nullopt : untilOwnFrame(load);
        if (frame < shared.size())
            playUntil({shared[frame], frame + 1}, load);
        else if (untilOwn && m_world.time() + *untilOwn <= end.value_or(limits::runLength))
            wait(*untilOwn, load);
        else
            break;
    }
    // Events after the last frame still apply, as when the longest lane has been removed.
    for (; next != events.end(); ++next)
        record(std::move(next->event));
}

bool Run::canTake(const LaneChoice& lane) const
{
    const auto isPlain = [](const LaneChoice& choice) {
        return !choice.ownFrames && choice.script() == nullptr;
    };
    constexpr std::int64_t quickToCopy = 32 << 20;
    return m_history == History::Kept && m_snapshotBytes < quickToCopy && !hasDroppedTraces() &&
           m_world.leadLane() && !lane.loop.empty() && isPlain(lane) &&
           std::ranges::all_of(m_log.scenario.lanes, isPlain);
}

std::optional<Run> Run::withLane(Run run, const LaneChoice& lane, const Progress& progress)
{
    const int added = run.laneCount();
    run.m_log.addLane(lane);
    run.m_scripts.emplace_back();
    run.m_ownFeeds.emplace_back();
    run.m_beforeEdit.reset();
    World world = run.beginning();
    Trace& trace = run.m_traces.emplace_back(true, world.lanes().back().frames().measured);
    const Visitor keep = [&](const World& now, int index) {
        if (index == added)
            trace.append(now.lanes().back().lastFrame());
    };
    auto needsSnapshot = [&world, before = std::int64_t{0}]() mutable {
        const std::int64_t steps = world.lanes().back().totals().steps();
        return steps - std::exchange(before, steps) > workBetweenSnapshots;
    };
    const Clock& shared = run.m_log.clocks.front();
    for (World& snapshot : run.m_snapshots) {
        if (progress)
            progress(wholeMs(world.time()), wholeMs(run.m_world.time()));
        // Other lanes matter to this one only through events, and through the lead's starting a level.
        if (snapshot.attempt() != world.attempt() ||
            run.firstEventFrom(snapshot.moment()) != run.firstEventFrom(world.moment())) {
            run.replayTo(world, snapshot.moment(), keep);
        } else {
            const FrameRecord& last = world.lanes().back().lastFrame();
            while (last.number < snapshot.moment().sharedFrames) {
                world.advanceLane(added, shared[last.number] - last.time);
                trace.append(last);
            }
        }
        if (needsSnapshot())
            return std::nullopt;
        run.m_snapshotBytes -= static_cast<std::int64_t>(snapshot.bytesUsed());
        snapshot.addLane(world.lanes().back());
        run.m_snapshotBytes += static_cast<std::int64_t>(snapshot.bytesUsed());
        world = snapshot;
    }
    run.replayTo(world, run.m_world.moment(), keep);
    if (needsSnapshot())
        return std::nullopt;
    for (const LoggedEvent& logged : std::span(run.m_log.events).subspan(run.firstEventFrom(world.moment())))
        world.apply(logged.event);
    run.m_world = std::move(world);
    run.keepWithinLimit();
    return run;
}

void Run::advance(Nanoseconds delta, Load load)
{
    delta = std::clamp(delta, Nanoseconds(0), limits::delta);
    playUntil({m_world.time() + delta, m_world.moment().sharedFrames + 1}, load);
}

/// A few at a time, so that a long replay can be cancelled.
void Run::runScriptUpTo(int lane, const Clock& clock)
{
    constexpr std::int64_t batch = 64;
    ScriptedLoop* script = m_scripts[lane].get();
    if (script != nullptr && !script->failure() && script->size() == m_world.lanes()[lane].lastFrame().number)
        script->extend(deltasOf(clock, script->size(), std::min(script->size() + batch, clock.size())));
}

void Run::expect(std::span<const Nanoseconds> deltas)
{
    for (int lane = 0; lane < laneCount(); ++lane) {
        if (m_scripts[lane] && !m_world.lanes()[lane].hasOwnFrames())
            m_scripts[lane]->extend(deltas);
    }
}

std::optional<InputError> Run::scriptFailure(int lane) const
{
    return m_scripts[lane] ? m_scripts[lane]->failure() : std::nullopt;
}

void Run::wait(Nanoseconds length, Load load)
{
    playUntil({m_world.time() + length, m_world.moment().sharedFrames}, load);
}

std::optional<Nanoseconds> Run::untilOwnFrame(Load load)
{
    std::optional<Nanoseconds> soonest;
    for (int lane = 1; lane < laneCount(); ++lane) {
        const Lane& own = m_world.lanes()[lane];
        if (!own.hasOwnFrames() || !own.frames().hasEnd())
            continue;
        fetchOwnFrame(lane, load);
        if (const Clock& clock = m_log.clocks[lane]; own.lastFrame().number < clock.size())
            soonest = std::min(soonest.value_or(Nanoseconds::max()),
                               clock[own.lastFrame().number] - m_world.time());
    }
    return soonest;
}

void Run::playUntil(Moment until, Load load)
{
    if (until.time > limits::runLength)
        throw InputError(Phrase::tr("the frames add up to more than 100 years, the limit for one run"));
    const bool keepsHistory = m_history == History::Kept;
    if (keepsHistory && until.sharedFrames > m_world.moment().sharedFrames)
        m_log.clocks.front().append(until.time);
    playFrames(
        m_world, until, m_log, [&](int lane) { fetchOwnFrame(lane, load); },
        [&](int lane, Nanoseconds delta) {
            if (m_scripts[lane] && m_scripts[lane]->size() == m_world.lanes()[lane].lastFrame().number)
                m_scripts[lane]->extend({&delta, 1});
        },
        [&](int lane) {
            const FrameRecord& frame = m_world.lanes()[lane].lastFrame();
            m_workSinceSnapshot += frame.stepping.steps + 1;
            if (keepsHistory)
                m_traces[lane].append(frame);
        });
    if (!keepsHistory)
        return;
    m_log.end = until.time;
    m_beforeEdit.reset();

    constexpr int workOfAFrame = 63;
    m_workSinceSnapshot += workOfAFrame;
    if (m_workSinceSnapshot >= workBetweenSnapshots) {
        keepSnapshot();
        keepWithinLimit();
    }
}

/// Keeps the lane's clock one frame ahead, since only the next frame's time tells whether it is due.
void Run::fetchOwnFrame(int lane, Load load)
{
    const FrameRecord& last = m_world.lanes()[lane].lastFrame();
    Clock& clock = m_log.clocks[lane];
    if (last.number < clock.size() || !m_ownFeeds[lane] || clock.size() - clock.first() >= limits::frames)
        return;
    // A frame that comes late, as from a pacer on another thread, is put just after the present. In the past,
    // a replay would run it sooner than it was run now.
    const Nanoseconds soonest =
        m_world.moment() == Moment() ? Nanoseconds(0) : m_world.time() + Nanoseconds(1);
    if (const auto delta = m_ownFeeds[lane](load.of(last.stepping.steps)))
        clock.append(std::max(last.time + std::min(*delta, limits::delta), soonest));
}

/// Each edit brings a whole level, and painting while paused makes many with no frame between them. No frame
/// saw the earlier ones, so the latest takes their place.
void Run::post(Event event)
{
    if (m_history == History::None || !std::holds_alternative<event::LevelsEdited>(event)) {
        record(std::move(event));
        return;
    }
    if (m_beforeEdit) {
        m_world = *m_beforeEdit;
        eraseEvents(m_log.events.size() - 1, m_log.events.size());
    }
    World before = m_world;
    record(std::move(event));
    if (!m_log.events.empty())
        m_beforeEdit = std::move(before);
}

void Run::record(Event event)
{
    const std::int64_t bytes = bytesOfEvent(event, m_world.campaign().levels());
    m_world.apply(event);
    if (m_history == History::None)
        return;
    m_beforeEdit.reset();
    m_log.events.push_back({m_world.moment(), std::move(event)});
    m_eventSizes.push_back(bytes);
    m_eventBytes += bytes;
    keepWithinLimit();
}

void Run::eraseEvents(std::size_t begin, std::size_t end)
{
    const auto first = static_cast<std::ptrdiff_t>(begin);
    const auto last = static_cast<std::ptrdiff_t>(end);
    m_eventBytes -= std::reduce(m_eventSizes.begin() + first, m_eventSizes.begin() + last);
    m_eventSizes.erase(m_eventSizes.begin() + first, m_eventSizes.begin() + last);
    m_log.events.erase(m_log.events.begin() + first, m_log.events.begin() + last);
}

void Run::keepSnapshot()
{
    m_snapshots.push_back(m_world);
    m_snapshotBytes += static_cast<std::int64_t>(m_world.bytesUsed());
    m_workSinceSnapshot = 0;
}

void Run::keepWithinLimit()
{
    // The list that the frames came from, and the copies that findings and statistics work on, need room too.
    constexpr std::int64_t workingBytesPerFrame = 64;
    std::int64_t frames = 0;
    for (const Clock& clock : m_log.clocks)
        frames = std::max(frames, std::min(clock.size() - clock.first(), limits::frames));
    const std::int64_t room = m_byteLimit - std::min(frames * workingBytesPerFrame, m_byteLimit / 5 * 3);
    const auto isLogTooLarge = [&] { return !m_log.isWhole || logBytes() > room / 2; };
    while (bytesUsed() > room && m_snapshots.size() > 1) {
        dropOldestSnapshot();
        if (isLogTooLarge())
            dropLogBeforeSnapshots();
    }
    if (bytesUsed() > room && m_eventBytes > room / 2) {
        // Events alone fill the room, and there is no later snapshot to start from, so one is taken now.
        keepSnapshot();
        dropOldestSnapshot();
        dropLogBeforeSnapshots();
        eraseEvents(0, m_log.events.size());
    }
}

void Run::shrinkTo(std::int64_t bytes)
{
    while (bytesUsed() > bytes && m_snapshots.size() > 1)
        dropOldestSnapshot();
}

void Run::dropOldestSnapshot()
{
    m_snapshotBytes -= static_cast<std::int64_t>(m_snapshots.front().bytesUsed());
    m_snapshots.pop_front();
    for (int lane = 0; lane < laneCount(); ++lane)
        m_traces[lane].dropBefore(m_snapshots.front().lanes()[lane].lastFrame().number - 1);
}

void Run::dropLogBeforeSnapshots()
{
    m_log.isWhole = false;
    const World& oldest = m_snapshots.front();
    for (int lane = 0; lane < laneCount(); ++lane)
        m_log.clocks[lane].dropBefore(
            std::min(oldest.lanes()[lane].lastFrame().number - 1, m_log.clocks[lane].size()));
    eraseEvents(0, firstEventFrom(oldest.moment()));
}

std::int64_t Run::logBytes() const
{
    std::int64_t bytes = m_eventBytes;
    for (const Clock& clock : m_log.clocks)
        bytes += clock.bytesUsed();
    for (const auto& script : m_scripts)
        bytes += script ? script->size() * std::int64_t{sizeof(GivenFrame) + sizeof(Nanoseconds)} : 0;
    return bytes;
}

std::int64_t Run::bytesUsed() const
{
    std::int64_t bytes = m_snapshotBytes + logBytes();
    for (const Trace& trace : m_traces)
        bytes += trace.bytesUsed();
    return bytes;
}

Timeline Run::timeline() const
{
    return {laneCount(), [this](int lane) -> const Trace& { return m_traces[lane]; }};
}

World Run::beginning() const
{
    return m_log.isWhole ? World(m_log.scenario, m_log.opening) : m_snapshots.front();
}

Moment Run::momentOf(int lane, std::int64_t frame) const
{
    if (frame <= 0)
        return {};
    const Nanoseconds time = m_log.clockOf(lane)[frame - 1];
    return {time, m_world.lanes()[lane].hasOwnFrames() ? m_log.clocks.front().upperBound(time) : frame};
}

const World& Run::snapshotBefore(Moment moment) const
{
    return *std::prev(
        std::ranges::upper_bound(m_snapshots, std::max(moment, earliest()), {}, &World::moment));
}

std::size_t Run::firstEventFrom(Moment moment) const
{
    return std::ranges::lower_bound(m_log.events, moment, {}, &LoggedEvent::moment) - m_log.events.begin();
}

void Run::replayTo(World& world, Moment moment, const Visitor& visit) const
{
    const Clock& shared = m_log.clocks.front();
    const std::vector<LoggedEvent>& events = m_log.events;
    moment = std::min(moment, m_world.moment());
    for (std::size_t next = firstEventFrom(world.moment()); world.moment() < moment;) {
        for (; next < events.size() && events[next].moment <= world.moment(); ++next)
            world.apply(events[next].event);
        const std::int64_t frame = world.moment().sharedFrames;
        Moment until = next < events.size() ? std::min(moment, events[next].moment) : moment;
        until = frame < shared.size() && shared[frame] <= until.time && frame < until.sharedFrames
                    ? Moment{shared[frame], frame + 1}
                    : Moment{until.time, frame};
        if (until <= world.moment())
            return; // a moment that this run never passed through
        playFrames(
            world, until, m_log, [](int) {}, [](int, Nanoseconds) {},
            [&](int lane) {
                if (visit)
                    visit(world, lane);
            });
    }
}

World Run::at(Moment moment) const
{
    World world = snapshotBefore(moment);
    replayTo(world, moment);
    return world;
}

World Run::partWay(Moment moment, int lane, int stepsRun) const
{
    const std::int64_t frame = at(moment).lanes()[lane].lastFrame().number;
    const auto hasRunIt = [&](const World& snapshot) {
        return snapshot.lanes()[lane].lastFrame().number >= frame;
    };
    const auto after =
        std::partition_point(m_snapshots.begin() + 1, m_snapshots.end(), std::not_fn(hasRunIt));
    World world = *std::prev(after);
    world.haltAt({lane, frame, stepsRun});
    replayTo(world, moment);
    return world;
}

void Run::replay(const Visitor& visit) const
{
    World world = beginning();
    replayTo(world, m_world.moment(), visit);
}

void Run::rewind(Moment moment)
{
    m_world = at(moment);
    moment = m_world.moment();
    m_beforeEdit.reset();
    for (; m_snapshots.back().moment() > moment; m_snapshots.pop_back())
        m_snapshotBytes -= static_cast<std::int64_t>(m_snapshots.back().bytesUsed());
    eraseEvents(firstEventFrom(moment), m_log.events.size());
    m_log.clocks.front().truncate(moment.sharedFrames); // a lane's own frames stay, to come again
    m_log.end = moment.time;
    for (int lane = 0; lane < laneCount(); ++lane) {
        const Lane& own = m_world.lanes()[lane];
        m_traces[lane].truncate(own.lastFrame().number);
        if (m_scripts[lane] && !own.hasOwnFrames())
            m_scripts[lane]->truncate(own.lastFrame().number);
    }
}

std::string whatWasDropped(const Run& run)
{
    if (!run.hasDroppedTraces())
        return {};
    const auto seconds = std::chrono::floor<std::chrono::seconds>(run.earliest().time).count();
    const auto twoDigits = [](std::int64_t number) { return std::to_string(100 + number).substr(1); };
    const std::string since =
        std::to_string(seconds / 3600) + ':' + twoDigits(seconds / 60 % 60) + ':' + twoDigits(seconds % 60);
    return run.log().isWhole ? Phrase::tr("To stay within 2 GiB, the graphs, their pictures and the cursor "
                                          "go back only to %1. Totals, statistics, recordings, CSV and "
                                          "Chrome traces still cover the whole run.",
                                          since)
                             : Phrase::tr("To stay within 2 GiB, all before %1 has been dropped. Only the "
                                          "lanes' totals still cover the whole run.",
                                          since);
}

} // namespace loopscope
