#pragma once

#include "core/run/event.h"
#include "core/trace/column.h"

namespace loopscope {

/// All that a run is a function of, and so all that a recording stores.
struct RunLog {
    Setup setup;
    /// For each lane, the clock at each of its frames. Empty for a lane that shares the first lane's frames.
    /// A lane's own frames run before the first of the first lane's frames that is not earlier.
    std::vector<Column<Nanoseconds>> clocks;
    std::vector<LoggedEvent> events; ///< in order

    /// False once the oldest frames have been dropped. Then it can be neither replayed nor saved.
    bool isWhole() const;

    void addLane(LaneSetup lane);
    /// The first lane can go only if the second shares its frames.
    void removeLane(int lane);
    /// As if the lane had run `loop` from the start.
    void replaceLoop(int lane, std::string loop);
    /// As if the lane had always had these frames, which are still to come, or had always shared the first's.
    void replaceOwnFrames(int lane, std::optional<FramesInfo> frames);
};

} // namespace loopscope
