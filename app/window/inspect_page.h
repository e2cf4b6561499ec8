#pragma once

#include <QVariantMap>
#include <QWidget>

#include <memory>
#include <optional>

class QBoxLayout;
class QMenu;
class QSplitter;
class QTabWidget;

namespace loopscope {

class GraphPanel;
class FindingsPanel;
class RunControls;
class RunDiagnosis;
class ScriptPane;
class Session;
class StageView;
struct LaneFinding;
struct Measurements;

/// The Inspect page: settings, the stage over its panels, and the graphs. A capture adds a verdict above
/// them. While no loop runs on it there are no settings and no stage, and the graphs are the capture's own.
class InspectPage : public QWidget {
    Q_OBJECT

public:
    InspectPage(Session& session, const RunControls& controls, QWidget* window);

    StageView& stage() const { return *m_stage; }
    GraphPanel& graphs() const { return *m_graphs; }
    ScriptPane& scripts() const { return *m_scripts; }
    /// The stage, or the graphs where there is none.
    QWidget& mainView() const;
    QAction* splitAction() const { return m_split; }
    QAction* peaksAction() const { return m_peaks; }

    /// The Edit page borrows the stage.
    void takeStageBack();
    void addBanner(QWidget* banner);
    /// Only the banner, the stage and the graphs; and the Frame tab while a frame is gone through by steps.
    void setPresenting(bool presenting);
    void fillViewMenu(QMenu& menu) const;

    QVariantMap saveState() const;
    /// What is missing gets its default.
    void restoreState(const QVariantMap& state);
    /// The same, but the panes keep their sizes.
    void restoreView(const QVariantMap& state);

signals:
    void comparisonRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// How the page was arranged for loops, while it shows a capture alone.
    struct LoopView {
        QByteArray columns;
        QByteArray middle;
        QStringList graphs;
    };

    void addPanels(const RunControls& controls);
    void addVerdict(QWidget* window);
    void arrangeForRun();
    void makeRoomForScript();
    LoopView loopView() const;
    void enterCaptureView();
    void leaveCaptureView();
    void showFinding(const LaneFinding& found);
    void showErrorGraph();
    void connectGraphs();
    void makeStageActions(QWidget* window);
    void applyStageOptions();
    void showPanelsIfWanted();

    Session& m_session;
    StageView* m_stage;
    GraphPanel* m_graphs;
    QWidget* m_settings;
    QBoxLayout* m_stagePlace;
    QTabWidget* m_panels;
    QSplitter* m_columns;
    QSplitter* m_middle;
    RunDiagnosis* m_diagnosis = nullptr;
    FindingsPanel* m_findings = nullptr;
    ScriptPane* m_scripts = nullptr;
    QByteArray m_middleWithoutCode; ///< empty unless the Script tab has taken room from the stage
    bool m_wasShown = false;
    QWidget* m_verdict = nullptr;
    QList<QAction*> m_findingActions;
    std::optional<LoopView> m_loopView;
    QStringList m_captureGraphs;                 ///< those that were turned on for the capture
    std::weak_ptr<const Measurements> m_capture; ///< that the selection belongs to
    QAction* m_split = nullptr;
    QAction* m_peaks = nullptr;
    QAction* m_changesOnly = nullptr;
    QAction* m_showRepaints = nullptr;

    bool m_isPresenting = false;
};

} // namespace loopscope
