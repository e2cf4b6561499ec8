#include "core/text/text.h"

#include "core/text/phrase.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace loopscope {
namespace {

/// Room for any double in fixed notation.
using NumberBuffer = std::array<char, 400>;

char asciiLower(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return text.substr(text.size());
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, {}, asciiLower, asciiLower);
}

std::vector<std::string_view> splitLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const auto end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    }
    return lines;
}

bool mayGroupThousands(std::string_view text, char mark)
{
    if (text.starts_with('+') || text.starts_with('-'))
        text.remove_prefix(1);
    const std::size_t at = text.find_first_not_of("0123456789");
    return at >= 1 && at <= 3 && text[at] == mark && text.size() == at + 4 && !text.starts_with('0') &&
           text.find_first_not_of("0123456789", at + 1) == std::string_view::npos;
}

std::string whyNotANumber(std::string_view text)
{
    if (!mayGroupThousands(text))
        return Phrase::tr("%1 is not a number", inQuotes(text));
    const std::string before(text.substr(0, text.find(',')));
    const std::string after(text.substr(before.size() + 1));
    return Phrase::tr("%1 could be a fraction or thousands, so write %2 or %3", inQuotes(text),
                      before + '.' + after, before + after);
}

std::optional<double> parseNumber(std::string_view text)
{
    std::string digits(text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text);
    if (const auto comma = digits.find(','); comma != std::string::npos) {
        if (mayGroupThousands(text))
            return std::nullopt;
        digits[comma] = '.';
    }
    // libc++ has no from_chars for doubles before version 20. strtod reads the same in every locale only if
    // there is no decimal point, so the point is moved into the exponent.
    const std::size_t mark = std::min(digits.find_first_of("eE"), digits.size());
    std::string_view power = std::string_view(digits).substr(std::min(mark + 1, digits.size()));
    power.remove_prefix(power.starts_with('+') && !power.starts_with("+-") ? 1 : 0);
    int exponent = 0;
    const auto [stop, error] = std::from_chars(power.data(), power.data() + power.size(), exponent);
    if (mark < digits.size() && (error != std::errc() || stop != power.data() + power.size()))
        return std::nullopt;
    digits.resize(mark);
    const std::size_t first = digits.starts_with('-') ? 1 : 0;
    const std::size_t point = digits.find('.', first);
    const auto decimals =
        static_cast<std::int64_t>(point == std::string::npos ? 0 : digits.erase(point, 1).size() - point);
    if (digits.size() == first || !std::all_of(digits.begin() + static_cast<std::ptrdiff_t>(first),
                                               digits.end(), [](char c) { return c >= '0' && c <= '9'; }))
        return std::nullopt;
    errno = 0;
    const double value =
        std::strtod(digits.append("e").append(std::to_string(exponent - decimals)).c_str(), nullptr);
    return std::isfinite(value) && (value != 0 || errno != ERANGE) ? std::optional(value) : std::nullopt;
}

std::string formatNumber(double value)
{
    NumberBuffer buffer;
    char* first = buffer.data();
    return {first, std::to_chars(first, first + buffer.size(), value, std::chars_format::fixed).ptr};
}

std::string formatFixed(double value, int decimals)
{
    NumberBuffer buffer;
    char* first = buffer.data();
    char* last = std::to_chars(first, first + buffer.size(), value, std::chars_format::fixed, decimals).ptr;
    if (*first == '-' && std::all_of(first + 1, last, [](char c) { return c == '0' || c == '.'; }))
        ++first;
    return {first, last};
}

std::string formatRounded(double value, int decimals)
{
    std::string text = formatFixed(value, decimals);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.'))
            text.pop_back();
    }
    return text;
}

std::string inQuotes(std::string_view text)
{
    std::size_t kept = 40;
    if (text.size() <= kept)
        return "'" + std::string(text) + "'";
    while (kept > 0 && (static_cast<unsigned char>(text[kept]) & 0xC0U) == 0x80U)
        --kept; // do not cut a UTF-8 character in two
    return "'" + std::string(text.substr(0, kept)) + "...'";
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator)
{
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data())
            text += separator;
        text += part;
    }
    return text;
}

std::string joinedByOr(const std::vector<std::string>& alternatives)
{
    std::string text = alternatives.front();
    for (std::size_t index = 1; index < alternatives.size(); ++index)
        text = Phrase::tr("%1 or %2", text, alternatives[index]);
    return text;
}

} // namespace loopscope
