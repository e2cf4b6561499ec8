#include "editor/document/level_set.h"

#include <loopscope/error.h>

#include <QCoreApplication>

#include <set>

namespace loopscope {
namespace {

struct LevelSetText {
    Q_DECLARE_TR_FUNCTIONS(LevelSetText)
};

} // namespace

void assignEditions(std::vector<LevelEntry>& levels)
{
    CharacterCounts whole;
    for (LevelEntry& level : levels) {
        const CharacterCounts counts(level.plan);
        level.edition = Edition::of(counts);
        whole.add(counts);
    }
    const Edition usual = Edition::of(whole);
    for (LevelEntry& level : levels) {
        if (level.edition == usual || level.plan.contains(usual.empty) ||
            !level.plan.contains(level.edition.empty))
            level.edition = usual;
    }
}

CharacterCounts countCharacters(const std::vector<LevelEntry>& levels)
{
    CharacterCounts whole;
    for (const LevelEntry& level : levels)
        whole.add(CharacterCounts(level.plan));
    return whole;
}

QString LevelSet::name(int index) const
{
    const QString& own = levels.at(index).name;
    return own.isEmpty() ? LevelSetText::tr("Level %1").arg(index + 1) : own;
}

Recoding LevelSet::toStandard(int index) const
{
    CharacterCounts used(plan(index));
    // If most levels have dots among their spaces, a dot is not empty in those that have none either.
    const auto hasBoth = [](const LevelEntry& level) {
        return level.edition.empty == ' ' && level.plan.contains('.');
    };
    if (levels.at(index).edition.empty == ' ' && std::ranges::count_if(levels, hasBoth) * 2 >= count())
        used.add(CharacterCounts(Plan::fromText(". ")));
    return Recoding::toStandard(used, legend(index));
}

LevelPtr LevelSet::buildLevel(int index, std::optional<Cell> playerAt) const
{
    const Plan& rows = plan(index);
    const Legend meanings = legend(index);
    if (!rules.isPlayable)
        throw InputError(LevelSetText::tr("this is another game's grid, so it is edited and not played; if "
                                          "it is a platform level, choose Make Playable in the editor")
                             .toStdString());
    const int width = meanings.widthOf(rows);
    std::vector<Kind> cells(static_cast<std::size_t>(width) * rows.height());
    for (int y = 0; y < rows.height(); ++y) {
        const char32_t* row = rows.rows[y].constData();
        const int length = std::min(width, static_cast<int>(rows.rows[y].size()));
        Kind* target = cells.data() + static_cast<std::ptrdiff_t>(y) * width;
        for (int x = 0; x < length; ++x) {
            const auto kind = meanings.kindOf(row[x]);
            if (!kind && !meanings.isOwn() && !meanings.edition().isSecond())
                throw InputError(
                    {"", y + 1, x + 1},
                    LevelSetText::tr("%1 is not in the legend (. # + @ o = | v M); replace it, or "
                                     "give it a meaning in the editor's Legend")
                        .arg(quotedCharacter(row[x]))
                        .toStdString());
            target[x] = kind.value_or(Kind::Empty);
        }
    }
    if (playerAt && QRect(0, 0, width, rows.height()).contains(playerAt->x, playerAt->y)) {
        std::ranges::replace(cells, Kind::Player, Kind::Empty);
        cells[static_cast<std::size_t>(playerAt->y) * width + playerAt->x] = Kind::Player;
    }
    return std::make_shared<const Level>(width, rows.height(), std::move(cells),
                                         rules.forEdition(meanings.edition()));
}

std::vector<UnknownCharacter> LevelSet::unknownCharacters(int index) const
{
    const Plan& rows = plan(index);
    const Legend meanings = legend(index);
    std::vector<UnknownCharacter> found;
    std::set<char32_t> seen;
    const int width = meanings.widthOf(rows);
    for (int y = 0; y < rows.height(); ++y) {
        const Row& row = rows.rows[y];
        for (int x = 0; x < std::min<qsizetype>(row.size(), width); ++x) {
            if (!meanings.kindOf(row[x]) && seen.insert(row[x]).second)
                found.push_back({row[x], {x, y}});
        }
    }
    return found;
}

} // namespace loopscope
