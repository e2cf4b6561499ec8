#include "core/run/run.h"

#include "core/text/phrase.h"

#include <loopscope/error.h>

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

/// One frame of the world, the same live and in replay. `beforeOwn` may add to a lane's own clock first.
template <typename BeforeOwn, typename After>
void playFrame(World& world, Nanoseconds delta, const RunLog& log, BeforeOwn beforeOwn, After after)
{
    const Nanoseconds until = world.time() + delta;
    const int lanes = static_cast<int>(world.lanes().size());
    for (int lane = 0; lane < lanes; ++lane) {
        const Lane& own = world.lanes()[lane];
        if (!own.hasOwnFrames()) {
            world.advanceLane(lane, delta);
            after(lane);
            continue;
        }
        const Column<Nanoseconds>& clock = log.clocks[lane];
        const FrameRecord& last = own.lastFrame();
        for (beforeOwn(lane); last.number < clock.size() && clock[last.number] <= until; beforeOwn(lane)) {
            world.advanceLane(lane, clock[last.number] - last.time);
            after(lane);
        }
    }
    world.finishFrame();
}

void checkClock(const Column<Nanoseconds>& clock)
{
    for (std::int64_t index = 0; index < clock.size(); ++index) {
        const Nanoseconds before = index > 0 ? clock[index - 1] : Nanoseconds(0);
        if (clock[index] < before || clock[index] > limits::runLength ||
            clock[index] - before > limits::delta)
            throw InputError(phrase("frame %1 is not 0 to 24 hours after the one before", index + 1));
    }
}

} // namespace

Run::Run(Setup setup, History history)
    : m_history(history),
      m_log{std::move(setup)},
      m_world(m_log.setup, history == History::Kept),
      m_ownFeeds(m_log.setup.lanes.size()),
      m_traces(m_log.setup.lanes.size())
{
    m_log.clocks.resize(m_traces.size());
    keepSnapshot();
}

Run::Run(RunLog log, std::vector<std::shared_ptr<FrameFeed>> ownFeeds, Load load,
         const std::function<void(std::int64_t)>& beforeFrame)
    : Run(log.setup)
{
    if (!log.isWhole())
        throw InputError(phrase("the run's oldest frames have been dropped, so it cannot be replayed"));
    m_load = load;
    ownFeeds.resize(m_traces.size());
    m_ownFeeds = std::move(ownFeeds);
    log.clocks.resize(m_traces.size());
    std::ranges::for_each(log.clocks, checkClock);
    const Column<Nanoseconds> clock = std::exchange(log.clocks[0], {});
    m_log.clocks = std::move(log.clocks);

    auto next = log.events.begin();
    for (std::int64_t frame = 0; frame <= clock.size(); ++frame) {
        if (beforeFrame)
            beforeFrame(frame);
        for (; next != log.events.end() && next->afterFrame == frame; ++next)
            post(std::move(next->event));
        if (frame < clock.size())
            advance(clock[frame] - m_world.time());
    }
    if (next != log.events.end())
        throw InputError(phrase("the run's events are out of order"));
}

void Run::advance(Nanoseconds delta)
{
    delta = std::clamp(delta, Nanoseconds(0), limits::delta);
    if (m_world.time() + delta > limits::runLength)
        throw InputError(phrase("the frames add up to more than 100 years, the limit for one run"));
    if (m_history == History::None && laneCount() == 1) {
        m_world.advanceLane(0, delta);
        m_world.finishFrame();
        return;
    }
    playAndRecord(delta);
    // Scrubbing replays up to this much; a snapshot of a book level costs a few bytes for each of its frames.
    constexpr std::int64_t workBetweenSnapshots = 32'768;
    if (m_workSinceSnapshot < workBetweenSnapshots)
        return;
    keepSnapshot();
    while (bytesUsed() > m_byteLimit && m_snapshots.size() > 2)
        dropOldest();
}

void Run::playAndRecord(Nanoseconds delta)
{
    const Nanoseconds until = m_world.time() + delta;
    playFrame(
        m_world, delta, m_log, [&](int lane) { fetchOwnFrame(lane, until); },
        [this](int lane) {
            if (m_history == History::None)
                return;
            const FrameRecord& frame = m_world.lanes()[lane].lastFrame();
            m_traces[lane].append(frame);
            constexpr int workOfAFrame = 64;
            m_workSinceSnapshot += frame.stepping.steps + (lane == 0 ? workOfAFrame : 1);
        });
    if (m_history == History::Kept)
        m_log.clocks[0].append(until);
}

/// Keeps the lane's clock one frame ahead, since only the next frame's time tells whether it is due.
void Run::fetchOwnFrame(int lane, Nanoseconds until)
{
    const FrameRecord& last = m_world.lanes()[lane].lastFrame();
    Column<Nanoseconds>& clock = m_log.clocks[lane];
    if (last.number < clock.size() || !m_ownFeeds[lane] || clock.size() - clock.first() >= limits::frames)
        return;
    if (const auto delta = m_ownFeeds[lane]->next(m_load.of(last.stepping.steps))) {
        // A frame that a growing feed brings late must not fall into the past, where replay would run it
        // sooner.
        const Nanoseconds past = m_world.lanes()[0].lastFrame().stepping.raw;
        const bool isFirstFrame = m_world.frame() == 1;
        clock.append(
            std::max(last.time + *delta, isFirstFrame ? Nanoseconds(0) : until - past + Nanoseconds(1)));
    }
}

