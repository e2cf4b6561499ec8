#pragma once

#include <QMenu>
#include <QObject>
#include <QTemporaryDir>

#include <memory>

class QMenu;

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

class CaptureOpener;
class ExperimentGuide;
class FileController;
class InputFiles;
class RecentFiles;

/// Opens any file by its content: from the dialog, the recent list, or a drop on the window.
class FileOpener : public QObject {
    Q_OBJECT

public:
    FileOpener(FileController& levels, CaptureOpener& captures, ExperimentGuide& experiments,
               InputFiles& inputs, QWidget* window);

    void fillMenu(QMenu& menu, QAction* record);
    void askToOpen();
    RecentFiles& recent() const { return *m_recent; }

    /// While editing, a grid of whole numbers is opened as a level and not as a capture.
    void setExpectsLevels(bool expects) { m_expectsLevels = expects; }
    /// A failure is shown in the window. For a capture, `overlay` is the answer to propose.
    void open(const QString& path, bool overlay = false);
    void askToCompare();
    /// Opens the numbers on the clipboard as a capture.
    QAction* pasteAction() const { return m_paste; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void askToFollow();
    void paste();

    FileController& m_levels;
    CaptureOpener& m_captures;
    ExperimentGuide& m_experiments;
    InputFiles& m_inputs;
    QWidget* m_window;
    bool m_expectsLevels = false;
    RecentFiles* m_recent;
    QAction* m_paste;
    std::unique_ptr<QTemporaryDir> m_pasted; ///< so that the dialog can read the numbers again
    int m_pastes = 0;
};

} // namespace loopscope
