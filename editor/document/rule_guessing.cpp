#include "editor/document/rule_guessing.h"

#include "editor/document/number_cells.h"
#include "editor/document/presets.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace loopscope {
namespace {

struct RuleGuessing {
    Q_DECLARE_TR_FUNCTIONS(RuleGuessing)
};

bool isTheBooks(const CharacterCounts& counts, qint64 levels, bool isInOtherLanguage)
{
    const qint64 empty = std::max(counts.of('.'), counts.of(' '));
    const qint64 wall = std::max(counts.of('#'), counts.of('x'));
    qint64 mostOther = 0;
    for (const char32_t character : counts.characters()) {
        if (std::u32string_view(U". #x+!o").find(character) == std::u32string_view::npos)
            mostOther = std::max(mostOther, counts.of(character));
    }
    const bool hasOnlyItsCharacters = counts.ofAny(standardLegend) + counts.ofAny(" x!") == counts.total();
    // Dots and hashes alone prove nothing: half of all games draw with them.
    if (isInOtherLanguage && (counts.of('@') == 0 || (!hasOnlyItsCharacters && counts.of('o') == 0)))
        return false;
    if (counts.of('@') == 0 && counts.ofAny("pP") == levels)
        return false;
    // A scrap of a level may have no wall at all.
    const bool isScrap = mostOther <= 1 && counts.of('@') > 0;
    return (std::min(empty, wall) * 4 >= mostOther * 3 && empty + wall > 0) || isScrap ||
           (hasOnlyItsCharacters && counts.of('@') <= 4 * levels);
}

FileRules sokobanRules(const CharacterCounts& counts)
{
    FileRules rules{.meanings = {{'#', Kind::Wall}, {'@', Kind::Player}},
                    .looks = {{'@', {RuleGuessing::tr("Player"), QColor(0x56b4e9)}},
                              {'+', {RuleGuessing::tr("Player on a goal"), QColor(0x5fd9cf)}},
                              {'$', {RuleGuessing::tr("Box"), QColor(0xd9a05b)}},
                              {'*', {RuleGuessing::tr("Box on a goal"), QColor(0xb5d95b)}},
                              {'.', {RuleGuessing::tr("Goal"), QColor(0x2f7d5b)}}},
                    .hasOwnLegend = true,
                    .isPlayable = false};
    for (const char32_t floor : {U' ', U'-', U'_'}) {
        if (counts.of(floor) > 0) {
            rules.meanings[floor] = Kind::Empty;
            rules.looks[floor].name = RuleGuessing::tr("Floor");
        }
    }
    return rules;
}

std::optional<Kind> kindByName(const QString& name)
{
    static const std::array<std::pair<QRegularExpression, Kind>, 9> names{
        {{QRegularExpression("^(background|empty|air|sky)$"), Kind::Empty},
         {QRegularExpression("^(player|hero|bean)"), Kind::Player},
         {QRegularExpression("coin|gem|star$|apple|diamond"), Kind::Coin},
         {QRegularExpression("lava|spike|thorn|fire|acid"), Kind::Lava},
         {QRegularExpression("exit|door|portal|flag"), Kind::Exit},
         {QRegularExpression("spring|trampoline|jumpy"), Kind::Spring},
         {QRegularExpression("one.?way"), Kind::Platform},
         {QRegularExpression("monster|enemy|ghost"), Kind::Monster},
         {QRegularExpression("wall|ground|grass|turf|brick|block|steel|stone|dirt"), Kind::Wall}}};
    for (const auto& [pattern, kind] : names) {
        if (name.toLower().contains(pattern))
            return kind;
    }
    return std::nullopt;
}

char32_t likelyEmpty(const CharacterCounts& counts)
{
    constexpr std::array usual{U' ', numberCell(-1), numberCell(0), U'.', U'-', U'0', U'_'};
    const auto* common =
        std::ranges::find_if(usual, [&](char32_t one) { return counts.of(one) * 8 >= counts.total(); });
    if (common != usual.end())
        return *common;
    const auto* present = std::ranges::find_if(usual, [&](char32_t one) { return counts.of(one) > 0; });
    return present != usual.end() ? *present : counts.commonestFirst().front();
}

/// The commonest, with the bottom row counted twice, since that is usually ground.
char32_t likelySolid(const std::vector<LevelEntry>& levels, CharacterCounts counts, const FileRules& rules)
{
    for (const LevelEntry& level : levels)
        counts.add(CharacterCounts(Plan{{level.plan.rows.back()}}));
    for (const char32_t character : counts.commonestFirst()) {
        if (!rules.meanings.contains(character))
            return character;
    }
    return noCell;
}

bool hasKind(const FileRules& rules, Kind kind)
{
    return std::ranges::any_of(rules.meanings, [kind](const auto& entry) { return entry.second == kind; });
}

void guessGroundUnderPlayer(const Plan& plan, FileRules& rules)
{
    const Legend legend({}, rules, {});
    for (int y = 0; y < plan.height(); ++y) {
        const auto x = static_cast<int>(plan.rows[y].indexOf(legend.characterFor(Kind::Player)));
        if (x < 0)
            continue;
        while (legend.kindOf(plan.at({x, ++y})) == Kind::Empty) {
        }
        if (const char32_t ground = plan.at({x, y}); ground != noCell)
            rules.meanings.emplace(ground, Kind::Wall);
        return;
    }
}

} // namespace

