#pragma once

#include <QRect>
#include <QStringList>

#include <optional>

class QWidget;

namespace loopscope {

struct ImportedMap;
struct LevelFile;

/// Asks for one printable character; noCell if none is given.
char32_t askForCharacter(QWidget* parent);

/// The level's new frame, in its present cells.
std::optional<QRect> askForNewFrame(QWidget* parent, QSize size);

/// Lets the user say what each unnamed tile means. Returns false if they cancel.
bool askForTileMeanings(QWidget* parent, ImportedMap& map);

/// These three return an empty path if the user cancels.
QString askWhereToSaveLevels(QWidget* parent, const LevelFile& file);
/// `index` is the current level.
QString askWhereToExport(QWidget* parent, const LevelFile& file, int index);
QString askWhatToImport(QWidget* parent, const LevelFile& file, const QStringList& patterns);

} // namespace loopscope
