#pragma once

#include "core/loop/options.h"
#include "core/pacing/frame_feed.h"
#include "core/run/setup.h"

#include <QCommandLineOption>

namespace loopscope {

class Arguments;
class Run;

/// The flags that say where the frames of `run` and `compare` come from.
QList<QCommandLineOption> framesFlags();

/// The frames that those flags ask for. They can be played any number of times.
class CommandFrames {
public:
    /// `isGated` is as for readCaptureAndWarn().
    explicit CommandFrames(const Arguments& arguments, bool isGated = false);

    /// The simulated display's rate, or the one that a capture reveals before any load; 0 if it varies.
    double displayHz() const;
    FramesInfo info() const;
    Load load() const { return m_load; }
    bool isSampled() const { return m_isSampled; }

    /// Plays them all into `run`, as fast as possible, calling `afterFrame` (if set) after each.
    void play(Run& run, const std::function<void()>& afterFrame) const;

private:
    Settings m_display;
    std::shared_ptr<const Deltas> m_listed;
    std::int64_t m_count = 0;
    Load m_load;
    bool m_isSampled = false;
};

} // namespace loopscope
