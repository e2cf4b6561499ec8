#pragma once

#include "core/run/setup.h"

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

/// Lane 0 stands for all that share its frames.
struct FramesChanged {
    int lane = 0;
    FramesInfo frames;
};

struct Restarted {
    int level = 0;
    PlayMode mode = PlayMode::Campaign;
    std::optional<Cell> from; ///< where the player starts, if not where the plan says
    ScriptPtr script;         ///< plays this level from its start, instead of the live keys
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
    std::int64_t afterFrame = 0; ///< how many of the first lane's frames came before it
    Event event;
};

} // namespace loopscope
