#pragma once

#include <QMenu>

namespace loopscope {

/// The Open Recent menu.
class RecentFiles : public QMenu {
    Q_OBJECT

public:
    explicit RecentFiles(QWidget* parent);

    /// The latest first.
    const QStringList& paths() const { return m_paths; }
    void setPaths(const QStringList& paths);
    void remember(const QString& path);
    /// Where a file dialog should start.
    QString folder() const;

signals:
    void chosen(const QString& path);

private:
    QStringList m_paths;
};

} // namespace loopscope
