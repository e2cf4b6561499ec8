#pragma once

#include "app/session/session.h"
#include "app/store/input_files.h"
#include "editor/formats/file_document.h"

#include <QMainWindow>

namespace loopscope {

class Autoplay;
class CaptureOpener;
class ExperimentGuide;
class FileController;
class FileOpener;
class HiddenFrames;
class InspectPage;
class LevelChecking;
class LevelEditor;
class LevelLink;
class Pages;
class ProgramRecorder;
class RunControls;
class RunExporter;
class SweepView;
class Theme;

/// Wires the session, the document and their pages together. It starts on the starter levels.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(PacingTime& time = realTime());
    ~MainWindow() override;

    Session& session() { return m_session; }
    FileDocument& document() { return m_document; }
    InputFiles& inputs() { return m_inputs; }
    InspectPage& inspectPage() const { return *m_inspect; }
    LevelEditor& editor() const { return *m_editor; }
    LevelLink& levels() const { return *m_levels; }
    Autoplay& autoplay() const { return *m_autoplay; }
    FileController& levelFiles() const { return *m_levelFiles; }
    CaptureOpener& captures() const { return *m_captures; }
    ProgramRecorder& recorder() const { return *m_recorder; }
    ExperimentGuide& experiments() const { return *m_experiments; }
    FileOpener& files() const { return *m_files; }
    RunExporter& exporter() const { return *m_exporter; }
    Pages& pages() const { return *m_pages; }

    QVariantMap saveSettings();
    /// What is missing gets its default.
    void restoreSettings(const QVariantMap& settings);

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void connectPages();
    void connectPlaying();
    void connectStatus();
    void addMenus();
    void fillFileMenu(QMenu& menu);
    void fillViewMenu(QMenu& menu);
    void addBars();
    void showTitle();
    void setPresenting(bool presenting);

    Session m_session;
    FileDocument m_document;
    InputFiles m_inputs{m_document};
    RunControls* m_controls;
    InspectPage* m_inspect;
    LevelEditor* m_editor;
    LevelLink* m_levels;
    Autoplay* m_autoplay;
    FileController* m_levelFiles;
    LevelChecking* m_checking;
    CaptureOpener* m_captures;
    ProgramRecorder* m_recorder;
    ExperimentGuide* m_experiments;
    FileOpener* m_files;
    RunExporter* m_exporter;
    SweepView* m_sweep;
    Pages* m_pages;
    HiddenFrames* m_hiddenFrames;
    Theme* m_theme;
    QToolBar* m_toolBar = nullptr;
};

} // namespace loopscope
