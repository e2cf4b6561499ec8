#pragma once

#include "editor/formats/source/level_source.h"

#include <span>

namespace loopscope {

using RowPlaces = std::vector<RowPlace>;

/// The rows of each plan that a string literal may hold: none if it is all one line. Several `pieces` are
/// the parts of a string that is joined from them. `form` is null for a JavaScript template.
std::vector<RowPlaces> rowsInString(std::string_view text, std::span<const RowPlace> pieces,
                                    const SourceLanguage& language, const StringForm* form);

/// Where the line that has `offset` starts, looking back no further than a long line of code.
std::size_t startOfLine(std::string_view text, std::size_t offset);

} // namespace loopscope
