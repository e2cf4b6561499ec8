#pragma once

#include "core/qt/file_io.h"
#include "editor/formats/source/level_source.h"

#include <QStringList>

namespace loopscope {

struct ImportedMap;
struct LevelFormat;

/// Whether a file that starts with these bytes holds levels. 64 KiB is plenty.
bool startsLikeLevels(const QByteArray& head);

bool startsLikeNumberGrid(const QByteArray& head);

/// Levels, with the file that they were read from. Every failure is an InputError.
struct LevelFile : LevelSet {
    /// "-" is standard input. The rules file beside it is read too.
    static LevelFile open(const QString& path);
    /// The same under other rules: a preset's name, or a rules file. With none it is open().
    static LevelFile openUnder(const QString& rules, const QString& path);
    /// `path` gives the name in messages, a hint of the format, and the folder of a map's tilesets.
    /// Without `rules`, they are guessed from the levels.
    static LevelFile fromBytes(const QByteArray& bytes, const QString& path = {},
                               const std::optional<FileRules>& rules = {});
    /// The same, with the rules file beside `path` if there is one.
    static LevelFile withRulesBeside(const QByteArray& bytes, const QString& path);
    /// With the user's word on what is a level, on top of `rules` or of a guess.
    static LevelFile withOverrules(const QByteArray& bytes, const QString& path,
                                   const std::optional<FileRules>& rules, const Overrules& chosen);
    /// All that could be a level in such a file, even if none is.
    static std::vector<Find> findsIn(const QByteArray& bytes, const QString& path,
                                     const Overrules& overrules);

    /// The index for a number as people count, from 1.
    int indexOf(qint64 number) const;
    /// As buildLevel(), but an error names the level and its place in the file.
    LevelPtr level(int index, std::optional<Cell> playerAt = {}) const;
    /// Adds those to an error that buildLevel() threw for `level`, which is at `index` in its list.
    InputError located(const InputError& error, const LevelEntry& level, int index) const;

    /// The warnings, and one more if some of a map's tiles were taken for walls.
    QStringList readingNotes() const;

    /// What no output may be written over: the file, the place of its rules, and a map's tilesets.
    QStringList filesRead() const;

    /// What saving in place would write. Throws unless that reads back as these levels.
    QByteArray bytes() const;
    /// `rules`, unless edits have left a level that would no longer be found. Then they say which are levels.
    FileRules rulesThatFindAll() const;
    /// The rules file that has to go with `bytes` at `path`. None is needed for rules that would be guessed.
    std::optional<FileContent> rulesFileFor(const QByteArray& bytes) const;

    std::optional<FileRules> guessedRules; ///< if there were no others when it was read
    QString path;
    const LevelFormat* format = nullptr;
    std::shared_ptr<const LevelSource> source; ///< null for a map, which is imported and never saved over
    std::shared_ptr<const ImportedMap> map;    ///< null for anything else
    QStringList warnings;                      ///< what reading had to guess or leave out
    QStringList tilesetFiles;                  ///< a map's external tilesets, and the pictures of all
    QString givenRulesPath;
};

} // namespace loopscope
