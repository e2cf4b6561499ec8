#include "editor/view/file_controller.h"

#include "core/limits.h"
#include "core/qt/control_key.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "editor/formats/file_document.h"
#include "editor/formats/level_export.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/level_import.h"
#include "editor/formats/recovery.h"
#include "editor/formats/rules_file.h"
#include "editor/formats/tiled/tile_map.h"
#include "editor/tools/workbench.h"
#include "editor/view/file_tabs.h"
#include "editor/view/found_dialog.h"
#include "editor/view/level_dialogs.h"
#include "editor/view/level_editor.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QLocale>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QUndoStack>

namespace loopscope {
namespace {

bool hasUnnamedTiles(const LevelFile& file)
{
    return file.map && !file.map->gids.rows.empty();
}

/// False if the user cancels.
bool settleTileMeanings(QWidget* window, LevelFile& file)
{
    if (hasUnnamedTiles(file)) {
        ImportedMap map = *file.map;
        if (!askForTileMeanings(window, map))
            return false;
        keepTilePictures(file, map);
    }
    file.map.reset();
    return true;
}

/// The first level that is not as the file on disk has it.
int firstUnsavedLevel(const LevelFile& work)
{
    if (work.path.isEmpty())
        return 0;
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

FileController::FileController(LevelEditor& editor, FileDocument& document)
    : QObject(&editor),
      m_editor(editor),
      m_document(document),
      m_recovery(new RecoveryKeeper(document, this)),
      m_tabs(new FileTabs(editor, document, *m_recovery, this))
{
    connect(&document, &FileDocument::changedOnDisk, this, &FileController::followChange);
    connect(&document, &FileDocument::missingChanged, this, &FileController::reportMissing);
    connect(&document, &FileDocument::surroundingTextTaken, this, [this] {
        emit notice(
            tr("Another program changed %1, but none of its levels. Its changes and yours are both kept")
                .arg(m_document.title()));
    });
    connect(m_recovery, &RecoveryKeeper::failed, this, &FileController::notice);
    connect(&editor, &LevelEditor::importRequested, this, &FileController::importLevels);
    connect(&editor, &LevelEditor::findsRequested, this, &FileController::showFinds);
    connect(m_tabs, &FileTabs::closeRequested, this, &FileController::closeFile);
}

bool FileController::mayClose()
{
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (!m_tabs->isModified(index))
            continue;
        m_tabs->show(index);
        if (!mayCloseCurrent())
            return false;
    }
    return true;
}

bool FileController::closeFile()
{
    if (!mayCloseCurrent())
        return false;
    m_tabs->closeCurrent();
    return true;
}

QStringList FileController::filesInUse() const
{
    return m_otherInputs() + m_tabs->parkedFiles();
}

void FileController::showFinds()
{
    try {
        LevelFile file = m_document.file();
        file.rules = file.rulesThatFindAll();
        const auto finds = file.source ? LevelFile::findsIn(file.bytes(), file.path, file.rules.overrules)
                                       : std::vector<Find>();
        const Overrules changes = askAboutFinds(m_editor.window(), finds);
        // Edits to a level that is about to be hidden must not be saved unseen.
        const bool hasEdits = m_document.isModified() && m_document.undoStack()->count() > 0;
        if (changes.empty() ||
            (hasEdits && (ask(tr("Save your changes first?"), tr("The file is about to be read again."),
                              {tr("&Save"), tr("Cancel")}) != 0 ||
                          !save())))
            return;
        m_document.overrule(changes);
    } catch (const InputError& error) {
        tell(tr("The levels stay as they were."), QString::fromUtf8(error.what()));
    }
}

bool FileController::mayCloseCurrent()
{
    if (!m_document.isModified())
        return true;
    const QStringList buttons{tr("&Save"), tr("&Discard"), tr("Cancel")};
    const int choice =
        m_document.isFileMissing()
            ? ask(tr("Save %1 again?").arg(QFileInfo(m_document.path()).fileName()),
                  tr("It has been deleted or renamed, so these levels may be the only copy."), buttons)
            : ask(tr("Save the changes to %1?").arg(m_document.title()), tr("Otherwise they are lost."),
                  buttons);
    return choice == 0 ? save() : choice == 1;
}

bool FileController::newFile()
{
    return open(FileDocument::blankFile());
}

std::optional<LevelFile> FileController::readAsking(const QString& path)
{
    const QByteArray bytes = readFile(path, limits::levelFileBytes);
    std::optional<FileRules> rules;
    try {
        rules = readRulesBeside(path);
    } catch (const InputError& error) {
        LevelFile file = LevelFile::fromBytes(bytes, path);
        tell(tr("The rules cannot be read, so the levels open without them."),
             QString::fromUtf8(error.what()));
        return file;
    }
    try {
        return LevelFile::withRulesBeside(bytes, path);
    } catch (const InputError&) {
        const auto finds = LevelFile::findsIn(bytes, path, rules.value_or(FileRules()).overrules);
        if (std::ranges::all_of(finds, &QString::isEmpty, &Find::key))
            throw;
        if (ask(tr("No levels were found in %1.").arg(QFileInfo(path).fileName()),
                tr("Some parts of it were passed over. You can take any of them for a level."),
                {tr("&Show Them…"), tr("Cancel")}) != 0)
            return std::nullopt;
        const Overrules chosen = askAboutFinds(m_editor.window(), finds);
        return chosen.empty() ? std::nullopt
                              : std::optional(LevelFile::withOverrules(bytes, path, rules, chosen));
    }
}

bool FileController::open(const QString& path)
{
    if (const int index = m_tabs->indexOf(path); index >= 0) {
        m_tabs->show(index);
        return true;
    }
    std::optional<LevelFile> file;
    try {
        file = readAsking(path);
    } catch (const InputError& error) {
        tell(tr("The file cannot be opened."), QString::fromUtf8(error.what()));
    }
    return file && take(std::move(*file));
}

bool FileController::open(LevelFile file)
{
    return take(std::move(file));
}

bool FileController::take(LevelFile file)
{
    const bool needsMeanings = hasUnnamedTiles(file);
    if (!settleTileMeanings(m_editor.window(), file))
        return false;
    QStringList warnings = file.warnings;
    const auto passedOver = file.source ? std::ranges::count(file.source->finds, false, &Find::isTaken) : 0;
    if (passedOver > 0)
        warnings << tr("Levels found in %3: %1. Passed over: %2. Level > Found in This File says why")
                        .arg(file.count())
                        .arg(passedOver)
                        .arg(QFileInfo(file.path).fileName());
    m_tabs->makeRoom();
    m_document.load(std::move(file), needsMeanings);
    if (!warnings.isEmpty())
        emit notice(warnings.join("; "));
    return true;
}

bool FileController::importLevels()
{
    if (const QString reason = m_document.whyListIsFixed(); !reason.isEmpty()) {
        tell(tr("Levels cannot be added to this file."), reason);
        return false;
    }
    const QString path = askWhatToImport(m_editor.window(), m_document.file(), namePatterns());
    return !path.isEmpty() && importFrom(path);
}

bool FileController::importFrom(const QString& path)
{
    LevelFile file;
    try {
        file = LevelFile::open(path);
        if (m_document.count() + file.count() > limits::levelsPerFile)
            throw fileError(
                path, tr("with its levels, this file would have more than %L1").arg(limits::levelsPerFile));
    } catch (const InputError& error) {
        tell(tr("The file cannot be imported."), QString::fromUtf8(error.what()));
        return false;
    }
    if (!settleTileMeanings(m_editor.window(), file))
        return false;
    if (const QString reason = m_document.whyListIsFixed(); !reason.isEmpty()) {
        tell(tr("Levels cannot be added to this file."), reason);
        return false;
    }
    emit imported(file.filesRead());
    QStringList warnings;
    try {
        warnings = importLevelsInto(m_document, m_editor.currentIndex(), file);
    } catch (const InputError& error) {
        tell(tr("The file cannot be imported."), QString::fromUtf8(error.what()));
        return false;
    }
    const QString name = QFileInfo(path).fileName();
    const QString done = file.count() == 1 ? tr("Imported 1 level from %1").arg(name)
                                           : tr("Imported %1 levels from %2").arg(file.count()).arg(name);
    emit notice((QStringList(done) + warnings).join("; "));
    return true;
}

QStringList FileController::namePatterns()
{
    QStringList patterns;
    for (const LevelFormat& format : levelFormats()) {
        for (const QString& suffix :
             format.recognises != nullptr || format.findLevels != nullptr ? format.suffixes : QStringList())
            patterns << "*." + suffix;
    }
    return patterns;
}

bool FileController::save()
{
    return m_document.path().isEmpty() ? saveAs() : saveTo(m_document.path());
}

bool FileController::saveAs()
{
    const QString path = askWhereToSaveLevels(m_editor.window(), m_document.file());
    return !path.isEmpty() && saveTo(path);
}

bool FileController::saveTo(const QString& path)
{
    const bool isOrigin = QFileInfo::exists(path) && isSameFile(path, m_document.file().path);
    if (isOrigin && !m_document.file().source) {
        tell(tr("A Tiled map is never saved over."),
             tr("It may hold more than a level does. Choose another name."));
        return false;
    }
    if (isOrigin && !m_document.takeSurroundingText() && m_document.differsOnDisk()) {
        const int choice =
            ask(tr("Another program has changed %1.").arg(m_document.title()),
                tr("Saving would overwrite its changes."), {tr("Save &As…"), tr("&Overwrite"), tr("Cancel")});
        if (choice != 1)
            return choice == 0 && saveAs();
    }
    const QString target = isOrigin && !m_document.path().isEmpty() ? m_document.path() : path;
    try {
        refuseToOverwrite(target, target == m_document.path() ? QStringList()
                                                              : m_document.file().filesRead() + filesInUse());
    } catch (const InputError& error) {
        tell(tr("The levels cannot be saved there."), QString::fromUtf8(error.what()));
        return false;
    }
    try {
        reportSave(path, m_document.save(target));
    } catch (const InputError& error) {
        return recoverFromFailedSave(target, QString::fromUtf8(error.what()));
    }
    return true;
}

void FileController::reportSave(const QString& path, const QStringList& warnings)
{
    emit saved(path);
    emit notice((QStringList(tr("Saved %1").arg(m_document.title())) + warnings).join("; "));
}

bool FileController::recoverFromFailedSave(const QString& path, const QString& cause)
{
    QStringList buttons{tr("Save &As…"), tr("Cancel")};
    const bool offersDirect = FileDocument::canWriteDirectly(path);
    if (offersDirect)
        buttons.insert(1, tr("&Back Up and Write Directly"));
    const QString advice = tr("The file itself can be written. Writing straight into it is less safe than "
                              "replacing it, so a backup is made first.");
    const int choice = ask(tr("The save failed. Your work is still open."),
                           offersDirect ? cause + "\n\n" + advice : cause, buttons);
    if (choice != 1 || !offersDirect)
        return choice == 0 && saveAs();
    try {
        reportSave(path, m_document.save(path, WriteMethod::InPlace));
    } catch (const InputError& error) {
        tell(tr("The direct write failed too. Your work is still open."), QString::fromUtf8(error.what()));
        return false;
    }
    return true;
}

bool FileController::exportAs()
{
    const QString path = askWhereToExport(m_editor.window(), m_document.file(), m_editor.currentIndex());
    return !path.isEmpty() && exportTo(path);
}

bool FileController::exportTo(const QString& path)
{
    try {
        const auto index =
            formatForPath(path).holdsSeveral ? std::nullopt : std::optional(m_editor.currentIndex());
        const QStringList warnings = exportLevels(m_document.file(), index, path, filesInUse());
        emit notice((QStringList(tr("Exported %1").arg(QFileInfo(path).fileName())) + warnings).join("; "));
    } catch (const InputError& error) {
        tell(tr("The export failed."), QString::fromUtf8(error.what()));
        return false;
    }
    return true;
}

bool FileController::offerRecovery()
{
    bool hasRecovered = false;
    for (const QString& path : RecoveryKeeper::abandonedFiles()) {
        std::optional<RecoveredWork> work = askToRecover(path);
        if (!work)
            continue;
        const int same = m_tabs->indexOf(work->file.path);
        if (same >= 0 && !m_tabs->isModified(same))
            m_tabs->show(same);
        else
            m_tabs->makeRoom();
        m_document.recover(std::move(work->file), work->diskDigest);
        if (m_recovery->writeNow())
            QFile::remove(path);
        emit recovered();
        m_editor.setCurrentIndex(firstUnsavedLevel(m_document.file()));
        hasRecovered = true;
    }
    return hasRecovered;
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
                          QKeySequence("Ctrl+Shift+E"), &FileController::exportAs),
                     make(tr("&Close Levels"), tr("Close the file of levels that is in front."),
                          QKeySequence("Ctrl+W"), &FileController::closeFile),
                     make(tr("Ne&xt File of Levels"), tr("Bring the next tab to the front."),
                          QKeySequence(controlKey | Qt::Key_Tab), &FileController::showNextFile)});
}

