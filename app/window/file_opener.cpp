#include "app/window/file_opener.h"

#include "app/store/input_files.h"
#include "app/store/loader.h"
#include "app/window/actions.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "core/qt/file_io.h"
#include "editor/view/file_controller.h"

#include <QClipboard>
#include <QDir>
#include <QDropEvent>
#include <QFileDialog>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMimeData>
#include <QTimer>

namespace loopscope {

RecentFiles::RecentFiles(QWidget* parent) : QMenu(tr("Open &Recent"), parent)
{
    setToolTipsVisible(true);
    setEnabled(false);
}

void RecentFiles::setPaths(const QStringList& paths)
{
    constexpr int mostRecent = 10;
    m_paths = paths.mid(0, mostRecent);
    for (QAction* old : actions()) {
        removeAction(old);
        old->deleteLater(); // it may be the one that was just chosen
    }
    for (const QString& path : m_paths) {
        QAction* action = addAction(QFileInfo(path).fileName().replace('&', "&&"), this,
                                    [this, path] { emit chosen(path); });
        action->setStatusTip(path);
        action->setToolTip("<nobr>" + path.toHtmlEscaped() + "</nobr>");
    }
    setEnabled(!m_paths.isEmpty());
}

void RecentFiles::remember(const QString& path)
{
    QStringList paths = QStringList(QFileInfo(path).absoluteFilePath()) + m_paths;
    paths.removeDuplicates();
    setPaths(paths);
}

QString RecentFiles::folder() const
{
    return m_paths.isEmpty() ? QDir::currentPath() : QFileInfo(m_paths.first()).path();
}

FileOpener::FileOpener(FileController& levels, CaptureOpener& captures, ExperimentGuide& experiments,
                       InputFiles& inputs, QWidget* window)
    : QObject(window),
      m_levels(levels),
      m_captures(captures),
      m_experiments(experiments),
      m_inputs(inputs),
      m_window(window),
      m_recent(new RecentFiles(window)),
      m_paste(new QAction(tr("&Paste Frame Times"), this))
{
    m_paste->setShortcut(QKeySequence::Paste);
    m_paste->setShortcutContext(Qt::WidgetWithChildrenShortcut); // the editor has a Paste of its own
    m_paste->setToolTip(tr("Open the numbers on the clipboard as a capture"));
    m_paste->setStatusTip(m_paste->toolTip());
    connect(m_paste, &QAction::triggered, this, &FileOpener::paste);
    connect(m_recent, &RecentFiles::chosen, this, [this](const QString& path) { open(path); });
    connect(&levels, &FileController::saved, m_recent, &RecentFiles::remember);
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

void FileOpener::fillMenu(QMenu& menu, QAction* record)
{
    menu.addAction(makeAction(m_window, tr("&Open…"), tr("Open levels, a capture, a recording or a set-up"),
                              QKeySequence::Open, [this] { askToOpen(); }));
    menu.addMenu(m_recent);
    menu.addAction(record);
    menu.addAction(makeAction(m_window, tr("&Follow a Capture…"),
                              tr("Graph a file that a running game is still writing"), {},
                              [this] { askToFollow(); }));
    menu.addAction(makeAction(m_window, tr("Co&mpare with a Capture…"),
                              tr("Overlay a second capture, and see what changed"), {},
                              [this] { askToCompare(); }));
    menu.addAction(m_paste);
}

void FileOpener::askToCompare()
{
    const QString path =
        QFileDialog::getOpenFileName(m_window, tr("Compare with a Capture"), m_recent->folder());
    if (!path.isEmpty())
        open(path, true);
}

void FileOpener::paste()
{
    const QString text = QGuiApplication::clipboard()->text();
    if (std::ranges::none_of(text, [](QChar c) { return c.isDigit(); })) {
        showProblem(m_window, tr("There are no numbers on the clipboard. Copy some frame times first."));
        return;
    }
    if (!m_pasted)
        m_pasted = std::make_unique<QTemporaryDir>();
    ++m_pastes;
    const QString path =
        m_pasted->filePath(m_pastes == 1 ? tr("Pasted frames") : tr("Pasted frames %1").arg(m_pastes));
    try {
        writeAtomically(path, text.toUtf8());
        m_captures.load(path);
    } catch (const InputError& error) {
        showProblem(m_window, QString::fromUtf8(error.what()));
    }
}

void FileOpener::open(const QString& path, bool overlay)
{
    try {
        const FileKind kind = kindOfFile(path, m_expectsLevels);
        if (kind == FileKind::Setup) {
            m_inputs.addSetup(path);
            m_experiments.run(readSetup(path));
        } else if (kind != FileKind::Levels) {
            m_inputs.add(path);
            m_captures.load(path, {}, overlay);
        } else if (!m_levels.open(path)) {
            return;
        }

        m_recent->remember(path);
    } catch (const InputError& error) {
        showProblem(m_window, QString::fromUtf8(error.what()));
    }
}

void FileOpener::askToOpen()
{
    const QString filters = tr("All files (*);;Levels (%1);;Captures (*.csv *.json *.gz *.hml *.txt "
                               "*.log);;Recordings (*.loopscope)")
                                .arg(FileController::namePatterns().join(' '));
    for (const QString& path :
         QFileDialog::getOpenFileNames(m_window, tr("Open"), m_recent->folder(), filters))
        open(path);
}

void FileOpener::askToFollow()
{
    const QString path = QFileDialog::getOpenFileName(m_window, tr("Follow a Capture"), m_recent->folder());
    if (path.isEmpty())
        return;
    m_inputs.add(path);
    m_captures.follow(path, {.namesFlags = false});
}

bool FileOpener::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    for (const QUrl& url : drop->mimeData()->urls()) {
        if (!url.isLocalFile())
            continue;
        drop->acceptProposedAction();
        // Later, so that a question from us does not hold up the program that dragged it.
        if (event->type() == QEvent::Drop)
            QTimer::singleShot(0, this, [this, url] { open(url.toLocalFile()); });
    }
    return true;
}

} // namespace loopscope
