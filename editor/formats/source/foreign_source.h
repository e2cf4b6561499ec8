#pragma once

#include <QString>

#include <optional>
#include <string_view>

// Signs that a file is a program in a language that is not scanned. Its quotes and brackets would be taken
// for cells, or JavaScript's escapes and comments written into it, so it must not be opened.
namespace loopscope {

/// `suffix` is in lower case.
bool isForeignSuffix(const QString& suffix);

/// An offset in the first line of code in what would be read as plain plans.
std::optional<std::size_t> findCodeAmongPlans(std::string_view text);

/// The offset of the first thing that JavaScript does not have, in what would be read as JavaScript.
std::optional<std::size_t> findForeignCodeInScript(std::string_view text);

/// A bare list of strings reads the same in Python and GDScript, which have other comments.
bool showsItIsJavaScript(std::string_view text);

} // namespace loopscope
