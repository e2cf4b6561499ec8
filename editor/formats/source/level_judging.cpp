#include "editor/formats/source/level_judging.h"

#include "editor/document/number_cells.h"

#include <QCoreApplication>

namespace loopscope {
namespace {

struct LevelJudging {
    Q_DECLARE_TR_FUNCTIONS(LevelJudging)
};

/// A banner, a table or a diagram: strokes in more than one direction make up most of it.
bool isLineDrawing(const CharacterCounts& counts)
{
    const qint64 ink = counts.total() - counts.ofAny(" \t");
    qint64 boxParts = 0;
    for (const char32_t character : counts.characters())
        boxParts += character >= U'─' && character <= U'╿' ? counts.of(character) : 0;
    const qint64 upright = counts.ofAny("|/\\");
    return boxParts * 2 > ink || (upright * 20 > ink && counts.ofAny("|/\\_-+=()<>'`,") * 3 > ink * 2 &&
                                  counts.ofAny("_-=/\\") > 0);
}

/// Whether one cell, which is not the commonest of the rest, makes a floor or a frame.
bool hasFloorOrFrame(const Plan& plan)
{
    const char32_t ground = plan.rows.back().value(0);
    const bool hasFloor = plan.rows.back().count(ground) == plan.rows.back().size();
    const bool hasFrame =
        plan.rows.front() == plan.rows.back() &&
        std::ranges::count_if(
            plan.rows, [&](const Row& row) { return row.startsWith(ground) && row.endsWith(ground); }) *
                4 >=
            qint64{plan.height()} * 3;
    const bool isBlank =
        ground == ' ' || ground == '0' || ground == numberCell(0) || ground == numberCell(-1);
    const CharacterCounts counts(plan);
    const bool isMostlyAir = std::max({counts.of(' '), counts.of('.'), counts.of('-'), counts.of('0'),
                                       counts.of(numberCell(0)), counts.of(numberCell(-1))}) *
                                 2 >
                             counts.total();
    return hasFloor && !isBlank && counts.of(ground) < counts.total() &&
           (hasFrame || (isMostlyAir && plan.width() >= 8));
}

/// Every row begins and ends with the same wall, however long it is, and the first and last are all wall.
bool isWalledRoom(const Plan& plan)
{
    const auto isSolid = [](const Row& row) { return row.size() >= 4 && row.count('#') == row.size(); };
    return plan.height() >= 4 && isSolid(plan.rows.front()) && isSolid(plan.rows.back()) &&
           std::ranges::all_of(plan.rows,
                               [](const Row& row) { return row.startsWith('#') && row.endsWith('#'); });
}

/// Programs are full of tables, so numbers need more than their shape.
Judgement judgeFigures(const PlanCandidate& candidate, const CharacterCounts& counts)
{
    const Plan& plan = candidate.place.original.plan;
    const auto kinds = std::ssize(counts.characters());
    const bool isGrid = plan.height() >= 3 && plan.width() >= 3 &&
                        std::ranges::count(plan.rows, plan.width(), &Row::size) * 2 > plan.height();
    const bool repeats = kinds > 1 && kinds * 2 <= counts.total() &&
                         counts.of(counts.commonestFirst(1).front()) * 5 >= counts.total();
    if (isGrid && repeats &&
        (candidate.isNamedLikeMap || (plan.height() >= 4 && plan.width() >= 4 && hasFloorOrFrame(plan))))
        return {Certainty::Likely, LevelJudging::tr("The file has likelier levels")};
    return {Certainty::Possible,
            LevelJudging::tr("It is a table of numbers, and neither its name nor its shape suggests a map")};
}

} // namespace

bool readCandidate(std::string_view text, LevelPlace& place)
{
    Plan& plan = place.original.plan = readPlan(text, place.rows);
    const auto hasBreak = [&](const RowPlace& row) {
        return row.span.in(text).ends_with("\\n") && row.spelling.quote != 0;
    };
    if (place.quotedRows && plan.height() > 1 &&
        std::all_of(place.rows.begin(), place.rows.end() - 1, hasBreak) && plan.rows[0].endsWith(U'\n')) {
        for (RowPlace& row : place.rows) {
            const std::size_t length = hasBreak(row) ? 2 : 0;
            row.span.end -= length;
            row.trail += length;
        }
        plan = readPlan(text, place.rows);
    }
    if (place.quotedRows || plan.height() < 4 || plan.rows[0].size() == plan.rows[1].size() ||
        plan.rows[0].size() > 60 || plan.rows[0].contains('#') ||
        certaintyOf(Plan{{plan.rows[0]}}) != Certainty::None ||
        certaintyOf(Plan{{plan.rows.begin() + 1, plan.rows.end()}}) < Certainty::Likely)
        return false;
    const RowPlace title = trimmedRow(text, place.rows.front(), false);
    place.name = title.span;
    place.nameSpelling = title.spelling;
    place.rows.erase(place.rows.begin());
    plan.rows.erase(plan.rows.begin());
    return true;
}

Judgement judge(const PlanCandidate& candidate, const SourceLanguage& language)
{
    const Plan& plan = candidate.place.original.plan;
    if (candidate.tag == "map")
        return {Certainty::Certain};
    if (candidate.tag == "bitmap" || candidate.tag == "tune")
        return {Certainty::None, LevelJudging::tr("Its tag says that it is a picture or a tune")};
    if (candidate.isDocstring)
        return {Certainty::None, LevelJudging::tr("It is a docstring")};
    const CharacterCounts counts(plan);
    if (holdsNumbers(plan) ||
        (counts.ofAny("0123456789") * 2 >= counts.total() && plan.height() > 1 && counts.total() > 0))
        return counts.ofAny(",:\n") > 0
                   ? Judgement{Certainty::None, LevelJudging::tr("It reads like figures")}
                   : judgeFigures(candidate, counts);
    const Certainty certainty = certaintyOf(plan);
    if (certainty == Certainty::None || (counts.ofAny("\n\r") > 0 && !language.isScript()))
        return {Certainty::None, LevelJudging::tr("It reads like words or code")};
    const bool isSure = candidate.isNamedLikeMap || (certainty == Certainty::Certain && language.isScript());
    if (!isSure && isLineDrawing(counts))
        return {Certainty::None, LevelJudging::tr("It looks like a banner or a diagram")};
    Judgement likely{std::max(certainty, Certainty::Likely),
                     LevelJudging::tr("The file has likelier levels")};
    const double likeness = likenessOfRows(plan);
    const bool isTiled = looksLikeTiles(plan);
    if (candidate.isNamedLikeMap && (isTiled || certainty >= Certainty::Likely))
        return likely;
    // With no name to go by, source in other languages has to show more: most of it is not a game.
    if (language.isScript()
            ? certainty >= Certainty::Likely || (isTiled && hasFloorOrFrame(plan))
            : isTiled && (certainty == Certainty::Certain || hasFloorOrFrame(plan) || isWalledRoom(plan) ||
                          (likeness > 0.5 && plan.height() >= 5 && plan.width() >= 5)))
        return likely;
    if (certainty == Certainty::Certain && plan.height() > 1 && counts.of('@') == 1 && counts.of('#') > 2)
        return likely;
    return {Certainty::Possible, LevelJudging::tr("It is not enough like a grid of tiles")};
}

Find findOf(const LevelPlace& place, const QString& reason)
{
    const Plan& plan = place.original.plan;
    Plan corner;
    for (int y = 0; y < std::min(plan.height(), 12); ++y)
        corner.rows.push_back(plan.rows[y].first(std::min<qsizetype>(plan.rows[y].size(), 60)));
    return {place.key, place.rows.front().span.begin, plan.bounds().size(), verbatimText(corner), false,
            reason};
}

} // namespace loopscope
