#pragma once

#include "core/game/level.h"
#include "editor/document/recoding.h"

namespace loopscope {

struct LevelEntry {
    QString name; ///< empty if it has none of its own
    Plan plan;
    Edition edition;
    int id = 0; ///< stays with the level when the list changes

    bool operator==(const LevelEntry&) const = default;
};

/// Tells each level's edition from its characters. A level gets the edition of the whole list, unless it
/// plainly has another.
void assignEditions(std::vector<LevelEntry>& levels);

CharacterCounts countCharacters(const std::vector<LevelEntry>& levels);

/// The first cell of a character that the legend does not explain.
struct UnknownCharacter {
    char32_t character = noCell;
    Cell cell;
};

/// Levels and the rules that they share. A copy is cheap, and safe to hand to another thread. Indexes count
/// from 0.
struct LevelSet {
    int count() const { return static_cast<int>(levels.size()); }
    /// "Level 3" if it has no name.
    QString name(int index) const;
    const Plan& plan(int index) const { return levels.at(index).plan; }
    Legend legend(int index) const { return {levels.at(index).edition, rules, alphabet}; }
    /// How the level is printed or exported by itself.
    Recoding toStandard(int index) const;

    /// Throws InputError if the level cannot be played. Its cause does not name the level, and its line and
    /// column are those of a cell. As in the book, characters without a meaning are empty in the second
    /// edition's legend, and an error in the fourth's.
    LevelPtr buildLevel(int index, std::optional<Cell> playerAt = {}) const;
    /// Those within the level's width, in reading order.
    std::vector<UnknownCharacter> unknownCharacters(int index) const;

    std::vector<LevelEntry> levels;
    FileRules rules;
    std::vector<char32_t> alphabet; ///< what the levels had when they were read, the commonest first
};

} // namespace loopscope
