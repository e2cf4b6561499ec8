#include "core/loop/registry.h"

#include "core/loop/step_rule.h"
#include "core/text/text.h"

// Each is defined in steppers/, in the file of its id.
#define LOOPSCOPE_STEPPERS(STEPPER)                                                                          \
    STEPPER(fixedStepper)                                                                                    \
    STEPPER(smoothStepper)                                                                                   \
    STEPPER(steadyStepper)                                                                                   \
    STEPPER(variableStepper)                                                                                 \
    STEPPER(substepStepper)                                                                                  \
    STEPPER(rawStepper)                                                                                      \
    STEPPER(perFrameStepper)                                                                                 \
    STEPPER(scaledStepper)                                                                                   \
    STEPPER(layaStepper)                                                                                     \
    STEPPER(godotStepper)                                                                                    \
    STEPPER(bevyStepper)                                                                                     \
    STEPPER(unityStepper)                                                                                    \
    STEPPER(phaserStepper)                                                                                   \
    STEPPER(mainloopStepper)                                                                                 \
    STEPPER(monogameStepper)                                                                                 \
    STEPPER(glaielStepper)                                                                                   \
    STEPPER(gafferStepper)

#define LOOPSCOPE_DECLARE_STEPPER(describe) StepperInfo describe();
#define LOOPSCOPE_LIST_STEPPER(describe) describe(),

namespace loopscope {

LOOPSCOPE_STEPPERS(LOOPSCOPE_DECLARE_STEPPER)

const std::vector<StepperInfo>& allSteppers()
{
    static const std::vector<StepperInfo> steppers{LOOPSCOPE_STEPPERS(LOOPSCOPE_LIST_STEPPER)};
    return steppers;
}

LoopSpec LoopSpec::parse(std::string_view text, const Location& start)
{
    Location where = start.column > 0 ? start : Location{Phrase::tr("loop %1", inQuotes(text)), 0, 1};
    const auto colon = text.find(':');
    const std::string_view id = trimmed(text.substr(0, colon));
    const auto info =
        std::ranges::find_if(allSteppers(), [&](const auto& i) { return equalsIgnoringCase(i.id, id); });
    if (info == allSteppers().end()) {
        std::vector<std::string> ids;
        for (const StepperInfo& other : allSteppers())
            ids.push_back(other.id);
        ids.insert(ids.end(), {"measured", "script"});
        throw InputError(
            where, Phrase::tr("there is no loop called %1; the loops are %2", inQuotes(id), joined(ids)));
    }
    LoopSpec spec{&*info, Settings(info->options)};
    if (colon != std::string_view::npos) {
        where.column += static_cast<std::int64_t>(colon) + 1;
        spec.settings.read(text.substr(colon + 1), where, info->id);
    }
    if (const int most = info->make(spec.settings)->traits().maxSteps; most > limits::stepsPerFrame)
        throw InputError(where,
                         Phrase::tr("these settings allow %1 steps in one frame, and the limit is 10,000; "
                                    "use longer steps or a lower cap",
                                    most));
    return spec;
}

std::string LoopSpec::text() const
{
    const std::string options = settings.text();
    return options.empty() ? info->id : info->id + ":" + options;
}

} // namespace loopscope