void FileController::followChange()
{
    // If it is not dealt with now, it is asked about before the next save.
    if (m_isAsking)
        return;
    try {
        const FileDocument::Outside outside = m_document.readOutside();
        const bool hasWork = m_document.isModified();
        bool reloads = !hasWork;
        if (hasWork && !outside.merge.conflicts.empty()) {
            const QScopedValueRollback guard(m_isAsking, true);
            reloads = askAboutConflicts(m_editor.window(), m_document.title(), outside.merge.conflicts,
                                        m_editor.workbench().legend());
        }
        const QPoint cursor = m_editor.workbench().cursor();
        m_document.takeOutside(outside,
                               reloads ? static_cast<const LevelSet&>(outside.file) : outside.merge.merged,
                               reloads ? tr("Reload") : tr("Take outside changes"), m_editor.currentIndex());
        m_editor.workbench().setCursor(cursor);
        emit notice((reloads ? tr("Reloaded %1, which another program changed")
                             : tr("Another program changed %1. Its changes have been joined with yours"))
                        .arg(m_document.title()));
    } catch (const InputError& error) {
        emit notice(
            tr("The file has changed, but cannot be reloaded: %1").arg(QString::fromUtf8(error.what())));
    }
}

bool FileController::showNextFile()
{
    m_tabs->show((m_tabs->current() + 1) % m_tabs->count());
    return true;
}

