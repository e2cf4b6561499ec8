#include "core/loop/step_rule.h"

namespace loopscope {
namespace {

class SubstepRule final : public CopyableRule<SubstepRule> {
public:
    explicit SubstepRule(const Settings& settings)
        : m_clamp(fromMs(settings["clamp"])), m_piece(fromMs(settings["piece"]))
    {
    }

    StepperTraits traits() const override { return {.maxSteps = piecesIn(m_clamp)}; }

    void advance(FrameSteps& frame) override
    {
        const Nanoseconds used = std::min(frame.raw, m_clamp);
        frame.dt = toSeconds(used);
        frame.dropped = toSeconds(frame.raw - used);
        frame.steps = piecesIn(used);
        frame.step = toSeconds(m_piece);
        frame.lastStep = toSeconds(used - m_piece * (frame.steps - 1));
    }

private:
    int piecesIn(Nanoseconds time) const
    {
        return static_cast<int>((time + m_piece - Nanoseconds(1)) / m_piece);
    }

    Nanoseconds m_clamp;
    Nanoseconds m_piece;
};

} // namespace

StepperInfo substepStepper()
{
    return {.id = "substep",
            .summary = Phrase::trLater("The clamped delta, run as full pieces and then the rest"),
            .origin = Phrase::trLater("Eloquent JavaScript, second edition"),
            .options = {clampOption(100),
                        Option::number("piece", 50, 0.1, 1000, "ms", Phrase::trLater("The longest step"))},
            .make = SubstepRule::make};
}

} // namespace loopscope
