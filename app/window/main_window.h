#pragma once

#include "app/live/session.h"
#include "editor/document/level_document.h"

#include <QMainWindow>

class QStackedWidget;

namespace loopscope {

class CaptureOpener;
class ExperimentGuide;
class FileController;
class FileMenu;
class InspectPage;
class LevelChecking;
class LevelEditor;
class LevelLink;
class RunControls;
class Theme;

/// Wires the session, the document and their pages together. It starts on the starter levels.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Session& session() { return m_session; }
    LevelDocument& document() { return m_document; }
    InspectPage& inspectPage() const { return *m_inspect; }
    LevelEditor& editor() const { return *m_editor; }
    LevelLink& levels() const { return *m_levels; }
    FileController& levelFiles() const { return *m_levelFiles; }
    CaptureOpener& captures() const { return *m_captures; }
    ExperimentGuide& experiments() const { return *m_experiments; }
    FileMenu& files() const { return *m_files; }

    void setEditing(bool editing);
    bool isEditing() const;

    QVariantMap saveSettings();
    /// What is missing gets its default.
    void restoreSettings(const QVariantMap& settings);

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void connectParts();
    void addMenus();
    void addViewMenu();
    void addHelpMenu();
    void addBars();
    void setPresenting(bool presenting);
    void updateHidden();

    Session m_session;
    LevelDocument m_document;
    RunControls* m_controls;
    InspectPage* m_inspect;
    LevelEditor* m_editor;
    LevelLink* m_levels;
    FileController* m_levelFiles;
    LevelChecking* m_checking;
    CaptureOpener* m_captures;
    ExperimentGuide* m_experiments;
    QStackedWidget* m_pages;
    FileMenu* m_files = nullptr;
    Theme* m_theme = nullptr;
    QToolBar* m_toolBar = nullptr;
    QAction* m_showInspect = nullptr;
    QAction* m_showEdit = nullptr;
    QVariantMap m_firstSettings;
    bool m_hasPainted = false;
    bool m_isHidden = true;
};

} // namespace loopscope
