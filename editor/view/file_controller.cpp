#include "editor/view/file_controller.h"

#include "core/limits.h"
#include "editor/document/level_document.h"
#include "editor/files/document_store.h"
#include "editor/files/file_io.h"
#include "editor/files/level_export.h"
#include "editor/files/level_formats.h"
#include "editor/files/recovery.h"
#include "editor/files/rules_file.h"
#include "editor/files/tiled/tile_map.h"
#include "editor/tools/workbench.h"
#include "editor/view/level_dialogs.h"
#include "editor/view/level_editor.h"

#include <QDateTime>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QScopedValueRollback>

namespace loopscope {
namespace {

/// The first level that is not as the file on disk has it.
int firstUnsavedLevel(const LevelFile& work)
{
    try {
        const LevelFile saved = LevelFile::open(work.path);
        for (int index = 0; index < work.count(); ++index) {
            if (index >= saved.count() || work.plan(index) != saved.plan(index))
                return index;
        }
        return 0;
    } catch (const InputError&) {
        return 0; // all of it is unsaved
    }
}

} // namespace

FileController::FileController(LevelEditor& editor)
    : QObject(&editor),
      m_editor(editor),
      m_document(editor.workbench().document()),
      m_store(new DocumentStore(m_document, this)),
      m_recovery(new RecoveryKeeper(m_document, [this] { return m_store->diskDigest(); }, this))
{
    connect(m_store, &DocumentStore::changedOnDisk, this, &FileController::followOutsideChange);
    connect(m_recovery, &RecoveryKeeper::failed, this, &FileController::notice);
}

int FileController::ask(const QString& text, const QString& detail, const QStringList& buttons, int escape)
{
    const QScopedValueRollback guard(m_isAsking, true);
    QMessageBox box(QMessageBox::Warning, tr("Loopscope"), text + "\n\n" + detail, QMessageBox::NoButton,
                    m_editor.window());
    box.setTextFormat(Qt::PlainText);
    QList<QPushButton*> added;
    for (const QString& button : buttons.isEmpty() ? QStringList(tr("OK")) : buttons)
        added << box.addButton(button, QMessageBox::ActionRole);
    box.setDefaultButton(added.first());
    box.setEscapeButton(added.value(escape, added.last()));
    box.exec();
    const qsizetype chosen = added.indexOf(box.clickedButton());
    return static_cast<int>(chosen < 0 ? added.indexOf(box.escapeButton()) : chosen);
}

bool FileController::mayClose()
{
    if (!m_document.isModified())
        return true;
    const int choice = ask(tr("Save the changes to %1?").arg(m_document.title()),
                           tr("Otherwise they are lost."), {tr("&Save"), tr("&Discard"), tr("Cancel")});
    return choice == 0 ? save() : choice == 1;
}

bool FileController::newFile()
{
    return open(LevelDocument::blankFile());
}

bool FileController::open(const QString& path)
{
    if (!mayClose())
        return false;
    std::optional<LevelFile> file;
    try {
        file = LevelFile::fromBytes(readFile(path, limits::levelFileBytes), path);
        file->rules = readRulesBeside(path);
    } catch (const InputError& error) {
        ask(file ? tr("The rules cannot be read, so the levels open with the book's rules.")
                 : tr("The file cannot be opened."),
            QString::fromUtf8(error.what()));
    }
    return file && take(std::move(*file));
}

bool FileController::open(LevelFile file)
{
    return mayClose() && take(std::move(file));
}

bool FileController::take(LevelFile file)
{
    const bool needsMeanings = file.map && !file.map->gids.rows.empty();
    if (needsMeanings) {
        ImportedMap map = *file.map;
        if (!askForTileMeanings(m_editor.window(), map))
            return false;
        file.levels.front().plan = map.plan();
    }
    file.map.reset();
    const QStringList warnings = file.warnings;
    m_document.load(std::move(file), needsMeanings);
    if (!warnings.isEmpty())
        emit notice(warnings.join("; "));
    return true;
}

QStringList FileController::namePatterns()
{
    QStringList patterns;
    for (const LevelFormat& format : levelFormats()) {
        for (const QString& suffix : format.recognises != nullptr ? format.suffixes : QStringList())
            patterns << "*." + suffix;
    }
    return patterns;
}

QString FileController::askForPath(const QString& title, bool forExport)
{
    const LevelFile& file = m_document.file();
    const QFileInfo origin(file.path);
    const bool hasOrigin = !file.path.startsWith(':') && origin.exists();
    QFileDialog dialog(m_editor.window(), title, hasOrigin ? origin.absolutePath() : QString());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    QStringList suffixes;
    const LevelFormat* usual = forExport     ? &levelFormats().front()
                               : file.source ? file.format
                                             : &formatForPath(".txt");
    for (const LevelFormat& format : levelFormats()) {
        if (!forExport && format.findLevels == nullptr)
            continue;
        const bool isOwn = !forExport && &format == file.format && format.suffixes.contains(origin.suffix());
        const QString suffix = isOwn ? origin.suffix() : format.suffixes.first();
        const qsizetype place = &format == usual ? 0 : filters.size();
        filters.insert(place, QString("%1 (*.%2)").arg(QString(format.title), suffix));
        suffixes.insert(place, suffix);
    }
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(suffixes.first());
    QString name = hasOrigin ? origin.completeBaseName() : tr("levels");
    if (forExport && file.count() > 1) // so that one level's map is not offered in place of another's
        name += QString("-%1").arg(m_editor.currentIndex() + 1);
    dialog.selectFile(name + '.' + suffixes.first());
    connect(&dialog, &QFileDialog::filterSelected, this,
            [&](const QString& filter) { dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool FileController::save()
{
    return m_document.path().isEmpty() ? saveAs() : saveTo(m_document.path());
}

bool FileController::saveAs()
{
    const QString path = askForPath(tr("Save levels as"), false);
    return !path.isEmpty() && saveTo(path);
}

bool FileController::saveTo(const QString& path)
{
    const bool isOrigin = QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(m_document.file().path);
    if (isOrigin && !m_document.file().source) {
        ask(tr("A Tiled map is never saved over."),
            tr("It may hold more than a level does. Choose another name."));
        return false;
    }
    if (isOrigin && m_store->differsOnDisk()) {
        const int choice =
            ask(tr("Another program has changed %1.").arg(m_document.title()),
                tr("Saving would overwrite its changes."), {tr("Save &As…"), tr("&Overwrite"), tr("Cancel")});
        if (choice != 1)
            return choice == 0 && saveAs();
    }
    try {
        m_store->save(isOrigin && !m_document.path().isEmpty() ? m_document.path() : path);
    } catch (const InputError& error) {
        return recoverFromFailedSave(path, QString::fromUtf8(error.what()));
    }
    emit saved(path);
    emit notice(tr("Saved %1").arg(m_document.title()));
    return true;
}

bool FileController::recoverFromFailedSave(const QString& path, const QString& cause)
{
    QStringList buttons{tr("Save &As…"), tr("Cancel")};
    const bool offersDirect = DocumentStore::canWriteDirectly(path);
    if (offersDirect)
        buttons.insert(1, tr("&Back Up and Write Directly"));
    const QString advice = tr("The file itself can be written. Writing straight into it is less safe than "
                              "replacing it, so a backup is made first.");
    const int choice = ask(tr("The save failed. Your work is still open."),
                           offersDirect ? cause + "\n\n" + advice : cause, buttons);
    if (choice != 1 || !offersDirect)
        return choice == 0 && saveAs();
    try {
        emit notice(tr("Saved. The old file is kept as %1").arg(m_store->saveDirectly(path)));
    } catch (const InputError& error) {
        ask(tr("The direct write failed too. Your work is still open."), QString::fromUtf8(error.what()));
        return false;
    }
    emit saved(path);
    return true;
}

bool FileController::exportAs()
{
    const QString path = askForPath(tr("Export"), true);
    return !path.isEmpty() && exportTo(path);
}

bool FileController::exportTo(const QString& path)
{
    try {
        const auto index =
            formatForPath(path).holdsSeveral ? std::nullopt : std::optional(m_editor.currentIndex());
        const QStringList warnings = exportLevels(m_document.file(), index, path);
        emit notice((QStringList(tr("Exported %1").arg(QFileInfo(path).fileName())) + warnings).join("; "));
    } catch (const InputError& error) {
        ask(tr("The export failed."), QString::fromUtf8(error.what()));
        return false;
    }
    return true;
}

void FileController::followOutsideChange()
{
    // If it is not dealt with now, it is asked about before the next save.
    if (m_isAsking)
        return;
    if (!m_document.isModified() ||
        ask(tr("Another program has changed %1.").arg(m_document.title()),
            tr("Reloading it discards your unsaved changes."), {tr("&Keep Mine"), tr("&Reload")}, 0) == 1)
        reload();
}

bool FileController::reload()
{
    const int index = m_editor.currentIndex();
    const QPoint cursor = m_editor.workbench().cursor();
    try {
        m_document.open(m_document.path());
    } catch (const InputError& error) {
        emit notice(
            tr("The file has changed, but cannot be reloaded: %1").arg(QString::fromUtf8(error.what())));
        return false;
    }
    m_editor.setCurrentIndex(std::min(index, m_document.count() - 1));
    m_editor.workbench().setCursor(cursor);
    emit notice(tr("Reloaded %1, which another program changed").arg(m_document.title()));
    return true;
}

bool FileController::offerRecovery()
{
    for (const QString& path : RecoveryKeeper::abandonedFiles()) {
        RecoveredWork work;
        try {
            work = parseRecovery(readFile(path, 2 * limits::levelFileBytes), path);
        } catch (const InputError& error) {
            if (ask(tr("Unsaved work was found, but cannot be read."), QString::fromUtf8(error.what()),
                    {tr("&Keep It"), tr("&Delete It")}, 0) == 1)
                QFile::remove(path);
            continue;
        }
        const QString name =
            work.file.path.isEmpty() ? tr("Untitled levels") : QDir::toNativeSeparators(work.file.path);
        const QString time = QLocale().toString(QFileInfo(path).lastModified(), QLocale::ShortFormat);
        const int choice = ask(tr("Loopscope ended with unsaved work. Take it back?"), name + '\n' + time,
                               {tr("&Recover"), tr("&Discard"), tr("&Later")});
        if (choice == 1)
            QFile::remove(path);
        if (choice != 0 || !mayClose())
            continue;
        m_document.load(std::move(work.file), true);
        m_store->setDiskDigest(work.diskDigest);
        if (m_recovery->writeNow())
            QFile::remove(path);
        emit recovered();
        if (!m_document.path().isEmpty())
            m_editor.setCurrentIndex(firstUnsavedLevel(m_document.file()));
        return true;
    }
    return false;
}

void FileController::fillFileMenu(QMenu& menu)
{
    const auto make = [this](const QString& text, const QString& tip, const QKeySequence& key,
                             bool (FileController::*run)()) {
        auto* action = new QAction(text, this);
        action->setShortcut(key);
        action->setToolTip(tip);
        action->setStatusTip(tip);
        connect(action, &QAction::triggered, this, run);
        return action;
    };
    menu.insertAction(menu.actions().value(0), make(tr("&New Levels"), tr("Start a new file of levels."),
                                                    QKeySequence::New, &FileController::newFile));
    menu.addSeparator();
    menu.addActions({make(tr("&Save Levels"), tr("Only what you changed is rewritten."), QKeySequence::Save,
                          &FileController::save),
                     make(tr("Save Levels &As…"), tr("Save under another name, or in another form."),
                          QKeySequence("Ctrl+Shift+S"), &FileController::saveAs),
                     make(tr("Export &Level…"), tr("Write a Tiled map, a picture or a copy."),
                          QKeySequence("Ctrl+Shift+E"), &FileController::exportAs)});
}

} // namespace loopscope
