#include <loopscope/error.h>

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

std::string oneLineMessage(const Location& where, const std::string& cause)
{
    std::string text = where.file;
    if (where.line > 0)
        text += (text.empty() ? "line " : ":") + std::to_string(where.line);
    if (where.column > 0) {
        const bool compact = !where.file.empty() && where.line > 0;
        text += (compact ? ":" : text.empty() ? "column " : ", column ") + std::to_string(where.column);
    }
    text += (text.empty() ? "" : ": ") + cause;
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
