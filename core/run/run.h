#pragma once

#include "core/limits.h"
#include "core/run/scripted_loop.h"
#include "core/run/world.h"

#include <deque>

namespace loopscope {

/// Up to six lanes, their frames and their events, on one clock. The window and every command drive one of
/// these. It is a pure function of its log, so any past moment can be had again by replay from the nearest
/// snapshot.
///
/// Past its limit on memory, a run first gives up its oldest traces and snapshots, which only the graphs and
/// the cursor need. It gives up the beginning of its log only when that alone takes half of the limit.
class Run {
public:
    enum class History { Kept, None };
    /// By lane, and null for one whose frames are all in the log, or are shared.
    using Feeds = std::vector<FrameFeed>;
    /// Told how many milliseconds of the run are done, and of how many. It may throw to stop the replay.
    using Progress = std::function<void(std::int64_t done, std::int64_t total)>;

    /// With History::None there is only the present: no log, no traces, no going back.
    explicit Run(Scenario scenario, Opening opening = {}, History history = History::Kept);
    /// Replays a whole log. A lane that has no feed among `ownFeeds` gets what its frames can make. Throws
    /// InputError if the log is not one that a run could have written.
    static Run replayed(RunLog log, Feeds ownFeeds = {}, const Progress& progress = {},
                        std::int64_t byteLimit = limits::runBytes);

    /// Whether withLane() can take this run and that lane.
    bool canTake(const LaneChoice& lane) const;
    /// What replayed() would give with one more lane, but sooner, since the other lanes' traces and snapshots
    /// are kept. Empty if that lane takes so many steps that it needs snapshots of its own.
    static std::optional<Run> withLane(Run run, const LaneChoice& lane, const Progress& progress = {});

    /// One of the shared frames, and all that other lanes have due by its end. `load` is for those others.
    void advance(Nanoseconds delta, Load load = {});
    /// Says that the next shared frames will be these, so that scripts can run them all at once.
    void expect(std::span<const Nanoseconds> deltas);
    /// Why a lane's script has ended, if it has. Such a lane takes no more steps.
    std::optional<InputError> scriptFailure(int lane) const;
    /// For when the shared frames are over: how long until the next frame of a lane that has an end still to
    /// reach.
    std::optional<Nanoseconds> untilOwnFrame(Load load = {});
    /// Lets time pass with no shared frame.
    void wait(Nanoseconds length, Load load = {});
    /// Takes effect at once, and is logged. Throws InputError, and changes nothing, if it does not fit.
    void post(Event event);
    /// See Trace::measure().
    void measure(int lane, std::string_view series, std::string_view unit, float value)
    {
        m_traces[lane].measure(series, unit, value);
    }
    void keepMeasurementsOf(const Run& sameFrames)
    {
        m_traces.front().keepMeasurementsOf(sameFrames.trace(0));
    }

    void setOwnFeed(int lane, FrameFeed feed) { m_ownFeeds[lane] = std::move(feed); }
    const Feeds& ownFeeds() const { return m_ownFeeds; }

    const World& now() const { return m_world; }
    const RunLog& log() const { return m_log; }
    const Trace& trace(int lane) const { return m_traces[lane]; }
    Timeline timeline() const;
    int laneCount() const { return static_cast<int>(m_world.lanes().size()); }

    /// The earliest moment that the graphs and the cursor can go back to.
    Moment earliest() const { return m_snapshots.front().moment(); }
    bool hasDroppedTraces() const { return earliest() > Moment() || !m_log.isWhole; }
    /// The world where the log begins: at the start, unless that has been dropped.
    World beginning() const;
    /// The end of a lane's frame, by its number from 1. It must still be in the log.
    Moment momentOf(int lane, std::int64_t frame) const;

    /// The world just after the frames up to `moment`, and before any event there.
    World at(Moment moment) const;
    /// The same, with one lane's latest frame stopped after `stepsRun` of its steps.
    World partWay(Moment moment, int lane, int stepsRun) const;
    /// Replays all of the log, calling `visit` just after each frame of each lane.
    using Visitor = std::function<void(const World&, int lane)>;
    void replay(const Visitor& visit) const;
    /// Brings a world that came from at() forward.
    void replayTo(World& world, Moment moment, const Visitor& visit = {}) const;
    /// Forgets all that came after `moment`, so that the run goes on from there.
    void rewind(Moment moment);

    std::int64_t bytesUsed() const;
    void setByteLimit(std::int64_t bytes) { m_byteLimit = bytes; }
    /// Gives up the oldest traces until so few bytes are used, as far as that can be done. The log stays.
    void shrinkTo(std::int64_t bytes);

private:
    void playUntil(Moment until, Load load);
    void fetchOwnFrame(int lane, Load load);
    void runScriptUpTo(int lane, const Clock& clock);
    void record(Event event);
    void replayLog(const Clock& shared, std::vector<LoggedEvent> events, std::optional<Nanoseconds> end,
                   const Progress& progress);
    void eraseEvents(std::size_t begin, std::size_t end);
    void keepSnapshot();
    void keepWithinLimit();
    void dropOldestSnapshot();
    void dropLogBeforeSnapshots();
    std::int64_t logBytes() const;
    const World& snapshotBefore(Moment moment) const;
    std::size_t firstEventFrom(Moment moment) const;

    History m_history;
    RunLog m_log;
    std::vector<std::shared_ptr<ScriptedLoop>> m_scripts; ///< by lane; null for one without
    World m_world;
    std::optional<World> m_beforeEdit; ///< while the latest thing to happen is an edit of the levels
    Feeds m_ownFeeds;
    std::vector<Trace> m_traces;
    std::deque<World> m_snapshots;
    std::vector<std::int64_t> m_eventSizes; ///< in bytes, with the levels that each brought
    std::int64_t m_workSinceSnapshot = 0;
    std::int64_t m_snapshotBytes = 0;
    std::int64_t m_eventBytes = 0;
    std::int64_t m_byteLimit = limits::runBytes;
};

/// For the user: what the limit on memory has cost this run. Empty if nothing.
std::string whatWasDropped(const Run& run);

} // namespace loopscope
