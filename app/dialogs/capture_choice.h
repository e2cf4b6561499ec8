#pragma once

#include "app/files/loaded_file.h"
#include "core/run/setup.h"

namespace loopscope {

/// What to do with a capture.
struct CaptureChoice {
    std::shared_ptr<const std::vector<Nanoseconds>> deltas;
    FramesInfo frames;
    QStringList notes;                 ///< what reading it this way had to say
    std::optional<std::string> engine; ///< the stepper that the user's game runs, for the first lane
    bool overlay = false;              ///< as a lane with frames of its own, in place of replacing the run's

    /// One stream with the display that it suggests, for opening without asking.
    static CaptureChoice proposed(const LoadedFile& file, std::size_t stream);
};

} // namespace loopscope
