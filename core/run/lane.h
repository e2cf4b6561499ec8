#pragma once

#include "core/game/moving_box.h"
#include "core/run/setup.h"
#include "core/run/step_clock.h"
#include "core/trace/smoothness.h"

#include <limits>

namespace loopscope {

/// A stepper with its scene. A value: a copy carries on exactly as the original would.
class Lane {
public:
    /// What a frame's steps run on.
    struct Input {
        const Level* level = nullptr;
        const KeyScript* script = nullptr;
        Keys keys;
        bool waitsAtEnd = false;                         ///< stop the scene at a win or a loss
        bool isDrawn = true;                             ///< false spares what only a picture needs
        int mostSteps = std::numeric_limits<int>::max(); ///< fewer stop the scene part-way through the frame
    };

    Lane(const LaneSetup& lane, const Setup& run);

    void advance(Nanoseconds delta, const Input& input);

    void setLoop(const std::string& spec);
    void setFrames(const FramesInfo& frames) { m_frames = std::make_shared<const FramesInfo>(frames); }
    void refocus() { m_stepper.refocus(); }
    void restart(const State& state);
    void carryOver(const Level& before, const Level& after);

    const Stepper& stepper() const { return m_stepper; }
    bool hasOwnFrames() const { return m_hasOwnFrames; }
    const FramesInfo& frames() const { return *m_frames; }
    const FrameRecord& lastFrame() const { return m_lastFrame; }
    const Smoothness& totals() const { return m_totals; }

    /// The picture is `blend()` of the way from `previous()` to `state()`.
    const State& state() const { return m_state; }
    const State& previous() const { return m_previous; }
    double blend() const { return m_blend; }
    Box drawnPlayer() const;
    /// The least y that the player has had after a frame since the scene last started.
    double peak() const { return m_peak; }

    /// Game time since the scene last started, in seconds.
    double sceneTime() const { return m_sceneClock.seconds(); }
    const std::optional<MovingBox>& box() const { return m_box; }

    std::size_t heapBytes() const;

private:
    void stepScene(double length, const Input& input, bool isLast);
    Keys scriptedKeys(const KeyScript& script);

    Stepper m_stepper;
    bool m_hasOwnFrames;
    std::shared_ptr<const FramesInfo> m_frames;
    FrameRecord m_lastFrame;
    Smoothness m_totals;
    StepClock m_clock;
    StepClock m_sceneClock;
    std::size_t m_scriptLinesSeen = 0;
    State m_state;
    State m_previous;
    double m_blend = 1;
    double m_peak = 0;
    std::optional<MovingBox> m_box;
};

} // namespace loopscope
