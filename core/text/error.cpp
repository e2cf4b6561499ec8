#include <loopscope/error.h>

#include "core/text/phrase.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

std::string placeText(const Location& where)
{
    const auto& [file, line, column] = where;
    if (line <= 0 && column <= 0)
        return file;
    if (line <= 0)
        return file.empty() ? Phrase::tr("column %1", column) : Phrase::tr("%1, column %2", file, column);
    if (file.empty())
        return column > 0 ? Phrase::tr("line %1, column %2", line, column) : Phrase::tr("line %1", line);
    return file + ':' + std::to_string(line) + (column > 0 ? ':' + std::to_string(column) : "");
}

std::string oneLineMessage(const Location& where, const std::string& cause)
{
    const std::string place = placeText(where);
    std::string text = place.empty() ? cause : place + ": " + cause;
    // File names and quoted input can hold line breaks and terminal codes.
    std::replace_if(text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

} // namespace

InputError::InputError(const std::string& cause) : InputError({}, cause) {}

InputError::InputError(Location where, std::string cause)
    : std::runtime_error(oneLineMessage(where, cause)), m_where(std::move(where)), m_cause(std::move(cause))
{
}

} // namespace loopscope
