#include <loopscope/stepper.h>

#include "core/loop/step_rule.h"

namespace loopscope {

/// What all the copies of a stepper share.
struct Stepper::Description {
    std::string spec;
    StepperTraits traits;
    double blendAhead = 0; ///< 1 where it extrapolates
};

Stepper::Stepper(std::string_view spec)
{
    const LoopSpec parsed = LoopSpec::parse(spec);
    m_rule = parsed.info->make(parsed.settings);
    Description description{parsed.text(), m_rule->traits()};
    if (m_rule->canInterpolate() && parsed.settings.isOn("interpolate")) {
        description.traits.interpolates = true;
        description.blendAhead = parsed.settings.whole("interpolate") == extrapolating ? 1 : 0;
    }
    m_description = std::make_shared<const Description>(std::move(description));
}

Stepper::Stepper(const Stepper& other) : m_description(other.m_description), m_rule(other.m_rule->clone()) {}

Stepper& Stepper::operator=(const Stepper& other)
{
    if (this != &other)
        *this = Stepper(other);
    return *this;
}

Stepper::Stepper(Stepper&& other) noexcept = default;
Stepper& Stepper::operator=(Stepper&& other) noexcept = default;
Stepper::~Stepper() = default;

FrameSteps Stepper::advance(Nanoseconds delta)
{
    const StepperTraits& traits = m_description->traits;
    FrameSteps frame{.raw = std::clamp(delta, Nanoseconds(0), limits::delta),
                     .step = traits.step,
                     .lastStep = traits.step};
    m_rule->advance(frame);
    if (traits.interpolates)
        frame.blend = frame.alpha + m_description->blendAhead;
    return frame;
}

void Stepper::inherit(double accumulator)
{
    if (traits().accumulates)
        m_rule->inherit(accumulator > 0 ? std::min(accumulator, traits().step * traits().maxSteps) : 0);
}

void Stepper::refocus()
{
    m_rule->refocus();
}

const std::string& Stepper::spec() const
{
    return m_description->spec;
}

const StepperTraits& Stepper::traits() const
{
    return m_description->traits;
}

} // namespace loopscope
