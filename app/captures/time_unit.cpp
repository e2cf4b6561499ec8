#include "app/captures/time_unit.h"

#include "core/text/text.h"

#include <QRegularExpression>

namespace loopscope {

std::optional<TimeUnit> timeUnitNamed(std::string_view name)
{
    const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(names,
                                   [&](std::string_view one) { return equalsIgnoringCase(name, one); });
    };
    if (isOneOf({"s", "sec", "secs", "seconds"}))
        return TimeUnit::Second;
    if (isOneOf({"ms", "msec", "millis", "milliseconds"}))
        return TimeUnit::Millisecond;
    if (isOneOf({"us", "\u00B5s", "\u03BCs", "usec", "micros", "microseconds"}))
        return TimeUnit::Microsecond;
    if (isOneOf({"ns", "nsec", "nanos", "nanoseconds"}))
        return TimeUnit::Nanosecond;
    return std::nullopt;
}

std::optional<TimeUnit> timeUnitInHeading(const QString& heading)
{
    // The last word only, and not one of a sentence: "captured for 10 seconds" names no unit.
    static const QRegularExpression lastWord(
        R"((?:^|_|[(\[]|\bin |^\S+ |(?<=[a-z])(?=[A-Z]))(\pL\p{Ll}*)[)\]]?$)");
    static const QRegularExpression duration(R"(\d \pL+[)\]]?$)");
    if (heading.contains(duration))
        return std::nullopt;
    return timeUnitNamed(lastWord.match(heading).captured(1).toStdString());
}

bool isRateHeading(const QString& heading)
{
    static const QRegularExpression camelCase("(?<=[a-z])(?=[A-Z])");
    static const QRegularExpression rate(
        R"((?<![a-z])(fps|hz|(frame|refresh).?rate|frames.{0,5}sec(ond)?)(?![a-z])|frames/s\b)");
    // "frame time at 60 fps" is a time, and "Captured at 60 fps" a title.
    static const QRegularExpression notARate(
        R"(\b(at|for|to) [\d.]+ ?(fps|hz)|(?<![a-z])((frame)?times?|delta|duration|dt|ms|us|ns)(?![a-z]))");
    const QString words = QString(heading).replace(camelCase, " ").toLower();
    return words.contains(rate) && !words.contains(notARate);
}

QString timeUnitSymbol(TimeUnit unit)
{
    return QStringList{"s", "ms", "us", "ns"}.at(static_cast<int>(unit));
}

} // namespace loopscope
