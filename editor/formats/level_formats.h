#pragma once

#include "core/qt/file_io.h"
#include "core/text/phrase.h"
#include "editor/formats/level_file.h"

namespace loopscope {

/// What an export makes: the file asked for first, then any that belong with it.
struct ExportedFiles {
    std::vector<FileContent> files;
    QStringList warnings;
};

/// One way of keeping levels. A format that is edited in place has `findLevels`; one that is not has
/// `import`.
struct LevelFormat {
    Phrase title;
    QStringList suffixes; ///< the first is the one that it writes
    bool holdsSeveral = false;
    bool (*recognises)(std::string_view text, const QString& suffix) = nullptr;
    void (*findLevels)(LevelSource& source) = nullptr;
    /// If given, it runs after `findLevels`. Throws if the text is a program that a save could break.
    void (*protectCode)(LevelSource& source, const QString& path) = nullptr;
    void (*import)(std::string_view text, LevelFile& file) = nullptr;
    ExportedFiles (*write)(const LevelFile& file,
                           const QString& path) = nullptr; ///< null if it is only edited in place
    const SourceLanguage* language = &scriptLanguage();
};

/// In the order in which they get to recognise a file.
const std::vector<LevelFormat>& levelFormats();

/// Null unless the name, or one that it links to, is that of source in a language other than JavaScript.
const LevelFormat* sourceFormatOf(const QString& path);
const LevelFormat& formatOfText(std::string_view text, const QString& path);
/// Throws if no format writes files with this path's suffix.
const LevelFormat& formatForPath(const QString& path);

/// Finds the places of the levels. Throws if the text is source that a save could break.
void findLevelsSafely(LevelSource& source, const LevelFormat& format, const QString& path);

/// The places of the levels in `bytes`. Throws unless they are the levels of `file`.
std::shared_ptr<LevelSource> readBack(const QByteArray& bytes, const LevelFile& file,
                                      const LevelFormat& format);

// Each is defined in the file of its name, in formats/.
LevelFormat tmxFormat();
LevelFormat tmjFormat();
LevelFormat jsonFormat();
LevelFormat scriptFormat();
LevelFormat plainTextFormat();
LevelFormat pngFormat();
LevelFormat csvFormat();
LevelFormat puzzleScriptFormat();

} // namespace loopscope
