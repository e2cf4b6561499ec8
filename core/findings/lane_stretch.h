#pragma once

#include "core/findings/deltas.h"
#include "core/run/lane.h"

#include <functional>

namespace loopscope {

/// Some of a lane's frames, with all else that the lane's totals depend on. Findings try loops on it, so the
/// figures that they quote are the ones that a table of lanes shows.
struct LaneStretch {
    DeltaSpan deltas;
    Lane start;             ///< as it was just before them, with its loop and its display
    Nanoseconds stepCost{}; ///< the real time that one step takes, if that is known
    /// The times on the lane's clock at which its window came back from hiding, in order.
    std::vector<Nanoseconds> refocuses;
    /// The frames that another loop would get. Set where a load makes them depend on the loop.
    std::function<std::vector<Nanoseconds>(const std::string& spec)> framesUnder;

    /// Called now and then during long work. It may throw to stop that.
    std::function<void()> checkpoint;

    /// The rate at which pictures appear; 0 if each appears at its frame's time.
    double displayHz() const { return start.display().hz; }
};

/// All of a lane, from its first frame. Throws InputError for a bad spec.
inline LaneStretch wholeLane(DeltaSpan deltas, const std::string& spec, const Frames& frames)
{
    return {deltas, Lane({.loop = spec, .hasScene = false}, {.frames = frames})};
}

inline LaneStretch wholeLane(DeltaSpan deltas, const std::string& spec = "fixed", double displayHz = 0)
{
    return wholeLane(deltas, spec, Frames{.givenDisplayHz = displayHz});
}

} // namespace loopscope
