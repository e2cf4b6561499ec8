#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reading and writing small pieces of text. Nothing here depends on the locale.
namespace loopscope {

std::string_view trimmed(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// Lines end in LF, CRLF or CR. The views point into `text`.
std::vector<std::string_view> splitLines(std::string_view text);

/// A finite number that fills all of `text`. A comma is read as a decimal point, unless it could as well
/// group thousands: "1,000" is refused.
std::optional<double> parseNumber(std::string_view text);

/// Whether `text` reads as one number with `mark` for a decimal mark, and as another with it between
/// thousands.
bool mayGroupThousands(std::string_view text, char mark = ',');

/// Why parseNumber() refuses `text`, for a message.
std::string whyNotANumber(std::string_view text);

/// The shortest text that reads back as `value`, with no exponent.
std::string formatNumber(double value);

/// Exactly `decimals` decimals, and never "-0.0".
std::string formatFixed(double value, int decimals);

/// At most `decimals` decimals, without trailing zeros.
std::string formatRounded(double value, int decimals);

/// A user's text for a message: in single quotes, and cut short if long.
std::string inQuotes(std::string_view text);

std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// "a or b or c", in the user's language. There must be at least one.
std::string joinedByOr(const std::vector<std::string>& alternatives);

} // namespace loopscope
