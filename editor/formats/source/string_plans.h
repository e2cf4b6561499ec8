#pragma once

#include "editor/formats/source/level_source.h"

#include <span>

namespace loopscope {

/// The rows of each plan that a string literal may hold: none if it is all one line. Several `pieces` are
/// the parts of a string that is joined with `+`.
std::vector<std::vector<RowPlace>> rowsInString(std::string_view text, std::span<const RowPlace> pieces);

} // namespace loopscope
