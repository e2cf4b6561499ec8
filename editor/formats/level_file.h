#pragma once

#include "core/game/level.h"
#include "editor/document/recoding.h"
#include "editor/formats/source/level_source.h"

#include <QStringList>

namespace loopscope {

struct ImportedMap;
struct LevelFormat;

/// Whether a file that starts with these bytes holds levels, rather than frame times. 64 KiB is plenty.
bool startsLikeLevels(const QByteArray& head);

/// Tells each level's edition from its characters. That of the whole file counts, unless a level plainly has
/// another.
void assignEditions(std::vector<LevelEntry>& levels);

/// The first cell of a character that the legend does not explain.
struct UnknownCharacter {
    char32_t character = noCell;
    Cell cell;
};

/// A file's levels and rules. It needs no window, and a copy is cheap and safe to hand to another thread.
/// Indexes count from 0, and every failure is an InputError.
struct LevelFile {
    /// "-" is standard input. The rules file beside it is read too.
    static LevelFile open(const QString& path);
    /// `path` gives the name in messages, a hint of the format, and the folder of a map's tilesets.
    static LevelFile fromBytes(const QByteArray& bytes, const QString& path = {});
    /// Those beside `path`.
    void readRules();

    int count() const { return static_cast<int>(levels.size()); }
    /// The index for a number as people count, from 1.
    int indexOf(qint64 number) const;
    /// "Level 3" if it has no name.
    QString name(int index) const;
    const Plan& plan(int index) const { return levels.at(index).plan; }
    Legend legend(int index) const { return Legend(levels.at(index).edition, rules.meanings); }
    /// How the level is printed or exported by itself.
    Recoding toStandard(int index) const;

    /// Throws, with the place in the file, if the level cannot be played. As in the book, characters without
    /// a meaning are empty in the second edition's legend, and an error in the fourth's.
    LevelPtr level(int index, std::optional<Cell> playerAt = {}) const;
    /// Those within the first row's width, in reading order.
    std::vector<UnknownCharacter> unknownCharacters(int index) const;
    InputError errorAt(int index, std::optional<Cell> cell, const QString& cause) const;

    /// The warnings, and one more if some of a map's tiles were taken for walls.
    QStringList readingNotes() const;

    /// What no output may be written over: the file, the place of its rules, and a map's tilesets.
    QStringList filesRead() const;

    /// What saving in place would write. Throws unless that reads back as these levels.
    QByteArray bytes() const;

    QString path;
    const LevelFormat* format = nullptr;
    std::shared_ptr<const LevelSource> source; ///< null for a map, which is imported and never saved over
    std::shared_ptr<const ImportedMap> map;    ///< null for anything else
    std::vector<LevelEntry> levels;
    FileRules rules;
    QStringList warnings;     ///< what reading had to guess or leave out
    QStringList tilesetFiles; ///< a map's external tilesets, and the pictures of all
};

} // namespace loopscope
