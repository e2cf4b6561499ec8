#include "core/loop/step_rule.h"

#include <utility>

namespace loopscope {
namespace {

class LayaRule final : public CopyableRule<LayaRule> {
public:
    explicit LayaRule(const Settings& settings) : m_mode(static_cast<Mode>(settings.whole("mode"))) {}

    StepperTraits traits() const override { return {}; }

    void advance(FrameSteps& frame) override
    {
        frame.blend = 0; // it draws before it updates
        m_sinceUpdate += frame.raw;
        m_oddFrame = !m_oddFrame;
        // Mouse mode acts as Slow while the mouse is still, and this model has no mouse.
        frame.skipped =
            m_mode == Sleep ? m_sinceUpdate < std::chrono::seconds(1) : m_mode != Fast && m_oddFrame;
        if (!frame.skipped)
            runOneStep(frame, toSeconds(std::exchange(m_sinceUpdate, {})));
    }

private:
    enum Mode { Fast, Slow, Mouse, Sleep };

    Mode m_mode;
    bool m_oddFrame = false;
    Nanoseconds m_sinceUpdate{};
};

} // namespace

StepperInfo layaStepper()
{
    return {
        .id = "laya",
        .summary = Phrase::trLater("Draws, then takes one variable step, so the picture is an update behind"),
        .origin = Phrase::trLater("LayaAir's stage"),
        .limiter = "mode",
        .options = {Option::choice(
                        "mode", {"fast", "slow", "mouse", "sleep"},
                        Phrase::trLater("slow and mouse work on even frames only, and sleep once a second"))
                        .named("stage.frameRate")
                        .alsoTaking(
                            {{"FRAME_FAST", 0}, {"FRAME_SLOW", 1}, {"FRAME_MOUSE", 2}, {"FRAME_SLEEP", 3}})},
        .make = LayaRule::make};
}

} // namespace loopscope
