#include "app/session/file_check.h"

#include "core/game/step.h"
#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/solve/reasons.h"
#include "core/text/phrase.h"
#include "core/text/text.h"
#include "core/time/units.h"
#include "editor/document/plan_survey.h"
#include "editor/document/presets.h"
#include "editor/formats/level_file.h"

#include <QRegularExpression>

#include <new>

namespace loopscope {
namespace {

std::string unexplainedReason(const std::vector<UnknownCharacter>& unknown)
{
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> names;
    for (const UnknownCharacter& each : std::span(unknown).first(std::min(unknown.size(), mostNamed)))
        names.push_back(quotedCharacter(each.character).toStdString());
    const Cell first = unknown.front().cell;
    names.front() = Phrase::tr("%1 (row %2, column %3)", names.front(), first.y + 1, first.x + 1);
    if (unknown.size() > mostNamed)
        names.push_back(Phrase::tr("and %1 more", unknown.size() - mostNamed));
    return unknown.size() == 1
               ? Phrase::tr("the legend does not explain %1; give it a meaning in the editor's Legend",
                            joined(names))
               : Phrase::tr("the legend does not explain %1; give them a meaning in the editor's Legend",
                            joined(names));
}

std::string reasonUnder(const FileRules& rules, std::string reason)
{
    if (rules.fromPreset.isEmpty())
        return reason;
    return Phrase::tr("%1 (under the %2 preset's rules, not the original's physics)", reason,
                      rules.fromPreset.toStdString());
}

} // namespace

QList<double> parseCheckRates(const QString& text)
{
    QList<double> rates;
    for (const QString& word : text.split(QRegularExpression("[,\\s]+"), Qt::SkipEmptyParts)) {
        const auto rate = parseNumber(word.toStdString());
        if (!rate || *rate < limits::lowestRate || *rate > limits::highestRate)
            throw InputError(Phrase::tr("%1 is not a rate from 1 to 10,000 Hz; a list looks like %2",
                                        inQuotes(word.toStdString()), usualCheckRates));
        if (!rates.contains(*rate))
            rates.append(*rate);
    }
    if (rates.isEmpty())
        throw InputError(Phrase::tr("no rate is given; a list looks like %1", usualCheckRates));
    return rates;
}

bool routeWins(const LevelFile& file, int index, double rate, const QByteArray& keys)
{
    try {
        const KeyScript route = KeyScript::parse(viewOf(keys));
        const LevelPtr level = file.level(index);
        constexpr double secondsAfterLastKey = 600;
        const double seconds =
            (route.lines.empty() ? 0 : toSeconds(route.lines.back().time)) + secondsAfterLastKey;
        const auto steps = static_cast<std::int64_t>(std::min<double>(seconds * rate, limits::frames));
        State state(*level);
        for (std::int64_t count = 0; count < steps && state.status == Status::Playing; ++count)
            step(*level, state, 1 / rate, route.at(fromSeconds(static_cast<double>(count) * (1 / rate))));
        return state.status == Status::Won;
    } catch (const InputError&) {
        return false;
    }
}

FileCheck checkLevelOfFile(const LevelFile& file, int index, const CheckOptions& options)
{
    if (const Preset* preset = file.rules.isPlayable ? nullptr : presetThatFits({file.levels.at(index)}))
        return {{Verdict::Unknown,
                 Phrase::tr("it has no rules yet, and looks like a level of the %1 preset; try --rules %1",
                            preset->name)}};
    if (!file.rules.isPlayable)
        return {{Verdict::Unknown, Phrase::tr("this is another game's grid; if it is a platform level, "
                                              "choose Make Playable in the editor")}};
    // An unexplained character may be a player, a goal or a spring, so nothing can be said around it.
    if (const auto unknown = file.unknownCharacters(index); !unknown.empty())
        return {{Verdict::Unknown, unexplainedReason(unknown)}};
    const Legend legend = file.legend(index);
    if (legend.mechanics().goal == Goal::Coins && legend.characterFor(Kind::Coin) == noCell)
        return {{Verdict::Unknown,
                 Phrase::tr(
                     "its rules do not say what wins: no character is a coin, and there is no other goal")}};
    if (!legend.mechanics().start && countInPlay(file.plan(index), legend, Kind::Player) == 0) {
        const char32_t player = legend.characterFor(Kind::Player);
        if (player == noCell)
            return {{Verdict::Unknown, Phrase::tr("its rules do not say where to start: no character is the "
                                                  "player, and there is no start cell")}};
        return {{Verdict::Unwinnable, Phrase::tr("the level has no player; place one with %1",
                                                 quotedCharacter(player).toStdString())}};
    }
    try {
        const LevelPtr level = file.buildLevel(index);
        CheckResult result = checkLevel(*level, options);
        result.reason = reasonUnder(file.rules, std::move(result.reason));
        return {std::move(result), level};
    } catch (const InputError& error) {
        return {{Verdict::Unknown, error.cause()}};
    } catch (const std::bad_alloc&) {
        return {{Verdict::Unknown, Phrase::tr("there was not enough memory to check it")}};
    }
}

void adoptRoute(CheckResult& result, const Tightness& tightness, const Level& level, const FileRules& rules)
{
    result.route = tightness.route;
    result.seconds = tightness.seconds;
    result.reason = reasonUnder(rules, reasons::route(level, tightness.seconds));
}

} // namespace loopscope
