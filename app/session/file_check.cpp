#include "app/session/file_check.h"

#include "core/game/step.h"
#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/text/phrase.h"
#include "core/text/text.h"
#include "core/time/units.h"
#include "editor/document/plan_survey.h"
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
    if (!file.rules.isPlayable)
        return {{Verdict::Unknown, Phrase::tr("this is another game's grid; if it is a platform level, "
                                              "choose Make Playable in the editor")}};
    // An unexplained character may be a player, a goal or a spring, so nothing can be said around it.
    if (const auto unknown = file.unknownCharacters(index); !unknown.empty())
        return {{Verdict::Unknown, unexplainedReason(unknown)}};
    if (countInPlay(file.plan(index), file.legend(index), Kind::Player) == 0)
        return {{Verdict::Unwinnable, Phrase::tr("the level has no player; place one with '@'")}};
    try {
        const LevelPtr level = file.buildLevel(index);
        return {checkLevel(*level, options), level};
    } catch (const InputError& error) {
        return {{Verdict::Unknown, error.cause()}};
    } catch (const std::bad_alloc&) {
        return {{Verdict::Unknown, Phrase::tr("there was not enough memory to check it")}};
    }
}

} // namespace loopscope
