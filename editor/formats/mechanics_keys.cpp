#include "editor/formats/mechanics_keys.h"

#include "core/limits.h"
#include "core/text/phrase.h"
#include "editor/formats/rules_file.h"

#include <QJsonArray>

namespace loopscope {
namespace {

constexpr std::array mechanicSpeeds{std::pair{"springSpeed", &Mechanics::springSpeed},
                                    std::pair{"walkerSpeed", &Mechanics::walkerSpeed}};

QString goalKeyword(Goal goal)
{
    return QString::fromStdString(std::string(goalKeywords.at(static_cast<std::size_t>(goal))));
}

void requireOfMechanics(bool isRight, const std::string& otherwise)
{
    if (!isRight)
        throw InputError(otherwise);
}

bool isPairWithin(const QJsonValue& value, double least, double most)
{
    const auto isWithin = [&](int index) {
        return value[index].toDouble(-1) >= least && value[index].toDouble() <= most;
    };
    return value.toArray().size() == 2 && isWithin(0) && isWithin(1);
}

} // namespace

Mechanics takeMechanics(QJsonObject& object)
{
    Mechanics mechanics;
    if (const QJsonValue size = object.take("playerSize"); !size.isUndefined()) {
        requireOfMechanics(
            isPairWithin(size, limits::leastPlayerSide, limits::mostPlayerSide),
            Phrase::tr("\"playerSize\" must be a width and a height from 0.1 to 10, such as [0.8, 1.5]"));
        mechanics.playerSize = {size[0].toDouble(), size[1].toDouble()};
    }
    if (const QJsonValue start = object.take("start"); !start.isUndefined() && !start.isNull()) {
        requireOfMechanics(
            isPairWithin(start, 1, limits::levelSide) && start[0].toInt() > 0 && start[1].toInt() > 0,
            Phrase::tr("\"start\" must be a column and a row, counted from 1, such as [3, 13]"));
        mechanics.start = Cell{start[0].toInt() - 1, start[1].toInt() - 1};
    }
    if (const QJsonValue goal = object.take("goal"); !goal.isUndefined()) {
        const auto index =
            std::ranges::find(goalKeywords, goal.toString().toStdString()) - goalKeywords.begin();
        requireOfMechanics(index < std::ssize(goalKeywords),
                           Phrase::tr("\"goal\" must be one of coins, exit, coins-then-exit, right-edge"));
        mechanics.goal = static_cast<Goal>(index);
    }
    const QJsonValue above = object.take("above");
    requireOfMechanics(above.isUndefined() || above == "wall" || above == "open",
                       Phrase::tr("\"above\" must be \"wall\" or \"open\""));
    mechanics.openAbove = above == "open";
    const QJsonValue jumps = object.take("airJumps");
    mechanics.airJumps = jumps.isUndefined() ? 0 : jumps.toInt(-1);
    requireOfMechanics(mechanics.airJumps >= 0 && mechanics.airJumps <= limits::airJumps,
                       Phrase::tr("\"airJumps\" must be a whole number from 0 to %1", limits::airJumps));
    for (const auto& [key, member] : mechanicSpeeds) {
        const QJsonValue value = object.take(QLatin1String(key));
        mechanics.*member = value.isUndefined() ? mechanics.*member : value.toDouble();
        requireOfMechanics(mechanics.*member >= lowestRuleValue && mechanics.*member <= highestRuleValue,
                           Phrase::tr("\"%1\" must be a number from 0.1 to 1000", key));
    }
    return mechanics;
}

QJsonObject mechanicsKeys(const Mechanics& mechanics)
{
    const Mechanics usual;
    QJsonObject object;
    if (mechanics.playerSize != usual.playerSize)
        object["playerSize"] = QJsonArray{mechanics.playerSize.x, mechanics.playerSize.y};
    if (mechanics.start)
        object["start"] = QJsonArray{mechanics.start->x + 1, mechanics.start->y + 1};
    if (mechanics.goal != usual.goal)
        object["goal"] = goalKeyword(mechanics.goal);
    if (mechanics.openAbove)
        object["above"] = "open";
    if (mechanics.airJumps > 0)
        object["airJumps"] = mechanics.airJumps;
    for (const auto& [key, member] : mechanicSpeeds) {
        if (mechanics.*member != usual.*member)
            object[QLatin1String(key)] = mechanics.*member;
    }
    return object;
}

} // namespace loopscope
