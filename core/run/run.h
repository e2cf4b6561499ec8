#pragma once

#include "core/limits.h"
#include "core/pacing/frame_feed.h"
#include "core/run/run_log.h"
#include "core/run/world.h"
#include "core/trace/trace.h"

#include <deque>
#include <functional>

namespace loopscope {

/// Up to six lanes, their frames and their events. The window and every command drive one of these.
/// It is a pure function of its log, so any past frame can be had again by replay from the nearest snapshot.
/// Frames are numbered from 1 by the first lane; frame 0 is the baseline.
class Run {
public:
    enum class History { Kept, None };

    /// With History::None there is only the present: no log, no traces, no going back.
    explicit Run(Setup setup, History history = History::Kept);

    /// Replays a whole log. `ownFeeds`, by lane, supply any frames of a lane's own that the log lacks.
    /// Throws InputError if the log is not one that a run could have written.
    /// `beforeFrame` is told how many frames are done, and may throw to stop the replay.
    explicit Run(RunLog log, std::vector<std::shared_ptr<FrameFeed>> ownFeeds = {}, Load load = {},
                 const std::function<void(std::int64_t)>& beforeFrame = {});

    /// One frame of the first lane and of those that share its frames, after any that the others have due.
    void advance(Nanoseconds delta);
    /// Takes effect at once, and is logged. Throws InputError, and changes nothing, if it does not fit.
    void post(Event event);

    void setOwnFeed(int lane, std::shared_ptr<FrameFeed> feed) { m_ownFeeds[lane] = std::move(feed); }
    const std::vector<std::shared_ptr<FrameFeed>>& ownFeeds() const { return m_ownFeeds; }
    /// What the lanes' own feeds are told that a frame costs.
    void setLoad(Load load) { m_load = load; }

    const World& now() const { return m_world; }
    const RunLog& log() const { return m_log; }
    const Trace& trace(int lane) const { return m_traces[lane]; }
    int laneCount() const { return static_cast<int>(m_world.lanes().size()); }

    std::int64_t lastFrame() const { return m_world.frame(); }
    /// The earliest frame that can be gone back to: 0, until the memory limit drops the oldest.
    std::int64_t firstFrame() const { return m_snapshots.front().frame(); }
    Nanoseconds timeOf(std::int64_t frame) const
    {
        return frame > 0 ? m_log.clocks[0][frame - 1] : Nanoseconds(0);
    }

    /// The world just after a frame.
    World at(std::int64_t frame) const;
    /// The world at `frame`, with one lane's latest frame stopped after `stepsRun` of its steps.
    World partWay(std::int64_t frame, int lane, int stepsRun) const;

    /// Replays all that is kept, calling `visit` just after each frame of each lane.
    using Visitor = std::function<void(const World&, int lane)>;
    void replay(const Visitor& visit) const;
    /// Brings a world that came from at() forward to a later frame.
    void replayTo(World& world, std::int64_t frame, const Visitor& visit = {}) const;

    /// Forgets all that came after `frame`, so that the run goes on from there.
    void rewind(std::int64_t frame);

    std::int64_t bytesUsed() const;
    /// Past this, the oldest frames are dropped.
    void setByteLimit(std::int64_t bytes) { m_byteLimit = bytes; }

private:
    void playAndRecord(Nanoseconds delta);
    void fetchOwnFrame(int lane, Nanoseconds until);
    void keepSnapshot();
    void dropOldest();
    void countEventBytes(const Event& event, const PlaylistPtr& levelsBefore);
    void recountEventBytes();
    const World& snapshotBefore(std::int64_t frame) const;
    std::size_t firstEventAfter(std::int64_t frame) const;

    History m_history;
    RunLog m_log;
    World m_world;
    std::vector<std::shared_ptr<FrameFeed>> m_ownFeeds;
    Load m_load;
    std::vector<Trace> m_traces;
    std::deque<World> m_snapshots;
    std::int64_t m_workSinceSnapshot = 0;
    std::int64_t m_snapshotBytes = 0;
    std::int64_t m_eventBytes = 0;
    std::int64_t m_byteLimit = limits::runBytes;
};

} // namespace loopscope
