#pragma once

#include <QObject>
#include <QStringList>

class QMenu;

namespace loopscope {

class MainWindow;

/// Opens any file by its content, from the dialog, the recent list or a drop; and exports the run.
class FileMenu : public QObject {
    Q_OBJECT

public:
    FileMenu(MainWindow& window, QMenu& menu);

    /// A failure is shown in the window.
    void open(const QString& path);
    /// Throws InputError.
    void exportTo(const QString& path) const;

    const QStringList& recent() const { return m_recent; }
    void setRecent(const QStringList& paths);
    void remember(const QString& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void askToOpen();
    void askToFollow();
    void askToExport(const QString& title, const QString& extension);
    QString folder() const;

    MainWindow& m_window;
    QMenu* m_recentMenu;
    QStringList m_recent;
};

} // namespace loopscope
