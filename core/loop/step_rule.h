#pragma once

#include "core/limits.h"
#include "core/loop/registry.h"
#include "core/time/units.h"

#include <algorithm>
#include <cmath>

// What a stepper's file needs.
namespace loopscope {

/// One way of turning deltas into steps, with its state.
class StepRule {
public:
    virtual ~StepRule() = default;
    virtual std::unique_ptr<StepRule> clone() const = 0;
    virtual StepperTraits traits() const = 0;
    /// False where it draws whole steps whatever the `interpolate` option says.
    virtual bool canInterpolate() const { return traits().accumulates; }
    /// The seconds of the clock that earn one step. It differs from the step's length under a time scale.
    virtual double clockStep() const { return traits().step; }

    /// Fills in `frame`, which comes with its raw delta and with the traits' step as its step lengths.
    virtual void advance(FrameSteps& frame) = 0;
    virtual void inherit(double /*accumulator*/) {}
    virtual void refocus() {}
};

template <typename Rule>
class CopyableRule : public StepRule {
public:
    std::unique_ptr<StepRule> clone() const final
    {
        return std::make_unique<Rule>(static_cast<const Rule&>(*this));
    }
    static std::unique_ptr<StepRule> make(const Settings& settings)
    {
        return std::make_unique<Rule>(settings);
    }

private:
    CopyableRule() = default;
    friend Rule;
};

/// Takes whole steps out of the accumulator and returns their number. It subtracts, as the engines do,
/// because dividing would round differently on a step's boundary.
template <typename Time>
int drain(Time& accumulator, Time step, int most = limits::stepsPerFrame)
{
    int steps = 0;
    for (; accumulator >= step && steps < most; ++steps)
        accumulator -= step;
    return steps;
}

/// The most steps in a frame that brings at most `seconds`, on top of a leftover.
inline int stepsWithin(double seconds, double step)
{
    return static_cast<int>(std::min(std::ceil(seconds / step - 1e-6), 1e9));
}

inline void runOneStep(FrameSteps& frame, double length)
{
    frame.steps = 1;
    frame.dt = frame.step = frame.lastStep = length;
}

/// Reads nanosecond deltas through a coarser clock. Rounding the timestamps, not the deltas, loses no time.
class TickClock {
public:
    explicit TickClock(Nanoseconds tick) : m_tick(tick), m_rest(tick / 2) {}

    std::int64_t ticksIn(Nanoseconds delta)
    {
        const Nanoseconds total = m_rest + delta;
        m_rest = total % m_tick;
        return total / m_tick;
    }

private:
    Nanoseconds m_tick;
    Nanoseconds m_rest;
};

inline Option rateOption(double initial = 60)
{
    return Option::number("rate", initial, limits::lowestRate, limits::highestRate, "Hz",
                          Phrase::trLater("Steps a second"));
}

inline Option maxStepsOption(int initial)
{
    return Option::whole("max", initial, 1, limits::stepsPerFrame,
                         Phrase::trLater("The most steps in one frame"));
}

inline Option clampOption(double initial)
{
    return Option::number("clamp", initial, 0.1, toMs(limits::delta), "ms",
                          Phrase::trLater("A longer delta is cut to this"));
}

/// The `clamp` setting in milliseconds. Its highest value means no clamp, and a delta is then cut only by the
/// limit on steps in one frame, each of `clockStep` seconds.
inline double clampMs(const Settings& settings, double clockStep)
{
    const double clamp = settings["clamp"];
    return clamp < toMs(limits::delta) ? clamp
                                       : std::min(clamp, (limits::stepsPerFrame - 1) * clockStep * 1000);
}

/// The rate of a frame limiter. It also takes Infinity, which is how JavaScript says that there is no limit.
inline Option limitOption(Phrase help)
{
    return Option::number("limit", 0, 0, limits::highestRate, "Hz", help)
        .alsoTaking({{"Infinity", 0}, {"POSITIVE_INFINITY", 0}});
}

inline Option scaleOption(double initial = 1)
{
    return Option::number("scale", initial, 0, 1000, "",
                          Phrase::trLater("Game time for each unit of clock time"));
}

/// The value of `interpolate` that draws ahead of the last state, in a loop that offers it.
inline constexpr int extrapolating = 2;

inline Option interpolateOption(bool initial = false)
{
    return Option::toggle("interpolate", initial,
                          Phrase::trLater("Draw between the last two states, by alpha"))
        .alsoTaking({{"None", 0}, {"Interpolate", 1}});
}

} // namespace loopscope
