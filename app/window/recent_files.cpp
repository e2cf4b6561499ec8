#include "app/window/recent_files.h"

#include <QDir>
#include <QFileInfo>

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

} // namespace loopscope
