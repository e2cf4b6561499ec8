#pragma once

#include "editor/formats/source/spelling.h"

#include <optional>

// The little that is read of the code on a literal's line. It is alike in all the languages.
namespace loopscope {

/// The variable in what stands before an equals sign, such as `static const char *rooms[]`.
std::string_view nameDeclaredBy(std::string_view code);

/// The declaration that leads up to `offset`, if it states a size, as `map[12][41]` does.
QString sizedDeclarationBefore(std::string_view text, std::size_t offset);

/// Whether an element starts like `rows = ` or `Rows:`.
bool startsWithLabel(std::string_view element);

/// Whether a word in a name such as `worldMap2` or `LEVEL_ONE` suggests a level.
bool isNameOfMap(std::string_view name);

struct AppendedRow {
    Span statement;
    std::string_view target;
    bool appends = false; ///< otherwise it is the assignment that may come first
};

/// The statement, if the string's line is one like `map += "...";` or `rows.append("...")`.
std::optional<AppendedRow> appendedRowAround(std::string_view text, Span string);

} // namespace loopscope
