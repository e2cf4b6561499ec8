#pragma once

#include <loopscope/error.h>
#include <loopscope/time.h>

#include <memory>
#include <string>
#include <string_view>

namespace loopscope {

/// What a stepper made of one frame. The doubles are game time in seconds, but for alpha and blend.
struct FrameSteps {
    Nanoseconds raw{};            ///< the clock's delta, from 0 to 24 hours
    double dt = 0;                ///< the delta after clamping, scaling or smoothing
    int steps = 0;                ///< how many steps to run
    double step = 0;              ///< the length of each of them but the last
    double lastStep = 0;          ///< the same as `step`, unless the stepper runs a remainder
    double accumulatorBefore = 0; ///< with the delta added, before any step
    double accumulator = 0;       ///< left over after the steps
    double alpha = 0;             ///< the interpolation fraction; 0 without one
    double blend = 1;             ///< what to draw: 0 is before the latest step, 1 after it
    double dropped = 0;           ///< thrown away in this frame
    bool runningSlowly = false;   ///< the engine's own alarm, where it has one
    bool skipped = false;         ///< the loop's frame limiter let this frame pass without an update

    /// Of step `index`, from 0.
    double lengthOf(int index) const { return index + 1 == steps ? lastStep : step; }
    /// The sum of the steps' lengths.
    double simulated() const { return steps == 0 ? 0 : (steps - 1) * step + lastStep; }
};

/// What stays the same from frame to frame.
struct StepperTraits {
    double step = 0;                 ///< in seconds; 0 if it varies
    int maxSteps = 1;                ///< in one frame
    bool accumulates = false;        ///< it carries time over from frame to frame
    bool interpolates = false;       ///< its `blend` follows `alpha`
    bool baselineAtCreation = false; ///< its clock starts when it is made, not at its first frame
};

class StepRule; // not part of the interface

/// Turns frame deltas into steps. A value: a copy carries on exactly as the original would.
/// One that has been moved from can only be assigned to or destroyed.
class Stepper {
public:
    /// A spec is a name and options, such as "steady" or "fixed:rate=120,max=8". Throws InputError.
    explicit Stepper(std::string_view spec = "fixed");
    Stepper(const Stepper& other);
    Stepper(Stepper&& other) noexcept;
    Stepper& operator=(const Stepper& other);
    Stepper& operator=(Stepper&& other) noexcept;
    ~Stepper();

    /// A negative delta counts as 0, and one over 24 hours as 24 hours.
    FrameSteps advance(Nanoseconds delta);

    /// Takes over the time, in seconds, that another stepper had left over, up to one frame's worth of steps.
    void inherit(double accumulator);

    /// Tells it that the window has come back, which some engines act on. The next delta is the whole gap.
    void refocus();

    /// The spec in its shortest form.
    const std::string& spec() const;
    const StepperTraits& traits() const;

private:
    struct Description;

    std::shared_ptr<const Description> m_description;
    std::unique_ptr<StepRule> m_rule;
};

} // namespace loopscope
