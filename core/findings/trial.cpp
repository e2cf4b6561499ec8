#include "core/findings/trial.h"

#include "core/text/text.h"
#include "core/trace/smoothness.h"

#include <algorithm>

namespace loopscope {

Trial tryLoop(DeltaSpan deltas, Stepper stepper, double displayHz)
{
    Trial trial;
    std::int64_t measured = 0;
    double behindBefore = 0;
    for (const Nanoseconds& delta : deltas) {
        const FrameSteps frame = stepper.advance(delta);
        const double behind = (1 - frame.blend) * frame.step;
        const double raw = toSeconds(frame.raw);
        const double displayed = displayHz > 0 ? std::max(1.0, std::round(raw * displayHz)) / displayHz : raw;
        const double error = std::abs(frame.simulated() - (behind - behindBefore) - displayed);
        behindBefore = behind;
        trial.dropped += frame.dropped;
        if (&delta != deltas.data() && frame.raw <= Smoothness::longestFrame) {
            ++measured;
            trial.animationError += error;
            trial.irregularFrames += error > displayed / 4 + 1e-12 ? 1 : 0;
        }
    }
    trial.animationError /= static_cast<double>(std::max<std::int64_t>(measured, 1));
    return trial;
}

DeltaSpan trialFrames(DeltaSpan deltas, std::size_t index)
{
    const std::size_t count = std::min<std::size_t>(deltas.size(), 5000);
    return deltas.subspan(std::min(index - std::min(index, count / 10), deltas.size() - count), count);
}

std::optional<LoopChange> changeOption(const LoopSpec& loop, std::string_view key, double value)
{
    const Option* option = loop.settings.find(key);
    if (option == nullptr)
        return std::nullopt;
    if (option->type != Option::Choice)
        value = std::clamp(value, option->least, option->most);
    if (loop.settings[key] == value)
        return std::nullopt;
    LoopSpec changed = loop;
    changed.settings.set(key, value);
    if (option->isToggle())
        return LoopChange{changed.text(), (value != 0 ? "Turn on " : "Turn off ") + option->label()};
    const std::string unit = option->engineUnitText();
    return LoopChange{changed.text(), "Set " + option->label() + " to " +
                                          formatRounded(option->toEngine(value), 6) +
                                          (unit.empty() ? "" : " " + unit)};
}

std::optional<LoopChange> changeToInterpolate(const LoopSpec& loop)
{
    if (auto own = changeOption(loop, "physics_interpolation", 1))
        return own;
    auto change = changeOption(loop, "interpolate", 1);
    if (change && loop.settings.find("interpolate")->engineName.empty())
        change->words = "Interpolate: draw between the last two states, by accumulator / step";
    return change;
}

} // namespace loopscope
