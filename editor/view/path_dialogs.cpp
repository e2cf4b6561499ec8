#include "editor/view/path_dialogs.h"

#include "core/text/phrase.h"
#include "editor/formats/level_formats.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QRegularExpression>

namespace loopscope {
namespace {

struct PathDialogs {
    Q_DECLARE_TR_FUNCTIONS(PathDialogs)
};

struct OfferedFormat {
    const LevelFormat* format = nullptr;
    QString suffix;
};

bool comesFromDisk(const LevelFile& file)
{
    return !file.path.isEmpty() && file.path != "-" && !file.path.startsWith(':');
}

QString folderOfLevels(const LevelFile& file)
{
    const QFileInfo origin(file.path);
    return comesFromDisk(file) && origin.dir().exists() ? origin.absolutePath() : QString();
}

QString baseNameOfLevels(const LevelFile& file)
{
    return comesFromDisk(file) ? QFileInfo(file.path).completeBaseName() : PathDialogs::tr("levels");
}

/// Proposes the file's own folder, and `name` in the first of `formats`.
QString askForLevelPath(QWidget* parent, const QString& title, const LevelFile& file, const QString& name,
                        const std::vector<OfferedFormat>& formats)
{
    QFileDialog dialog(parent, title, folderOfLevels(file));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const auto& [format, suffix] : formats)
        filters << QString("%1 (*.%2)").arg(QString::fromStdString(phrase(format->title)), suffix);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(formats.front().suffix);
    dialog.selectFile(name + '.' + formats.front().suffix);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        if (const qsizetype chosen = filters.indexOf(filter); chosen >= 0)
            dialog.setDefaultSuffix(formats[chosen].suffix);
    });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace

QString askWhereToSaveLevels(QWidget* parent, const LevelFile& file)
{
    const LevelFormat* usual = file.source ? file.format : &formatForPath(".txt");
    const QString ownSuffix = QFileInfo(file.path).suffix();
    std::vector<OfferedFormat> formats{
        {usual, usual->suffixes.contains(ownSuffix) ? ownSuffix : usual->suffixes.first()}};
    for (const LevelFormat& format : levelFormats()) {
        if (format.findLevels != nullptr && &format != usual)
            formats.push_back({&format, format.suffixes.first()});
    }
    return askForLevelPath(parent, PathDialogs::tr("Save levels as"), file, baseNameOfLevels(file), formats);
}

QString askWhereToExport(QWidget* parent, const LevelFile& file, int index)
{
    std::vector<OfferedFormat> formats;
    for (const LevelFormat& format : levelFormats())
        formats.push_back({&format, format.suffixes.first()});
    static const QRegularExpression unfitForAFileName(R"([^\p{L}\p{M}\p{N}_]+)");
    QString name = QString(file.levels.at(index).name)
                       .replace(unfitForAFileName, " ")
                       .trimmed()
                       .left(60)
                       .replace(' ', '-');
    // Numbered if need be, so that one level's map is not offered in place of another's.
    const bool isShared = std::ranges::count(file.levels, file.levels.at(index).name, &LevelEntry::name) > 1;
    const bool needsNumber = name.isEmpty() ? file.count() > 1 : isShared;
    if (name.isEmpty())
        name = baseNameOfLevels(file);
    return askForLevelPath(parent, PathDialogs::tr("Export"), file,
                           needsNumber ? name + QString("-%1").arg(index + 1) : name, formats);
}

QString askWhatToImport(QWidget* parent, const LevelFile& file, const QStringList& patterns)
{
    return QFileDialog::getOpenFileName(
        parent, PathDialogs::tr("Import level"), folderOfLevels(file),
        PathDialogs::tr("Levels and Tiled maps (%1)").arg(patterns.join(' ')) + ";;" +
            PathDialogs::tr("All files (*)"));
}

} // namespace loopscope
