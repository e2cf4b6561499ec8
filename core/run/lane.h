#pragma once

#include "core/run/scenario.h"
#include "core/run/scene.h"
#include "core/trace/smoothness.h"

namespace loopscope {

/// Frames, and perhaps a loop that turns them into steps, and perhaps a scene that the steps move. The loop
/// is a stepper, or steps that were given. A value: a copy carries on exactly as the original would.
class Lane {
public:
    /// Throws InputError for a bad spec.
    Lane(const LaneChoice& choice, const Scenario& scenario);

    void advance(Nanoseconds delta, const Scene::Input& input = {});
    /// Throws InputError for a bad spec, or if the lane has no stepper to replace.
    void setLoop(const std::string& spec);
    void setFrames(const Frames& frames);
    void refocus();
    /// Makes a new lane go on from so many frames, so that it meets the right ones of its display times.
    void skipTo(std::int64_t frame) { m_lastFrame.number = frame; }

    void roundAs(const Lane& other) { m_pixelTime = other.m_pixelTime; }

    const Frames& frames() const { return *m_frames; }
    bool hasOwnFrames() const { return m_hasOwnFrames; }
    const LaneDisplay& display() const { return m_display; }
    const FrameRecord& lastFrame() const { return m_lastFrame; }

    bool hasLoop() const { return m_stepper || m_givenSteps; }
    /// Empty if there is no loop, or its steps were given.
    const std::optional<Stepper>& stepper() const { return m_stepper; }
    /// Null unless it has those.
    const std::shared_ptr<const GivenSteps>& givenSteps() const { return m_givenSteps; }
    /// The stepper's spec, or the name of the given steps. Empty without a loop.
    const std::string& loopName() const;
    StepperTraits traits() const;
    /// All zero without a loop.
    const Smoothness& totals() const { return m_totals; }

    const std::optional<Scene>& scene() const { return m_scene; }
    std::optional<Scene>& scene() { return m_scene; }

    std::size_t heapBytes() const;

private:
    GivenFrame stepsFor(Nanoseconds delta);
    void draw(double blend, double step, const Scene::Input& input);

    std::shared_ptr<const Frames> m_frames;
    bool m_hasOwnFrames;
    LaneDisplay m_display;
    FrameRecord m_lastFrame;
    std::optional<Stepper> m_stepper;
    std::shared_ptr<const GivenSteps> m_givenSteps;
    StepClock m_clock;
    double m_pixelTime = 0; ///< the seconds in which the box moves a pixel; 0 unless it is rounded to those
    Smoothness m_totals;
    std::optional<Scene> m_scene;
};

} // namespace loopscope
