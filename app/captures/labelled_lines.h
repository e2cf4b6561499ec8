#pragma once

#include "app/captures/capture_formats.h"

// Lines as a game prints them, in which words say what each number is: "[game] tick dt: 0.0165".
namespace loopscope {

/// Stands for the label of a number that ends a line of words and has none of its own.
inline constexpr std::string_view lastNumberLabel = "the last number";

/// The words that stand before a number in three or more of `lines`, in the order first seen.
std::vector<std::string> commonLabels(std::span<const NumberedLine> lines);

/// Whether `line` has `label` as a word of its own, with digits somewhere after it.
bool mentionsLabel(std::string_view line, std::string_view label);

/// For each of `labels`, the number after it in `line`, with any unit. Empty where the line has none.
Cells labelledCells(std::string_view line, const std::vector<std::string>& labels);

} // namespace loopscope
