#pragma once

#include <loopscope/scheduler.h>
#include <loopscope/stepper.h>

#include <functional>
#include <iosfwd>
#include <list>
#include <optional>
#include <string>

namespace loopscope {

/// Something that announces frames, each with its timestamp: a timer, a display, a test.
class FrameSource {
public:
    using Listener = std::function<void(Nanoseconds timestamp)>;

    virtual ~FrameSource() = default;
    /// The timestamps must be on the loop's clock if it also uses advance() or has `baselineAtCreation`.
    virtual void start(Listener listener) = 0;
    /// May be called from inside the listener.
    virtual void stop() = 0;
};

struct LoopOptions {
    std::string spec = "fixed";                       ///< as for Stepper
    const TimeSource* time = nullptr;                 ///< the steady clock if null; must outlive the loop
    std::function<void(const FrameSteps&)> onFrame{}; ///< called after each frame's steps
    /// If set, each frame is written here as a line of a game log, and flushed. It must outlive the loop.
    std::ostream* log = nullptr;
};

/// A game loop. Call advance() once a frame, or start() it on a frame source.
class Loop {
public:
    /// `step` is given each step's length in seconds, and may be empty. Throws InputError for a bad spec.
    explicit Loop(std::function<void(double)> step, LoopOptions options = {});
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    /// Reads the clock, runs the steps that are due and returns how many. The first call only sets the
    /// baseline, unless the stepper has `baselineAtCreation`.
    int advance();

    /// Starting or stopping twice does nothing. Stopped from a callback, the loop still finishes that frame.
    /// The baseline is kept, so a restart catches up as after a stall. `source` must last until the loop is
    /// stopped or destroyed.
    void start(FrameSource& source);
    void stop();
    bool isRunning() const { return m_source != nullptr; }

    /// Forgets the baseline, so that the time until the next frame does not count. Use it for a pause.
    void reset() { m_baseline.reset(); }

    /// Advances `scheduler` after each frame's steps, by the time that they simulated. It must outlive the
    /// loop, and be given only once.
    void drive(Scheduler& scheduler, Scheduler::Handler handler);

    const FrameSteps& lastFrame() const { return m_lastFrame; }

    /// For its traits, to tell it of a refocus, or to assign another.
    Stepper& stepper() { return m_stepper; }
    const Stepper& stepper() const { return m_stepper; }

private:
    struct Driven {
        Scheduler* scheduler = nullptr;
        Scheduler::Handler handler;
        double owed = 0; ///< the seconds that rounding to nanoseconds has left over
    };

    Nanoseconds readClock() const;
    int advanceTo(Nanoseconds now);
    void writeToLog(const FrameSteps& frame);

    std::function<void(double)> m_step;
    LoopOptions m_options;
    Stepper m_stepper;
    std::optional<Nanoseconds> m_baseline;
    FrameSteps m_lastFrame;
    double m_simulated = 0;     ///< in seconds, for the log
    Nanoseconds m_lastUpdate{}; ///< what the last frame's steps took
    FrameSource* m_source = nullptr;
    std::list<Driven> m_driven; ///< a list, since a handler may add one
};

} // namespace loopscope
