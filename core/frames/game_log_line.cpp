#include "core/frames/game_log_line.h"

#include "core/text/text.h"

#include <algorithm>

namespace loopscope {
namespace {

constexpr std::string_view logBlanks = " \t";

bool mayBeginKey(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80) != 0;
}

std::string_view withoutLeadingBlanks(std::string_view text)
{
    return text.substr(std::min(text.find_first_not_of(logBlanks), text.size()));
}

/// Empty unless `text` begins with KEY=.
std::string_view keyAtStartOf(std::string_view text)
{
    const std::size_t end = text.find_first_of(" \t=");
    const bool isKey = end != std::string_view::npos && text[end] == '=' && mayBeginKey(text.front());
    return isKey ? text.substr(0, end) : std::string_view();
}

/// A logger may put a quote, a comma or a colour code right after the number.
GameLogLine::Value loggedValue(std::string_view key, std::string_view word)
{
    std::string_view figures = word.substr(0, word.find_first_not_of("0123456789.,+-eE"));
    const std::string_view rest = word.substr(figures.size());
    if (figures.ends_with(','))
        figures.remove_suffix(1);
    if (figures.empty() || (!rest.empty() && rest.find_first_of("\"';)]}\\\x1B") != 0 && rest != "ms"))
        return {key, word, std::nullopt};
    // printf writes a decimal comma in many locales, and never groups digits unasked.
    std::string plain(figures);
    std::ranges::replace(plain, ',', '.');
    return {key, rest == "ms" ? word : figures, parseNumber(plain)};
}

} // namespace

bool GameLogLine::read(std::string_view line)
{
    constexpr std::string_view word = "loopscope";
    values.clear();
    mark.reset();
    for (bool isFound = false; !isFound;) {
        const std::size_t at = line.find(word);
        if (at == std::string_view::npos)
            return false;
        line.remove_prefix(at + word.size());
        isFound = line.find_first_of(logBlanks) == 0 && !keyAtStartOf(withoutLeadingBlanks(line)).empty();
    }
    while (!(line = withoutLeadingBlanks(line)).empty()) {
        const std::string_view key = keyAtStartOf(line);
        line.remove_prefix(key.empty() ? 0 : key.size() + 1);
        if (key == "mark") {
            mark = trimmed(line);
            break;
        }
        const std::string_view text = line.substr(0, line.find_first_of(logBlanks));
        if (!key.empty())
            values.push_back(loggedValue(key, text));
        line.remove_prefix(text.size());
    }
    return true;
}

const GameLogLine::Value* GameLogLine::delta() const
{
    const auto found = std::ranges::find(values, deltaKey, &Value::key);
    return found != values.end() ? &*found : nullptr;
}

} // namespace loopscope
