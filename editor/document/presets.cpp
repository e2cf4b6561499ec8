#include "editor/document/presets.h"

#include "core/game/jump_shape.h"
#include <cmath>

namespace loopscope {
namespace {

using Levels = std::vector<LevelEntry>;

bool hasOnly(const CharacterCounts& counts, std::string_view characters)
{
    return counts.ofAny(characters) == counts.total();
}

void giveCharacters(FileRules& rules, std::u32string_view characters, Kind kind, const std::string& name,
                    QColor colour = {})
{
    for (const char32_t character : characters) {
        rules.meanings[character] = kind;
        if (!name.empty())
            rules.looks[character] = {QString::fromStdString(name), colour};
    }
}

FileRules rulesOfOwnGame(const char* preset, JumpShape jump, const Mechanics& mechanics)
{
    const Rules physics = jump.appliedTo({});
    const auto rounded = [](double value) { return std::round(value * 100) / 100; };
    return {.runSpeed = rounded(physics.runSpeed),
            .gravity = rounded(physics.gravity),
            .jumpSpeed = rounded(physics.jumpSpeed),
            .lavaBelow = true,
            .hasOwnLegend = true,
            .mechanics = mechanics,
            .fromPreset = preset};
}

/// The legend is that of the Platformer2D sample in MonoGame.Samples. Its player is 26 x 51 pixels, on tiles
/// of 40 x 32. The jump is ours, chosen to clear the three-tile steps that its levels are built with.
FileRules monoGameRules(const Levels& /*levels*/)
{
    FileRules rules = rulesOfOwnGame(
        "monogame", {3.8, 0.4, 6},
        {.playerSize = {0.64, 1.6}, .goal = Goal::Exit, .openAbove = true, .walkerSpeed = 1.6});
    giveCharacters(rules, U".", Kind::Empty, {});
    giveCharacters(rules, U":", Kind::Empty, Phrase::tr("Passable block"), QColor(0x2b3560));
    giveCharacters(rules, U"#", Kind::Wall, {});
    giveCharacters(rules, U"-", Kind::Platform, {});
    giveCharacters(rules, U"~", Kind::Platform, Phrase::tr("Platform block"), QColor(0x8a6a48));
    giveCharacters(rules, U"1", Kind::Player, {});
    giveCharacters(rules, U"G", Kind::Coin, Phrase::tr("Gem"));
    giveCharacters(rules, U"X", Kind::Exit, {});
    giveCharacters(rules, U"ABCD", Kind::Walker, Phrase::tr("Enemy"));
    return rules;
}

/// The levels do not say where Mario starts: this is the lowest place to stand, from the third column on.
Cell marioStart(const Plan& plan)
{
    for (int x = 2; x < std::min(plan.width(), 16); ++x) {
        for (int y = plan.height() - 2; y >= 0; --y) {
            if (plan.at({x, y}) == '-' &&
                std::u32string_view(U"XS?Q<>").find(plan.at({x, y + 1})) != std::u32string_view::npos)
                return {x, y};
        }
    }
    return {0, 0};
}

/// The legend is the Video Game Level Corpus's, by Summerville, Snodgrass, Mateas and Ontanon. The player is
/// small Mario at a run, whose jump clears about five blocks.
FileRules marioRules(const Levels& levels)
{
    FileRules rules = rulesOfOwnGame("mario", {5, 0.5, 9.5},
                                     {.playerSize = {0.75, 0.95},
                                      .start = marioStart(levels.front().plan),
                                      .goal = Goal::RightEdge,
                                      .openAbove = true});
    giveCharacters(rules, U"-", Kind::Empty, {});
    giveCharacters(rules, U"X", Kind::Wall, Phrase::tr("Ground"));
    giveCharacters(rules, U"S", Kind::Wall, Phrase::tr("Brick"), QColor(0xa8603c));
    giveCharacters(rules, U"?Q", Kind::Wall, Phrase::tr("Question block"), QColor(0xdba33a));
    giveCharacters(rules, U"<>", Kind::Wall, Phrase::tr("Top of a pipe"), QColor(0x52c06a));
    giveCharacters(rules, U"[]", Kind::Wall, Phrase::tr("Pipe"), QColor(0x35944e));
    giveCharacters(rules, U"Bb", Kind::Wall, Phrase::tr("Cannon"), QColor(0x4a5068));
    giveCharacters(rules, U"E", Kind::Walker, Phrase::tr("Enemy"));
    giveCharacters(rules, U"o", Kind::Coin, {});
    return rules;
}

constexpr std::array presetTable{
    Preset{"book", Phrase::trLater("Eloquent JavaScript, 4th edition"),
           [](const CharacterCounts& counts, const Levels&) {
               return hasOnly(counts, standardLegend) && counts.of('@') > 0 && counts.of('o') > 0;
           },
           [](const Levels&) { return FileRules{.lavaBelow = false}; }},
    Preset{"book-2", Phrase::trLater("Eloquent JavaScript, 2nd edition"),
           [](const CharacterCounts& counts, const Levels&) {
               return hasOnly(counts, " x!@o=|v") && counts.of('@') > 0 && counts.of('o') > 0;
           },
           [](const Levels&) {
               return FileRules{.meanings = {{' ', Kind::Empty}, {'x', Kind::Wall}, {'!', Kind::Lava}},
                                .lavaBelow = true};
           }},
    Preset{"monogame", Phrase::trLater("MonoGame's Platformer2D"),
           [](const CharacterCounts& counts, const Levels& levels) {
               return hasOnly(counts, ".#1XG-~:ABCD") && counts.of('1') == std::ssize(levels) &&
                      counts.of('X') == std::ssize(levels);
           },
           monoGameRules},
    Preset{"mario", Phrase::trLater("Mario (Video Game Level Corpus)"),
           [](const CharacterCounts& counts, const Levels&) {
               return hasOnly(counts, "-XS?QE<>[]oBb") && counts.of('-') * 2 > counts.total() &&
                      counts.of('X') > 0 && counts.ofAny("?QE<o") > 0;
           },
           marioRules}};

} // namespace

std::span<const Preset> presets()
{
    return presetTable;
}

const Preset* presetNamed(const QString& name)
{
    const auto found =
        std::ranges::find_if(presets(), [&](const Preset& preset) { return name.toLower() == preset.name; });
    return found == presets().end() ? nullptr : &*found;
}

const Preset* presetThatFits(const std::vector<LevelEntry>& levels)
{
    const CharacterCounts counts = countCharacters(levels);
    const auto found =
        std::ranges::find_if(presets(), [&](const Preset& preset) { return preset.fits(counts, levels); });
    return found == presets().end() ? nullptr : &*found;
}

FileRules withPreset(const LevelSet& set, const Preset& preset)
{
    FileRules rules = preset.rulesFor(set.levels);
    rules.overrules = set.rules.overrules;
    for (const auto& [character, look] : set.rules.looks) {
        if (!look.image.isEmpty())
            rules.looks[character] = look;
    }
    return rules;
}

} // namespace loopscope