bool isSokoban(const std::vector<LevelEntry>& levels)
{
    const auto isWalled = [](const Row& row) {
        const auto isFloor = [](char32_t cell) { return cell == ' ' || cell == '-' || cell == '_'; };
        const auto first = std::find_if_not(row.begin(), row.end(), isFloor);
        const auto last = std::find_if_not(row.rbegin(), row.rend(), isFloor);
        return first != row.end() && (*first == '#' || *first == '*') && (*last == '#' || *last == '*');
    };
    if (!std::ranges::all_of(
            levels, [&](const LevelEntry& one) { return std::ranges::all_of(one.plan.rows, isWalled); }))
        return false;
    // There are about as many goals as boxes. The book's game has far more dots.
    const CharacterCounts counts = countCharacters(levels);
    return counts.ofAny("#@+$*. -_") == counts.total() && counts.ofAny("$*") > 0 && counts.ofAny(" -_") > 0 &&
           counts.ofAny(".+*") > 0 && counts.of('.') <= 2 * counts.of('$') + 2;
}

FileRules guessRules(const std::vector<LevelEntry>& levels, const CharacterCounts& counts,
                     const std::map<char32_t, Look>& looks, bool isInOtherLanguage)
{
    if (looks.empty() && isSokoban(levels))
        return sokobanRules(counts);
    if (counts.total() == 0 || (looks.empty() && isTheBooks(counts, std::ssize(levels), isInOtherLanguage) &&
                                !presetNamed("monogame")->fits(counts, levels)))
        return {};
    FileRules rules{.looks = looks, .hasOwnLegend = true, .isPlayable = false};
    for (const auto& [character, look] : looks) {
        if (const auto kind = kindByName(look.name); kind && *kind <= Kind::Wall)
            rules.meanings[character] = *kind;
    }
    if (!hasKind(rules, Kind::Empty))
        rules.meanings[likelyEmpty(counts)] = Kind::Empty;
    if (counts.of(' ') > 0)
        rules.meanings.emplace(' ', Kind::Empty);
    if (const char32_t solid = likelySolid(levels, counts, rules);
        solid != noCell && !hasKind(rules, Kind::Wall))
        rules.meanings[solid] = Kind::Wall;
    return rules;
}

FileRules madePlayable(FileRules rules, const std::vector<LevelEntry>& levels)
{
    rules.isPlayable = true;
    const CharacterCounts counts = countCharacters(levels);
    for (const auto& [character, look] : rules.looks) {
        if (const auto kind = kindByName(look.name))
            rules.meanings.emplace(character, *kind);
    }
    const auto give = [&](Kind kind, std::u32string_view usual, qint64 most) {
        for (const char32_t character : usual) {
            if (!hasKind(rules, kind) && counts.of(character) > 0 && counts.of(character) <= most)
                rules.meanings.emplace(character, kind);
        }
    };
    give(Kind::Player, U"@PpS1", std::ssize(levels));
    give(Kind::Coin, U"o$CcGg*", counts.total());
    give(Kind::Lava, U"^!L", counts.total());
    for (const char32_t character : counts.characters()) {
        if (counts.of(character) == std::ssize(levels))
            give(Kind::Player, {&character, 1}, std::ssize(levels));
    }
    for (const LevelEntry& level : levels)
        guessGroundUnderPlayer(level.plan, rules);
    if (hasKind(rules, Kind::Exit) && rules.mechanics.goal == Goal::Coins)
        rules.mechanics.goal = Goal::Exit;
    return rules;
}

} // namespace loopscope
