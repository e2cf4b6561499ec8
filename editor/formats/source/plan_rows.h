#pragma once

#include "editor/formats/source/level_source.h"

// Turning pieces of a file's text into a plan, and judging whether they are one.
namespace loopscope {

/// How sure it is that some rows are a plan.
enum class Certainty {
    None,     ///< words, code, numbers
    Possible, ///< a plan only if it stands in a list of plans
    Likely,   ///< a plan unless the file has better ones
    Certain,
};

Certainty certaintyOf(const Plan& plan);

/// The share of cells that are the same as the one above them.
double likenessOfRows(const Plan& plan);
/// Whether a few characters repeat in rows of about one length, whatever the characters are.
bool looksLikeTiles(const Plan& plan);

/// Whether spaces are cells in this text, as in the second edition, rather than indentation.
bool spacesAreCells(std::string_view text);

/// A line less its indentation and the blank space at its end, where those are not cells.
RowPlace trimmedRow(std::string_view text, RowPlace row, bool keepSpaces);

/// The line as a row, if it is whole numbers with commas, semicolons or tabs between them.
std::optional<RowPlace> asRowOfNumbers(std::string_view text, Span line);

/// Reads one cell and one row past the limits, and no further.
Plan readPlan(std::string_view text, const std::vector<RowPlace>& rows);

/// Throws if the level is over the size limit.
void checkPlanSize(std::string_view text, const LevelPlace& place);
[[noreturn]] void refuseLevelCount();

} // namespace loopscope
