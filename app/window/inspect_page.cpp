#include "app/window/inspect_page.h"

#include "app/graphs/graph_panel.h"
#include "app/graphs/graph_stack.h"
#include "app/graphs/run_graphs.h"
#include "app/panels/comparison_table.h"
#include "app/panels/findings_panel.h"
#include "app/panels/frame_inspector.h"
#include "app/panels/lane_table.h"
#include "app/panels/script_pane.h"
#include "app/panels/settings_panel.h"
#include "app/panels/statistics_panel.h"
#include "app/panels/verdict_bar.h"
#include "app/session/run_diagnosis.h"
#include "app/session/session.h"
#include "app/stage/stage_view.h"
#include "app/window/actions.h"
#include "app/window/run_controls.h"
#include "editor/view/pane_sizes.h"

#include <QBoxLayout>
#include <QMenu>
#include <QScreen>
#include <QSplitter>
#include <QTabWidget>

namespace loopscope {
namespace {

enum InspectTab { FindingsTab, LanesTab, FrameTab, StatisticsTab, CompareTab, ScriptTab };

QStringList channelsAmong(const QStringList& graphs)
{
    return graphs.filter(
        QString::fromUtf8(seriesName::channelPrefix.data(), std::ssize(seriesName::channelPrefix)));
}

} // namespace

InspectPage::InspectPage(Session& session, const RunControls& controls, QWidget* window)
    : m_session(session),
      m_stage(new StageView(session)),
      m_graphs(new GraphPanel),
      m_settings(new SettingsPanel(session)),
      m_stagePlace(new QVBoxLayout(new QWidget)),
      m_panels(new QTabWidget),
      m_columns(new QSplitter),
      m_middle(new QSplitter(Qt::Vertical))
{
    m_stagePlace->setContentsMargins({});
    takeStageBack();
    m_middle->addWidget(m_stagePlace->parentWidget());
    m_middle->addWidget(m_panels);
    m_middle->setStretchFactor(0, 1);
    m_middle->setCollapsible(0, false);
    m_columns->addWidget(m_settings);
    m_columns->addWidget(m_middle);
    m_columns->addWidget(m_graphs);
    m_columns->setStretchFactor(1, 1);
    m_columns->setStretchFactor(2, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_columns, 1);

    // The graphs point into the run, so they must be the first to hear of a new one.
    connectGraphs();
    m_diagnosis = new RunDiagnosis(session, this);
    addPanels(controls);
    addVerdict(window);
    makeStageActions(window);
    restoreState({});
}

void InspectPage::addPanels(const RunControls& controls)
{
    m_findings = new FindingsPanel(m_session, *m_diagnosis);
    m_panels->setDocumentMode(true);
    m_panels->setAccessibleName(tr("Panels"));
    m_panels->addTab(m_findings, tr("Findings"));
    m_panels->addTab(new LaneTable(m_session), tr("Lanes"));
    m_panels->addTab(
        new FrameInspector(m_session, controls.previousStep(), controls.nextStep(), controls.travelActions()),
        tr("Frame"));
    m_panels->addTab(new RangeStatistics(m_session, *m_graphs), tr("Statistics"));
    m_panels->addTab(new ComparisonTable(*m_diagnosis), tr("Compare"));
    m_scripts = new ScriptPane(m_session);
    m_panels->addTab(m_scripts, tr("Script"));
    connect(m_scripts, &ScriptPane::wanted, this, [this] {
        m_panels->setCurrentIndex(ScriptTab);
        makeRoomForScript();
    });
    connect(m_panels, &QTabWidget::currentChanged, this, &InspectPage::makeRoomForScript);
    m_scripts->setFocusProxy(m_stage);
    connect(&m_session, &Session::scriptFailed, this, [this](const InputError& error) {
        if (!m_scripts->isVisible())
            m_session.announce(QString::fromUtf8(error.what()));
    });
    connect(m_diagnosis, &RunDiagnosis::changed, this, [this] {
        const std::size_t count = m_diagnosis->result().findings.size();
        const QString title = count > 0 ? tr("Findings (%1)").arg(count) : tr("Findings");
        if (m_panels->tabText(FindingsTab) != title)
            m_panels->setTabText(FindingsTab, title);
    });
    connect(m_findings, &FindingsPanel::showRequested, this, &InspectPage::showFinding);
    // The panel that answers what the user just did comes to the front.
    connect(m_findings, &FindingsPanel::laneRequested, this, [this](const LaneChoice& lane) {
        m_session.addLane(lane);
        showErrorGraph();
        m_panels->setCurrentIndex(LanesTab);
    });
    for (const QAction* step : {controls.previousStep(), controls.nextStep()})
        connect(step, &QAction::triggered, this, [this] { m_panels->setCurrentIndex(FrameTab); });
    connect(&m_session.transport(), &Transport::stateChanged, this, &InspectPage::showPanelsIfWanted);
    connect(m_graphs, &GraphPanel::cursorRequested, this, [this] {
        if (!m_loopView && m_panels->currentIndex() != ScriptTab)
            m_panels->setCurrentIndex(m_graphs->selection() ? StatisticsTab : FrameTab);
    });
    connect(m_graphs, &GraphPanel::selectionChanged, this, [this] {
        m_diagnosis->setRange(m_graphs->selection());
        if (m_graphs->selection() && !m_loopView)
            m_panels->setCurrentIndex(StatisticsTab);
    });
    connect(&m_session, &Session::started, this, [this] {
        const bool isCapture = m_session.scenario().frames.runsAtOnce();
        if (m_panels->currentIndex() != ScriptTab || !m_scripts->desk().lane())
            m_panels->setCurrentIndex(m_session.run().laneCount() > 1 && !isCapture ? LanesTab : FindingsTab);
    });
}

/// Code needs more lines than the other tabs, and gives the stage its room back afterwards.
void InspectPage::makeRoomForScript()
{
    const bool showsCode = m_panels->currentIndex() == ScriptTab && m_scripts->desk().current() != nullptr;
    if (showsCode && m_middleWithoutCode.isEmpty()) {
        m_middleWithoutCode = m_middle->saveState();
        const int whole = m_middle->height();
        const int code = std::max(m_middle->sizes().last(), whole * 3 / 5);
        m_middle->setSizes({whole - code, code});
    } else if (!showsCode && !m_middleWithoutCode.isEmpty()) {
        m_middle->restoreState(std::exchange(m_middleWithoutCode, {}));
    }
}

void InspectPage::showEvent(QShowEvent* /*event*/)
{
    // A script that was opened before the window was shown got its room out of the wrong height.
    if (!std::exchange(m_wasShown, true) && !m_middleWithoutCode.isEmpty()) {
        m_middle->restoreState(std::exchange(m_middleWithoutCode, {}));
        makeRoomForScript();
    }
}

void InspectPage::addVerdict(QWidget* window)
{
    auto* verdict = new VerdictBar(m_session, *m_diagnosis, m_graphs->channelsAction());
    m_verdict = verdict;
    addBanner(verdict);
    connect(verdict, &VerdictBar::comparisonRequested, this, &InspectPage::comparisonRequested);
    const auto stepping = [this](int by) {
        return [this, by] {
            m_panels->setCurrentIndex(FindingsTab);
            if (isVisible())
                m_findings->step(by);
        };
    };
    m_findingActions = {makeAction(window, tr("&Next Finding"), tr("Show the next finding on the graphs"),
                                   Qt::Key_F3, stepping(1)),
                        makeAction(window, tr("&Previous Finding"),
                                   tr("Show the previous finding on the graphs"), Qt::SHIFT | Qt::Key_F3,
                                   stepping(-1))};
    // A followed capture shows what it has only as its frames come.
    connect(m_diagnosis, &RunDiagnosis::changed, this, &InspectPage::arrangeForRun);
    arrangeForRun();
}

QWidget& InspectPage::mainView() const
{
    return m_loopView ? static_cast<QWidget&>(*m_graphs) : *m_stage;
}

void InspectPage::arrangeForRun()
{
    const Scenario scenario = m_session.running();
    if (!scenario.hasLoop() && !m_loopView)
        enterCaptureView();
    else if (scenario.hasLoop() && m_loopView)
        leaveCaptureView();
    m_verdict->setVisible(m_loopView || scenario.frames.measured);

    const bool compares = std::ranges::any_of(
        scenario.lanes, [](const LaneChoice& lane) { return lane.ownFrames && lane.ownFrames->hasEnd(); });
    if (compares != m_panels->isTabVisible(CompareTab)) {
        m_panels->setTabVisible(CompareTab, compares);
        m_panels->setCurrentIndex(compares && m_loopView ? CompareTab : FindingsTab);
    }

    QStringList graphs = m_graphs->shownGraphs();
    if (const QStringList usual =
            m_loopView ? graphsOfCaptures(m_session.run()) : graphsOfLog(m_session.run(), 2);
        usual != m_captureGraphs) {
        graphs.removeIf([this](const QString& key) { return m_captureGraphs.contains(key); });
        graphs = usual + (m_loopView ? channelsAmong(graphs) : graphs);
        m_captureGraphs = usual;
    }
    for (const Graph& graph : m_graphs->stack().graphs()) {
        if (!m_graphs->stack().source().offers(graph.kind()))
            graphs.removeAll(graph.kind().key);
    }
    if (graphs != m_graphs->shownGraphs())
        m_graphs->setShownGraphs(graphs);
}

InspectPage::LoopView InspectPage::loopView() const
{
    return {m_columns->saveState(),
            m_middleWithoutCode.isEmpty() ? m_middle->saveState() : m_middleWithoutCode,
            m_graphs->shownGraphs()};
}

void InspectPage::enterCaptureView()
{
    m_loopView = loopView();
    m_settings->hide();
    m_stagePlace->parentWidget()->hide();
    for (const InspectTab tab : {LanesTab, FrameTab, ScriptTab})
        m_panels->setTabVisible(tab, false);
    m_panels->setCurrentIndex(FindingsTab);
    const int side = fontMetrics().height() * 27;
    m_columns->setStretchFactor(1, 0);
    m_columns->setSizes({0, side, std::max(width() - side, side)});
    m_graphs->setFocus();
}

void InspectPage::leaveCaptureView()
{
    const LoopView view = *std::exchange(m_loopView, {});
    m_settings->setVisible(!m_isPresenting);
    m_stagePlace->parentWidget()->show();
    for (const InspectTab tab : {LanesTab, FrameTab, ScriptTab})
        m_panels->setTabVisible(tab, true);
    m_columns->setStretchFactor(1, 1);
    m_columns->restoreState(view.columns);
    m_middle->restoreState(view.middle);
    m_graphs->setShownGraphs(view.graphs + channelsAmong(m_graphs->shownGraphs()));
    if (isVisible())
        m_stage->setFocus();
}

void InspectPage::showFinding(const LaneFinding& found)
{
    Nanoseconds to = found.to;
    if (found.finding.period)
        to = std::min(to, found.from + fromSeconds(4.2 * *found.finding.period));
    if (found.isJudder()) {
        if (m_session.run().trace(found.lane).has(seriesName::animationError))
            showErrorGraph();
        // Near enough to see its pattern.
        to = std::min<Nanoseconds>(to, found.from + std::chrono::seconds(2));
    }
    if (const Timeline timeline = m_session.run().timeline(); !timeline.empty())
        m_session.transport().goTo(timeline[timeline.nearest(found.from + Nanoseconds(1))].end);
    const Nanoseconds margin = std::max<Nanoseconds>((to - found.from) / 10, std::chrono::milliseconds(250));
    m_graphs->showRange(found.from - margin, to + margin);
}

void InspectPage::showErrorGraph()
{
    m_graphs->setShownGraphs(m_graphs->shownGraphs() << "error");
    m_graphs->scrollToGraph("error");
}

void InspectPage::connectGraphs()
{
    Transport* transport = &m_session.transport();
    const auto redraw = [this, transport] {
        m_graphs->setData(graphDataOf(transport->run(), transport->laneNames()));
    };
    connect(transport, &Transport::runChanged, this, redraw);
    connect(transport, &Transport::moved, this, [this, transport] {
        if (!transport->isInPast())
            m_graphs->framesAdded();
        m_graphs->setCursorMoment(transport->isInPast() ? std::optional(transport->shown().moment())
                                                        : std::nullopt);
    });
    connect(transport, &Transport::laneNamesChanged, this, redraw);
    connect(&m_session, &Session::started, this, [this] {
        // Adding a loop to a capture starts a run, but on the same frames.
        const auto capture = m_session.scenario().frames.measured;
        if (std::exchange(m_capture, capture).lock() != capture || !capture)
            m_graphs->setSelection({});
        if (m_session.scenario().frames.runsAtOnce())
            m_graphs->fitAll();
        else
            m_graphs->followLive();
    });
    connect(m_graphs, &GraphPanel::cursorRequested, transport, &Transport::goTo);
    connect(m_graphs, &GraphPanel::liveRequested, transport, &Transport::goLive);
    connect(m_graphs, &GraphPanel::laneVisibilityChanged, this, &InspectPage::applyStageOptions);
    redraw();
}

void InspectPage::makeStageActions(QWidget* window)
{
    const auto apply = [this](bool) { applyStageOptions(); };
    m_split = makeToggle(window, tr("&Split the Stage"),
                         tr("A pane for each lane, in place of ghosts in one level"), false, apply);
    m_peaks = makeToggle(window, tr("Mark Jump &Heights"),
                         tr("A line at the highest that each player has been"), false, apply);
    m_changesOnly = makeToggle(window, tr("Redraw &Changed Regions Only"),
                               tr("Repaint only the parts of the stage that changed"), false,
                               [this](bool on) { m_stage->setRedrawsChangesOnly(on); });
    m_changesOnly->setChecked(true);
    m_showRepaints = makeToggle(window, tr("Show &Repaints"),
                                tr("Outline what the stage repaints, and what each way costs"), false,
                                [this](bool on) { m_stage->setShowsRepaints(on); });
}

void InspectPage::applyStageOptions()
{
    StageOptions options = m_stage->options();
    options.split = m_split->isChecked();
    options.showsPeaks = m_peaks->isChecked();
    for (int lane = 0; lane < limits::lanes; ++lane)
        options.hiddenLanes[lane] = lane < m_session.run().laneCount() && !m_graphs->isLaneShown(lane);
    m_stage->setOptions(options);
}

void InspectPage::takeStageBack()
{
    m_stagePlace->addWidget(m_stage);
    m_stage->show();
}

void InspectPage::addBanner(QWidget* banner)
{
    static_cast<QBoxLayout*>(layout())->insertWidget(0, banner);
}

void InspectPage::setPresenting(bool presenting)
{
    m_settings->setVisible(!presenting && !m_loopView);
    m_isPresenting = presenting;
    showPanelsIfWanted();
    QFont large;
    if (presenting)
        large.setPixelSize(std::max(screen()->size().height() / 42, QFontInfo(QFont()).pixelSize()));
    setFont(large);
}

void InspectPage::showPanelsIfWanted()
{
    const bool isSubStepping = m_session.transport().stepsRun().has_value();
    if (isSubStepping && m_isPresenting)
        m_panels->setCurrentIndex(FrameTab);
    m_panels->setVisible(!m_isPresenting || isSubStepping);
}

void InspectPage::fillViewMenu(QMenu& menu) const
{
    menu.addActions(m_findingActions);
    m_graphs->addActionsTo(menu.addMenu(tr("&Graphs")));
    menu.addMenu(tr("&Stage"))->addActions({m_split, m_peaks, m_changesOnly, m_showRepaints});
}

QVariantMap InspectPage::saveState() const
{
    // The next start has a loop, so what is kept is the arrangement for loops.
    const LoopView view = m_loopView.value_or(loopView());
    QVariantMap graphs = m_graphs->saveState();
    graphs["graphs"] = view.graphs;
    return {{"columns", view.columns},
            {"middle", view.middle},
            {"graphs", graphs},
            {"split", m_split->isChecked()},
            {"peaks", m_peaks->isChecked()},
            {"changesOnly", m_changesOnly->isChecked()}};
}

void InspectPage::restoreState(const QVariantMap& state)
{
    if (m_loopView)
        leaveCaptureView();
    // The stage and the graphs share what the settings and the panels leave.
    if (!restorePaneSizes(*m_columns, state["columns"].toByteArray()))
        m_columns->setSizes({m_settings->sizeHint().width(), 560, 500});
    if (!restorePaneSizes(*m_middle, state["middle"].toByteArray()))
        m_middle->setSizes({420, fontMetrics().height() * 15});
    restoreView(state);
}

void InspectPage::restoreView(const QVariantMap& state)
{
    m_graphs->restoreState(state["graphs"].toMap());
    if (m_loopView)
        m_loopView->graphs = m_graphs->shownGraphs();
    m_captureGraphs.clear();
    arrangeForRun();
    m_split->setChecked(state["split"].toBool());
    m_peaks->setChecked(state["peaks"].toBool());
    m_changesOnly->setChecked(state.value("changesOnly", true).toBool());
    m_showRepaints->setChecked(false);
}

} // namespace loopscope
