#pragma once

#include "core/loop/options.h"

#include <loopscope/stepper.h>

namespace loopscope {

/// A kind of stepper. To add one, write a file in steppers/ and give it a line in registry.cpp.
struct StepperInfo {
    std::string id;
    std::string summary;
    std::string origin;
    bool isEngine = false; ///< a model of a whole engine's or library's loop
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
