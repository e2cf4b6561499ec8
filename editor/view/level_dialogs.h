#pragma once

#include <QRect>
#include <QStringList>

#include <optional>

class QWidget;

namespace loopscope {

class Legend;
struct ImportedMap;
struct MergeConflict;
struct LevelFile;

/// Asks for one printable character, or a number where the cells are numbers; noCell if none is given.
char32_t askForCharacter(QWidget* parent, const Legend& legend);

/// The level's new frame, in its present cells.
std::optional<QRect> askForNewFrame(QWidget* parent, QSize size);

/// Lets the user say what each unnamed tile means. Returns false if they cancel.
bool askForTileMeanings(QWidget* parent, ImportedMap& map);

/// Shows both versions of each conflict. Returns whether to reload, which takes the other program's.
bool askAboutConflicts(QWidget* parent, const QString& file, const std::vector<MergeConflict>& conflicts,
                       const Legend& legend);

/// These three return an empty path if the user cancels.
QString askWhereToSaveLevels(QWidget* parent, const LevelFile& file);
/// `index` is the current level.
QString askWhereToExport(QWidget* parent, const LevelFile& file, int index);
QString askWhatToImport(QWidget* parent, const LevelFile& file, const QStringList& patterns);

} // namespace loopscope
