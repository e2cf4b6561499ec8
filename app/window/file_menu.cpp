#include "app/window/file_menu.h"

#include "app/files/exports.h"
#include "app/files/file_kind.h"
#include "app/graphs/graph_panel.h"
#include "app/window/actions.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "app/window/inspect_page.h"
#include "app/window/main_window.h"
#include "editor/view/file_controller.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QTimer>

namespace loopscope {

FileMenu::FileMenu(MainWindow& window, QMenu& menu)
    : QObject(&window), m_window(window), m_recentMenu(new QMenu(tr("Open &Recent"), &menu))
{
    menu.addAction(makeAction(&window, tr("&Open…"), tr("Open levels, a capture, a recording or a set-up"),
                              QKeySequence::Open, [this] { askToOpen(); }));
    menu.addMenu(m_recentMenu);
    menu.addAction(makeAction(&window, tr("&Follow a Capture…"),
                              tr("Graph a file that a running game is still writing"), {},
                              [this] { askToFollow(); }));
    window.levelFiles().fillFileMenu(menu);
    menu.addSeparator();
    const auto addExport = [&](QMenu& to, const QString& text, const QString& tip, const QString& extension) {
        to.addAction(makeAction(&window, text, tip, {}, [this, text, extension] {
            askToExport(QString(text).remove('&').remove(u'…'), extension);
        }));
    };
    addExport(menu, tr("Save Re&cording…"), tr("Keep the whole run, to replay exactly"), "loopscope");
    QMenu& exports = *menu.addMenu(tr("&Export Run"));
    addExport(exports, tr("&CSV…"), tr("The first lane, a row for each frame"), "csv");
    addExport(exports, tr("Chrome &Trace…"), tr("All lanes, for Perfetto"), "json");
    addExport(exports, tr("&Picture of the Graphs…"), tr("The whole run as a PNG"), "png");
    menu.addSeparator();
    menu.addAction(makeAction(&window, tr("&Quit"), tr("Close Loopscope"), Qt::CTRL | Qt::Key_Q,
                              [&window] { window.close(); }));

    connect(&window.levelFiles(), &FileController::saved, this, &FileMenu::remember);
    window.setAcceptDrops(true);
    window.installEventFilter(this);
    setRecent({});
}

void FileMenu::open(const QString& path)
{
    try {
        const FileKind kind = kindOfFile(path);
        if (kind == FileKind::Experiment)
            m_window.experiments().run(readExperiment(path));
        else if (kind != FileKind::Levels)
            m_window.captures().load(path);
        else if (!m_window.levelFiles().open(path))
            return;
        remember(path);
    } catch (const InputError& error) {
        showProblem(&m_window, QString::fromUtf8(error.what()));
    }
}

void FileMenu::exportTo(const QString& path) const
{
    const Transport& transport = m_window.session().transport();
    exportRun(transport.run(), path, {&transport.costs(), m_window.inspectPage().graphs().shownGraphs()});
}

void FileMenu::setRecent(const QStringList& paths)
{
    constexpr int mostRecent = 10;
    m_recent = paths.mid(0, mostRecent);
    for (QAction* old : m_recentMenu->actions()) {
        m_recentMenu->removeAction(old);
        old->deleteLater(); // it may be the one that was just chosen
    }
    for (const QString& path : m_recent) {
        QAction* action = m_recentMenu->addAction(QFileInfo(path).fileName().replace('&', "&&"), this,
                                                  [this, path] { open(path); });
        action->setStatusTip(path);
        action->setToolTip("<nobr>" + path.toHtmlEscaped() + "</nobr>");
    }
    m_recentMenu->setEnabled(!m_recent.isEmpty());
}

void FileMenu::remember(const QString& path)
{
    QStringList paths = QStringList(QFileInfo(path).absoluteFilePath()) + m_recent;
    paths.removeDuplicates();
    setRecent(paths);
}

QString FileMenu::folder() const
{
    return m_recent.isEmpty() ? QDir::currentPath() : QFileInfo(m_recent.first()).path();
}

void FileMenu::askToOpen()
{
    const QString filters =
        tr("All files (*);;Levels (%1);;Captures (*.csv *.json *.txt *.log);;Recordings (*.loopscope)")
            .arg(FileController::namePatterns().join(' '));
    for (const QString& path : QFileDialog::getOpenFileNames(&m_window, tr("Open"), folder(), filters))
        open(path);
}

void FileMenu::askToFollow()
{
    if (const QString path = QFileDialog::getOpenFileName(&m_window, tr("Follow a Capture"), folder());
        !path.isEmpty())
        m_window.captures().follow(path, {});
}

void FileMenu::askToExport(const QString& title, const QString& extension)
{
    m_window.session().transport().pause(); // writing would stall a frame
    const QString path = askWhereToSave(&m_window, title, folder() + "/run." + extension);
    if (path.isEmpty())
        return;
    try {
        exportTo(path);
        emit m_window.session().transport().notice(tr("Saved %1").arg(path));
    } catch (const InputError& error) {
        showProblem(&m_window, QString::fromUtf8(error.what()));
    }
}

bool FileMenu::eventFilter(QObject* /*watched*/, QEvent* event)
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
