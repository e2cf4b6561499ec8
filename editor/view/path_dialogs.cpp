#include "editor/view/path_dialogs.h"

#include "core/text/phrase.h"
#include "editor/files/level_formats.h"

#include <QCoreApplication>
#include <QFileDialog>

namespace loopscope {
namespace {

struct PathDialogs {
    Q_DECLARE_TR_FUNCTIONS(PathDialogs)
};

struct OfferedFormat {
    const LevelFormat* format = nullptr;
    QString suffix;
};

/// Proposes the file's own folder and name, with `nameEnding`, in the first of `formats`.
QString askForLevelPath(QWidget* parent, const QString& title, const LevelFile& file,
                        const QString& nameEnding, const std::vector<OfferedFormat>& formats)
{
    const QFileInfo origin(file.path);
    const bool hasOrigin = !file.path.isEmpty() && file.path != "-" && !file.path.startsWith(':');
    QFileDialog dialog(parent, title, hasOrigin && origin.dir().exists() ? origin.absolutePath() : QString());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const auto& [format, suffix] : formats)
        filters << QString("%1 (*.%2)").arg(QString::fromStdString(phrase(format->title)), suffix);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(formats.front().suffix);
    const QString name = hasOrigin ? origin.completeBaseName() : PathDialogs::tr("levels");
    dialog.selectFile(name + nameEnding + '.' + formats.front().suffix);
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
    return askForLevelPath(parent, PathDialogs::tr("Save levels as"), file, {}, formats);
}

QString askWhereToExport(QWidget* parent, const LevelFile& file, int index)
{
    std::vector<OfferedFormat> formats;
    for (const LevelFormat& format : levelFormats())
        formats.push_back({&format, format.suffixes.first()});
    // Numbered, so that one level's map is not offered in place of another's.
    const QString number = file.count() > 1 ? QString("-%1").arg(index + 1) : QString();
    return askForLevelPath(parent, PathDialogs::tr("Export"), file, number, formats);
}

} // namespace loopscope
