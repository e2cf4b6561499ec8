#pragma once

#include <QStringList>

class QWidget;

// Each returns an empty path if the user calls it off.
namespace loopscope {

struct LevelFile;

QString askWhereToSaveLevels(QWidget* parent, const LevelFile& file);
/// `index` is the level at hand.
QString askWhereToExport(QWidget* parent, const LevelFile& file, int index);
QString askWhatToImport(QWidget* parent, const LevelFile& file, const QStringList& patterns);

} // namespace loopscope
