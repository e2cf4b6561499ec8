#pragma once

#include "core/loop/registry.h"

#include "core/text/phrase.h"
#include <optional>

namespace loopscope {

/// A change to a loop, and how to make it.
struct LoopChange {
    std::string spec;
    std::string advice; ///< a sentence: "Set Time.fixedDeltaTime to 0.01 s."
};

/// The advice uses the engine's own name and unit. Empty if the loop has no such option, already has that
/// value, or would pass the limit on steps with it. A value out of range is clamped. `sentence`, a
/// Phrase::trLater() with %1 for the option and %2 for its value, replaces the usual words.
std::optional<LoopChange> changeOption(const LoopSpec& loop, std::string_view key, double value,
                                       Phrase sentence = {});

/// Turns interpolation on by the engine's own means. Empty if it has none.
std::optional<LoopChange> changeToOwnInterpolation(const LoopSpec& loop);

/// The same by the game's own drawing code, which leaves the steps as they are.
std::optional<LoopChange> changeToInterpolatedDrawing(const LoopSpec& loop);

/// The first of those two that the loop offers.
std::optional<LoopChange> changeToInterpolate(const LoopSpec& loop);

} // namespace loopscope
