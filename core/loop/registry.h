#pragma once

#include "core/loop/options.h"

#include <loopscope/stepper.h>

namespace loopscope {

/// A kind of stepper. To add one, write a file in steppers/ and give it a line in registry.cpp.
struct StepperInfo {
    std::string id;
    Phrase summary;
    Phrase origin;
    bool isEngine = false; ///< a model of a whole engine's or library's loop
    /// What the `interpolate` option stands for in the engine, as a remedy. Empty if it offers nothing.
    Phrase howToInterpolate;
    /// The option that makes it skip frames, and that skips none at its default. Empty if it has none.
    std::string limiter;
    std::vector<Option> options;
    std::unique_ptr<StepRule> (*make)(const Settings&) = nullptr;
};

const std::vector<StepperInfo>& allSteppers();

/// A stepper's name and options, taken apart.
struct LoopSpec {
    const StepperInfo* info;
    Settings settings;

    /// Throws InputError. `start` is the place of the text's first character, if it is in a file.
    static LoopSpec parse(std::string_view text, const Location& start = {});
    std::string text() const;
};

} // namespace loopscope