void Run::post(Event event)
{
    const PlaylistPtr levelsBefore = m_world.campaign().levels();
    m_world.apply(event);
    if (m_history == History::None)
        return;
    countEventBytes(event, levelsBefore);
    m_log.events.push_back({lastFrame(), std::move(event)});
}

void Run::countEventBytes(const Event& event, const PlaylistPtr& levelsBefore)
{
    m_eventBytes += sizeof(LoggedEvent);
    const auto* edit = std::get_if<event::LevelsEdited>(&event);
    for (std::size_t index = 0; edit != nullptr && edit->levels && index < edit->levels->size(); ++index) {
        const LevelPtr& level = (*edit->levels)[index];
        const bool isNew = !levelsBefore || index >= levelsBefore->size() || (*levelsBefore)[index] != level;
        m_eventBytes +=
            static_cast<std::int64_t>(sizeof(LevelPtr) + (level && isNew ? level->bytesUsed() : 0));
    }
}

void Run::keepSnapshot()
{
    m_snapshots.push_back(m_world);
    m_snapshotBytes += static_cast<std::int64_t>(m_world.bytesUsed());
    m_workSinceSnapshot = 0;
}

void Run::dropOldest()
{
    m_snapshotBytes -= static_cast<std::int64_t>(m_snapshots.front().bytesUsed());
    m_snapshots.pop_front();
    const World& oldest = m_snapshots.front();
    for (int lane = 0; lane < laneCount(); ++lane) {
        const std::int64_t kept = std::max<std::int64_t>(oldest.lanes()[lane].lastFrame().number - 1, 0);
        m_traces[lane].dropBefore(kept);
        m_log.clocks[lane].dropBefore(std::min(kept, m_log.clocks[lane].size()));
    }
    const std::size_t dropped = firstEventAfter(oldest.frame());
    if (dropped == 0)
        return;
    m_log.events.erase(m_log.events.begin(), m_log.events.begin() + static_cast<std::ptrdiff_t>(dropped));
    recountEventBytes();
}

void Run::recountEventBytes()
{
    m_eventBytes = 0;
    PlaylistPtr levels = m_snapshots.front().campaign().levels();
    for (const LoggedEvent& logged : m_log.events) {
        countEventBytes(logged.event, levels);
        if (const auto* edit = std::get_if<event::LevelsEdited>(&logged.event))
            levels = edit->levels;
    }
}

std::int64_t Run::bytesUsed() const
{
    std::int64_t bytes = m_snapshotBytes + m_eventBytes;
    for (int lane = 0; lane < laneCount(); ++lane)
        bytes += m_traces[lane].bytesUsed() + m_log.clocks[lane].bytesUsed();
    return bytes;
}

const World& Run::snapshotBefore(std::int64_t frame) const
{
    return *std::prev(
        std::ranges::upper_bound(m_snapshots, std::max(frame, firstFrame()), {}, &World::frame));
}

std::size_t Run::firstEventAfter(std::int64_t frame) const
{
    return std::ranges::lower_bound(m_log.events, frame, {}, &LoggedEvent::afterFrame) - m_log.events.begin();
}

void Run::replayTo(World& world, std::int64_t frame, const Visitor& visit) const
{
    std::size_t next = firstEventAfter(world.frame());
    while (world.frame() < std::min(frame, lastFrame())) {
        for (; next < m_log.events.size() && m_log.events[next].afterFrame == world.frame(); ++next)
            world.apply(m_log.events[next].event);
        playFrame(
            world, timeOf(world.frame() + 1) - world.time(), m_log, [](int) {},
            [&](int lane) {
                if (visit)
                    visit(world, lane);
            });
    }
}

World Run::at(std::int64_t frame) const
{
    World world = snapshotBefore(frame);
    replayTo(world, frame);
    return world;
}

World Run::partWay(std::int64_t frame, int lane, int stepsRun) const
{
    const FrameRecord latest = at(frame).lanes()[lane].lastFrame();
    // A lane with frames of its own may have had its latest during an earlier frame of the first lane.
    const std::int64_t before = m_log.clocks[0].upperBound(latest.time - Nanoseconds(1));
    World world = snapshotBefore(std::min(before, frame - 1));
    world.haltAt({lane, latest.number, stepsRun});
    replayTo(world, frame);
    return world;
}

void Run::replay(const Visitor& visit) const
{
    World world = m_snapshots.front();
    replayTo(world, lastFrame(), visit);
}

void Run::rewind(std::int64_t frame)
{
    m_world = at(frame);
    frame = m_world.frame();
    for (; m_snapshots.back().frame() > frame; m_snapshots.pop_back())
        m_snapshotBytes -= static_cast<std::int64_t>(m_snapshots.back().bytesUsed());
    m_log.events.erase(m_log.events.begin() + static_cast<std::ptrdiff_t>(firstEventAfter(frame)),
                       m_log.events.end());
    recountEventBytes();
    m_log.clocks[0].truncate(frame); // a lane's own frames stay, to come again
    for (int lane = 0; lane < laneCount(); ++lane)
        m_traces[lane].truncate(m_world.lanes()[lane].lastFrame().number);
}

} // namespace loopscope