void FileController::reportMissing(bool isMissing)
{
    const QString text =
        isMissing ? tr("%1 has been deleted or renamed. Its levels are still open; save them to keep them")
                  : tr("%1 is on disk again");
    emit notice(text.arg(QFileInfo(m_document.path()).fileName()));
}

std::optional<RecoveredWork> FileController::askToRecover(const QString& path)
{
    RecoveredWork work;
    try {
        work = parseRecovery(readFile(path, 2 * limits::levelFileBytes), path);
    } catch (const InputError& error) {
        if (ask(tr("Unsaved work was found, but cannot be read."), QString::fromUtf8(error.what()),
                {tr("&Keep It"), tr("&Delete It")}, 0) == 1)
            QFile::remove(path);
        return std::nullopt;
    }
    const QString name =
        work.file.path.isEmpty() ? tr("Untitled levels") : QDir::toNativeSeparators(work.file.path);
    const QString time = QLocale().toString(QFileInfo(path).lastModified(), QLocale::ShortFormat);
    enum Choice { Recover, Discard };
    const int choice = ask(tr("Loopscope ended with unsaved work. Take it back?"), name + '\n' + time,
                           {tr("&Recover"), tr("&Discard"), tr("&Later")});
    if (choice == Discard)
        QFile::remove(path);
    return choice == Recover ? std::optional(std::move(work)) : std::nullopt;
}

int FileController::ask(const QString& text, const QString& detail, const QStringList& buttons, int escape)
{
    const QScopedValueRollback guard(m_isAsking, true);
    QMessageBox box(QMessageBox::Warning, tr("Loopscope"), text + "\n\n" + detail, QMessageBox::NoButton,
                    m_editor.window());
    box.setTextFormat(Qt::PlainText);
    QList<QPushButton*> added;
    for (const QString& button : buttons)
        added << box.addButton(button, QMessageBox::ActionRole);
    box.setDefaultButton(added.first());
    box.setEscapeButton(added.value(escape, added.last()));
    box.exec();
    const qsizetype chosen = added.indexOf(box.clickedButton());
    return static_cast<int>(chosen < 0 ? added.indexOf(box.escapeButton()) : chosen);
}

} // namespace loopscope
