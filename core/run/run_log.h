#pragma once

#include "core/run/scenario.h"
#include "core/trace/timeline.h"

#include <variant>

// Everything but the frames that can change a run. Recordings store these, so add new kinds at the end.
namespace loopscope::event {

struct KeysChanged {
    Keys keys;
};

struct LoopChanged {
    int lane = 0;
    std::string loop;
};

/// A change to the first lane's frames is a change for every lane that shares them.
struct FramesChanged {
    int lane = 0;
    std::shared_ptr<const Frames> frames; ///< never null; behind a pointer, which keeps all events small
};

/// The part of a key script that is played unseen, so that a route can be watched from its middle.
struct HeadStart {
    /// It is played at once, so it is cut to what takes a fraction of a second.
    static std::int64_t mostStepsOn(const Level& level)
    {
        return 8'000'000 / (std::ssize(level.movers()) + 8);
    }

    double rate = 60;
    Nanoseconds time{};
};

struct Restarted {
    int level = 0;
    PlayMode mode = PlayMode::Campaign;
    std::optional<Cell> from; ///< where the player starts, if not where the plan says
    ScriptPtr script;         ///< plays this level from its start, instead of the live keys
    std::optional<HeadStart> headStart;
};

/// The game goes on in the edited level, which is at index `level` of the new list.
struct LevelsEdited {
    PlaylistPtr levels;
    int level = 0;
};

/// The player takes over from the script.
struct ScriptEnded {};

struct ViewResized {
    Vec cells;
};

/// The window came back from being hidden.
struct Refocused {};

/// Changes nothing; it is marked on the graphs.
struct Noted {
    std::string text;
};

} // namespace loopscope::event

namespace loopscope {

using Event =
    std::variant<event::KeysChanged, event::LoopChanged, event::FramesChanged, event::Restarted,
                 event::LevelsEdited, event::ScriptEnded, event::ViewResized, event::Refocused, event::Noted>;

struct LoggedEvent {
    Moment moment; ///< it comes after every frame up to this
    Event event;
};

/// The time of each frame from one source.
using Clock = Column<Nanoseconds>;

/// The lengths of the frames from index `begin` up to `end`. The frame before `begin`, if any, must still be
/// there.
Deltas deltasOf(const Clock& clock, std::int64_t begin, std::int64_t end);

/// All that a run is a function of, and so all that a recording stores. Copies share most of their memory.
struct RunLog {
    Scenario scenario;
    Opening opening;
    /// By lane. The first holds the shared frames, and that of another lane that shares them is empty. A
    /// lane's own clock may reach past the end of the run.
    std::vector<Clock> clocks;
    std::vector<LoggedEvent> events; ///< in order
    /// How far the run has come. If empty, it goes on until every lane whose frames have an end has reached
    /// it.
    std::optional<Nanoseconds> end;
    /// False once its beginning has been dropped. Then it can be neither replayed nor saved.
    bool isWhole = true;

    const Clock& clockOf(int lane) const { return clocks[scenario.lanes[lane].ownFrames ? lane : 0]; }

    void addLane(LaneChoice lane);
    /// The first lane can go only if the second shares its frames.
    void removeLane(int lane);
    /// As if the lane had run `loop` from the start.
    void replaceLoop(int lane, std::string loop);
    /// As if the lane had always had these frames, which are still to come, or had always had the shared
    /// ones.
    void replaceOwnFrames(int lane, std::optional<Frames> frames);
};

} // namespace loopscope
