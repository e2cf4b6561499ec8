#include "app/window/file_opener.h"

#include "app/store/input_files.h"
#include "app/store/loader.h"
#include "app/window/actions.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "editor/view/file_controller.h"

#include <QDir>
#include <QDropEvent>
#include <QFileDialog>
#include <QFileInfo>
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
      m_recent(new RecentFiles(window))
{
    connect(m_recent, &RecentFiles::chosen, this, &FileOpener::open);
    connect(&levels, &FileController::saved, m_recent, &RecentFiles::remember);
    window->setAcceptDrops(true);
    window->installEventFilter(this);
}

void FileOpener::fillMenu(QMenu& menu)
{
    menu.addAction(makeAction(m_window, tr("&Open…"), tr("Open levels, a capture, a recording or a set-up"),
                              QKeySequence::Open, [this] { askToOpen(); }));
    menu.addMenu(m_recent);
    menu.addAction(makeAction(m_window, tr("&Follow a Capture…"),
                              tr("Graph a file that a running game is still writing"), {},
                              [this] { askToFollow(); }));
}

void FileOpener::open(const QString& path)
{
    try {
        const FileKind kind = kindOfFile(path);
        if (kind == FileKind::Setup) {
            m_inputs.addSetup(path);
            m_experiments.run(readSetup(path));
        } else if (kind != FileKind::Levels) {
            m_inputs.add(path);
            m_captures.load(path);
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
    const QString filters =
        tr("All files (*);;Levels (%1);;Captures (*.csv *.json *.txt *.log);;Recordings (*.loopscope)")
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
