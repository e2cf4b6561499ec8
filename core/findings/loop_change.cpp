#include "core/findings/loop_change.h"

#include "core/loop/step_rule.h"
#include "core/text/text.h"

#include <algorithm>

namespace loopscope {
namespace {

Phrase usualAdvice(const Option& option, double value)
{
    if (!option.isToggle())
        return Phrase::trLater("Set %1 to %2.");
    return value != 0 ? Phrase::trLater("Turn on %1.") : Phrase::trLater("Turn off %1.");
}

std::string valueInEngine(const Option& option, double value)
{
    if (option.type == Option::Choice)
        return option.text(value);
    const std::string unit = option.engineUnitText();
    return formatRounded(option.toEngine(value), 6) + (unit.empty() ? "" : " " + unit);
}

} // namespace

std::optional<LoopChange> changeOption(const LoopSpec& loop, std::string_view key, double value,
                                       Phrase sentence)
{
    const Option* option = loop.settings.find(key);
    if (option == nullptr)
        return std::nullopt;
    value = std::clamp(value, option->least, option->most);
    if (loop.settings[key] == value)
        return std::nullopt;
    LoopSpec changed = loop;
    changed.settings.set(key, value);
    if (changed.info->make(changed.settings)->traits().maxSteps > limits::stepsPerFrame)
        return std::nullopt;
    return LoopChange{changed.text(), (sentence.isEmpty() ? usualAdvice(*option, value) : sentence)
                                          .text(option->label(), valueInEngine(*option, value))};
}

std::optional<LoopChange> changeToOwnInterpolation(const LoopSpec& loop)
{
    for (const char* key : {"physics_interpolation", "unlocked"}) {
        if (auto change = changeOption(loop, key, 1))
            return change;
    }
    auto change = changeOption(loop, "interpolate", 1);
    if (!change || loop.info->howToInterpolate.isEmpty())
        return std::nullopt;
    change->advice = loop.info->howToInterpolate.text();
    return change;
}

std::optional<LoopChange> changeToInterpolatedDrawing(const LoopSpec& loop)
{
    return changeOption(
        loop, "interpolate", 1,
        Phrase::trLater("Interpolate: draw between the last two states, by accumulator / step."));
}

std::optional<LoopChange> changeToInterpolate(const LoopSpec& loop)
{
    const auto own = changeToOwnInterpolation(loop);
    return own ? own : changeToInterpolatedDrawing(loop);
}

} // namespace loopscope
