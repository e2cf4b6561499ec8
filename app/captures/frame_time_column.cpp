#include "app/captures/frame_time_column.h"

#include <QRegularExpression>
#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

/// "FrameTime (ms)" becomes "frame time ms".
QString wordsOfHeading(QString heading)
{
    static const QRegularExpression between(R"((?<=\p{Ll})(?=\p{Lu})|[^\pL\d]+)");
    return heading.replace(between, " ").toLower().simplified();
}

int onlyIndexWhere(const QStringList& names, const auto& holds)
{
    int only = -1;
    for (int index = 0; index < names.size(); ++index) {
        if (holds(index) && std::exchange(only, index) >= 0)
            return -1;
    }
    return only;
}

} // namespace

int plainlyNamedColumn(const QStringList& names)
{
    static const QRegularExpression plain(
        "^((raw |real |unscaled |tick )?(frame ?(times?|duration|delta|length|interval|dt)|delta( ?t| "
        "?time)?|dt)"
        "( in)?( ?(ms|us|µs|ns|s|sec|(milli|micro|nano)?seconds))?|frame ?(ms|us|ns)|frame took)$");
    return onlyIndexWhere(names, [&](int index) { return wordsOfHeading(names[index]).contains(plain); });
}

bool onlyRises(std::span<const Cells> rows, int column)
{
    std::vector<double> values;
    for (const Cells& row : rows) {
        if (const auto number = numberInRow(row, column))
            values.push_back(number->value);
    }
    return values.size() >= 3 && std::ranges::is_sorted(values) &&
           values.front() < values[values.size() / 2] && values[values.size() / 2] < values.back();
}

int onlyPossibleColumn(const QStringList& names, std::span<const Cells> rows, bool timestamps)
{
    if (const int plain = plainlyNamedColumn(names); plain >= 0 && (!timestamps || onlyRises(rows, plain)))
        return plain;
    static const QRegularExpression timeWord(
        R"(\b((frame|delta)?times?|time ?stamp|t|ts|dt|delta|duration|elapsed|took)\b)");
    return onlyIndexWhere(names, [&](int index) {
        const auto hasNumber = [&](const Cells& row) { return numberInRow(row, index).has_value(); };
        const auto hasUnit = [&](const Cells& row) {
            return hasNumber(row) && numberInRow(row, index)->unit;
        };
        const bool isTime = timeUnitInHeading(names[index]) ||
                            wordsOfHeading(names[index]).contains(timeWord) ||
                            std::ranges::any_of(rows, hasUnit);
        return isTime && !isRateHeading(names[index]) && std::ranges::any_of(rows, hasNumber) &&
               onlyRises(rows, index) == timestamps;
    });
}

} // namespace loopscope
