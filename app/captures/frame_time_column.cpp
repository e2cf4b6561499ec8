#include "app/captures/frame_time_column.h"

#include "app/captures/labelled_lines.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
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

/// Whether a column of frame rates shows that `column` is not the frame time, in any unit.
bool isAtOddsWithRate(const QStringList& names, std::span<const Cells> rows, int column)
{
    const auto rate = static_cast<int>(std::ranges::find_if(names, isRateHeading) - names.begin());
    int balance = 0;
    for (const Cells& row : rows) {
        const auto time = numberInRow(row, column);
        const auto fps = rate < names.size() ? numberInRow(row, rate) : std::nullopt;
        if (time && fps && time->value > 0 && fps->value > 0)
            balance += std::abs(std::remainder(std::log10(time->value * fps->value), 3)) > 0.15 ? 1 : -1;
    }
    return balance > 0;
}

} // namespace

bool isSurelyOfFrames(const QString& name)
{
    static const QRegularExpression onlyTimeWords(
        "^((frames?|times?|time "
        "?stamps?|t|ts|dt|delta|duration|elapsed|took|tick|in|ms|us|µs|ns|s|sec|seconds)( |$))+$");
    return plainlyNamedColumn({name}) == 0 || wordsOfHeading(name).contains(onlyTimeWords);
}

bool soundsLikeTime(const QString& name)
{
    static const QRegularExpression timeWord(
        R"(\b((frame|delta)?times?|time ?stamp|t|ts|dt|delta|duration|elapsed|took)\b)");
    return timeUnitInHeading(name) || wordsOfHeading(name).contains(timeWord);
}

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
    return onlyIndexWhere(names, [&](int index) {
        const auto hasNumber = [&](const Cells& row) { return numberInRow(row, index).has_value(); };
        const auto hasUnit = [&](const Cells& row) {
            return hasNumber(row) && numberInRow(row, index)->unit;
        };
        const bool isTime = soundsLikeTime(names[index]) || std::ranges::any_of(rows, hasUnit);
        return isTime && !isRateHeading(names[index]) && std::ranges::any_of(rows, hasNumber) &&
               onlyRises(rows, index) == timestamps && (timestamps || !isAtOddsWithRate(names, rows, index));
    });
}

int onlyPossibleLabel(const QStringList& labels, std::span<const Cells> rows, bool timestamps)
{
    const auto isBare = [&](int index) { return labels[index].toStdString() == lastNumberLabel; };
    const int only = onlyIndexWhere(labels, [&](int index) {
        return onlyRises(rows, index) == timestamps || (isBare(index) && !timestamps);
    });
    if (only < 0 || isBare(only))
        return only;
    const QString& label = labels[only];
    const bool fits = isSurelyOfFrames(label) || label.contains("frame", Qt::CaseInsensitive) ||
                      label.contains("tick", Qt::CaseInsensitive) || isRateHeading(label);
    return fits && labels.size() == 1 ? only : -1;
}

} // namespace loopscope
