#pragma once

#include "app/captures/capture.h"
#include "app/store/loader.h"
#include "core/run/scenario.h"

#include <QCommandLineOption>

namespace loopscope {

class Arguments;

/// For every command that reads a capture.
QList<QCommandLineOption> captureFlags();

CaptureOptions captureOptionsFrom(const Arguments& arguments);

/// Reads `path` as the flags say, with progress on a terminal, and prints its warnings. If a --fail-if rests
/// on it, a unit that is in doubt and was not given is refused.
LoadedFile readCaptureAndWarn(const QString& path, const Arguments& arguments);

class Run;

/// The flags that say where the frames of `run` and `compare` come from.
QList<QCommandLineOption> framesFlags();

/// The frames that those flags ask for. They can be played any number of times.
class CommandFrames {
public:
    explicit CommandFrames(const Arguments& arguments);

    /// Readies the frames for loops to be scored on them: against the display that was given, or else against
    /// the times at which the frames really appeared, where those are known.
    void scoreOn(std::optional<double> displayHz);
    /// A lane that runs a stepper's spec, or plays the `measured` steps of a log. Throws InputError.
    LaneChoice laneFor(const std::string& loop) const;
    /// That one lane on these frames, under the load that was asked for.
    Scenario scenarioFor(const std::string& loop) const;
    const Frames& frames() const { return m_frames; }
    Load load() const { return m_load; }
    bool isSampled() const { return m_frames.measured && m_frames.measured->isSampled; }

    /// Plays them all into `run`, as fast as possible, calling `afterFrame` (if set) after each.
    void play(Run& run, const std::function<void()>& afterFrame) const;

private:
    Frames m_frames{.kind = Frames::Simulated};
    std::int64_t m_count = 0;
    Load m_load;
};

} // namespace loopscope
