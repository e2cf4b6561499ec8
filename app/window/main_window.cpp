#include "app/window/main_window.h"

#include "app/graphs/graph_panel.h"
#include "app/panels/findings_panel.h"
#include "app/panels/level_checking.h"
#include "app/panels/progress_strip.h"
#include "app/panels/script_pane.h"
#include "app/panels/status_line.h"
#include "app/panels/sweep_view.h"
#include "app/stage/stage_view.h"
#include "app/window/actions.h"
#include "app/window/autoplay.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "app/window/file_opener.h"
#include "app/window/help_menu.h"
#include "app/window/hidden_frames.h"
#include "app/window/inspect_page.h"
#include "app/window/level_link.h"
#include "app/window/pages.h"
#include "app/window/program_recorder.h"
#include "app/window/run_controls.h"
#include "app/window/run_exporter.h"
#include "app/window/tab_order.h"
#include "app/window/theme.h"
#include "editor/view/file_controller.h"
#include "editor/view/level_editor.h"

#include <QCloseEvent>
#include <QGuiApplication>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>

namespace loopscope {
namespace {

/// Qt restores any place and size that were stored, even one too large to allocate.
bool isOnScreen(const QWidget& window)
{
    const QRect desktop = window.screen()->virtualGeometry();
    const QSize most = (desktop.size() * 2).expandedTo({4096, 4096});
    return std::ranges::all_of(std::array{window.geometry(), window.normalGeometry()},
                               [&](const QRect& place) {
                                   return place.isValid() && place.width() <= most.width() &&
                                          place.height() <= most.height() && place.intersects(desktop);
                               });
}

void giveFirstSize(QWidget& window)
{
    window.setWindowState(Qt::WindowNoState);
    const QSize room = window.screen()->availableSize();
    window.resize((room * 0.9)
                      .expandedTo({1280, 720})
                      .boundedTo({1600, 900})
                      .boundedTo(QGuiApplication::platformName() == "offscreen" ? QSize(1600, 900) : room));
    constexpr int titleBar = 40;
    if (window.height() + titleBar > room.height() && QGuiApplication::platformName() != "offscreen")
        window.setWindowState(Qt::WindowMaximized); // or the status bar would be off the screen
}

} // namespace

MainWindow::MainWindow(PacingTime& time)
    : m_session(time),
      m_controls(new RunControls(m_session, this)),
      m_inspect(new InspectPage(m_session, *m_controls, this)),
      m_editor(new LevelEditor(m_document)),
      m_levels(new LevelLink(m_session, m_document, *m_editor, m_inspect->stage())),
      m_autoplay(new Autoplay(m_session, *m_levels)),
      m_levelFiles(new FileController(*m_editor, m_document)),
      m_checking(new LevelChecking(m_document, *m_editor)),
      m_captures(new CaptureOpener(m_session)),
      m_recorder(new ProgramRecorder(m_session, *m_captures, this)),
      m_experiments(new ExperimentGuide(m_session, *m_inspect, *m_levels, *m_autoplay, m_inputs, this)),
      m_files(new FileOpener(*m_levelFiles, *m_captures, *m_experiments, m_inputs, this)),
      m_exporter(new RunExporter(m_session, m_inspect->graphs(), m_files->recent(), m_inputs, this)),
      m_sweep(new SweepView(m_session)),
      m_pages(new Pages(*m_inspect, *m_editor, *m_sweep, this)),
      m_hiddenFrames(new HiddenFrames(m_session.transport(), this)),
      m_theme(new Theme(this))
{
    setWindowIcon(QIcon(":/icons/loopscope.png"));
    setCentralWidget(m_pages);
    addMenus();
    addBars();
    connectPages();
    connectPlaying();
    connectStatus();
    restoreSettings({});
    m_document.open(":/levels/starter.txt");
    m_inspect->stage().setFocus();
}

/// The widgets show the session and the document, so they must go first.
MainWindow::~MainWindow()
{
    for (QObject* source : QObjectList{&m_session, &m_session.transport(), &m_document})
        source->disconnect();
    m_captures
        ->stopFollowing(); // a program that is being recorded cannot end while its log is waiting to be read
    while (!children().isEmpty())
        delete children().last();
}

void MainWindow::connectPages()
{
    connect(m_pages, &Pages::aboutToEdit, m_experiments, &ExperimentGuide::dismiss);
    connect(m_pages, &Pages::editingChanged, m_levels, &LevelLink::setEditing);
    connect(m_pages, &Pages::editingChanged, m_files, &FileOpener::setExpectsLevels);
    connect(m_pages, &Pages::editingChanged, m_toolBar, &QWidget::setHidden);
    m_editor->addCornerActions(m_pages->pageActions());
    connect(&m_document, &LevelDocument::loaded, this, [this] {
        if (!m_document.rules().isPlayable || m_document.rules().hasOwnLegend)
            m_pages->setEditing(true);
    });
    m_levelFiles->setOtherInputs([this] { return m_inputs.allButLevels(); });
    connect(m_levelFiles, &FileController::imported, this, [this](const QStringList& paths) {
        for (const QString& path : paths)
            m_inputs.add(path);
    });
    connect(m_levelFiles, &FileController::recovered, this, [this] { m_pages->setEditing(true); });
    connect(&m_document, &LevelDocument::loaded, m_experiments, &ExperimentGuide::dismiss);
    connect(m_experiments, &ExperimentGuide::began, this, [this] { m_pages->setEditing(false); });
    connect(m_experiments->presentAction(), &QAction::toggled, this, &MainWindow::setPresenting);
}

void MainWindow::connectPlaying()
{
    const auto clearTheStage = [this] {
        m_experiments->dismiss();
        m_pages->setEditing(false);
    };
    connect(m_captures, &CaptureOpener::replacingRun, this, clearTheStage);
    connect(m_sweep, &SweepView::opening, this, clearTheStage);
    connect(m_inspect, &InspectPage::comparisonRequested, m_files, &FileOpener::askToCompare);
    m_inspect->addAction(m_files->pasteAction());

    connect(m_editor, &LevelEditor::playRequested, this,
            [this, clearTheStage](int index, std::optional<Cell> from) {
                if (m_pages->isEditing()) {
                    m_editor->setPlaying(true);
                    m_levels->playTest(index, from);
                    return;
                }
                const int wanted = from ? index : m_session.shown().campaign().index();
                clearTheStage();
                m_levels->playTest(wanted, from);
            });
    connect(m_editor, &LevelEditor::playingChanged, this,
            [this](bool playing) { m_levels->setCheckedRate(playing ? m_checking->rate() : 0); });
    connect(m_checking, &LevelChecking::watchRequested, this,
            [this, clearTheStage](int index, double rate, const ScriptPtr& route, double from) {
                if (m_pages->isEditing())
                    m_editor->setPlaying(true);
                else
                    clearTheStage();
                m_levels->watch(index, rate, route, from);
            });
    connect(m_autoplay, &Autoplay::routeWanted, m_checking, &LevelChecking::requestRoute);
    connect(m_checking, &LevelChecking::routeReady, m_autoplay, &Autoplay::useRoute);
}

void MainWindow::connectStatus()
{
    const auto notify = [this](const QString& text) { statusBar()->showMessage(text, 10'000); };
    connect(&m_session, &Session::notice, this, notify);
    connect(m_levelFiles, &FileController::notice, this, notify);
    connect(m_editor, &LevelEditor::notice, this, notify);
    connect(&m_document, &LevelDocument::statusChanged, this, &MainWindow::showTitle);
    connect(&m_document, &LevelDocument::loaded, this, &MainWindow::showTitle);
    connect(&m_document, &LevelDocument::loaded, statusBar(), &QStatusBar::clearMessage);
    connect(&m_session, &Session::started, this, &MainWindow::showTitle);
    m_session.transport().setDrawTimes([this, panels = findChildren<LivePanel*>()] {
        Transport::DrawTimes times{m_inspect->stage().takePaintTime(), m_inspect->graphs().takePaintTime()};
        for (LivePanel* panel : panels)
            times.tool += panel->takeRefreshTime();
        return times;
    });
}

void MainWindow::addMenus()
{
    fillFileMenu(*menuBar()->addMenu(tr("&File")));
    QMenu& edit = *menuBar()->addMenu(tr("&Edit"));
    m_editor->fillEditMenu(edit);
    fillViewMenu(*menuBar()->addMenu(tr("&View")));
    QMenu& run = *menuBar()->addMenu(tr("&Run"));
    m_controls->fillMenu(run);
    run.addAction(m_hiddenFrames->action());
    QMenu& level = *menuBar()->addMenu(tr("&Level"));
    m_editor->fillLevelMenu(level);
    level.addSeparator();
    level.addActions(m_checking->actions());
    QMenu& tools = *menuBar()->addMenu(tr("&Tools"));
    m_editor->fillToolsMenu(tools);
    m_experiments->fillMenu(*menuBar()->addMenu(tr("E&xperiments")));
    auto* help = new HelpMenu(*this);
    menuBar()->addMenu(help);
    const FindingsPanel* findings = m_inspect->findChild<FindingsPanel*>();
    connect(findings, &FindingsPanel::lessonsRequested, this, [this] { m_experiments->runListed(0); });
    connect(findings, &FindingsPanel::captureGuideRequested, help, &HelpMenu::showCaptureGuide);
    connect(
        findings, &FindingsPanel::levelsRequested, this,
        [this] {
            m_pages->setEditing(true);
            m_files->askToOpen();
        },
        Qt::QueuedConnection);
    for (QMenu* menu : menuBar()->findChildren<QMenu*>())
        menu->setToolTipsVisible(true);
}

void MainWindow::fillFileMenu(QMenu& menu)
{
    m_files->fillMenu(menu, m_recorder->action());
    m_levelFiles->fillFileMenu(menu);
    menu.addSeparator();
    m_exporter->fillMenu(menu);
    menu.addSeparator();
    menu.addAction(
        makeAction(this, tr("&Quit"), tr("Close Loopscope"), Qt::CTRL | Qt::Key_Q, [this] { close(); }));
}

void MainWindow::fillViewMenu(QMenu& menu)
{
    menu.addActions(m_pages->pageActions());
    menu.addSeparator();
    m_inspect->fillViewMenu(menu);
    m_editor->fillViewMenu(*menu.addMenu(tr("&Canvas")));
    menu.addSeparator();
    m_theme->fillMenu(*menu.addMenu(tr("&Theme")));
    menu.addAction(makeAction(
        this, tr("&Reset Layout and Settings"),
        tr("Put the panes and the view's options back as they were at first"), {}, [this] {
            restoreSettings({{"recent", m_files->recent().paths()}, {"record", m_recorder->saveState()}});
        }));
}

void MainWindow::addBars()
{
    m_toolBar = addToolBar(tr("Run"));
    m_toolBar->setMovable(false);
    m_toolBar->setIconSize({20, 20});
    m_toolBar->toggleViewAction()->setVisible(false);
    m_controls->fillToolBar(*m_toolBar);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_toolBar->addWidget(gap);
    m_toolBar->addActions(m_pages->pageActions());

    auto* status = new StatusLine(m_session);
    statusBar()->addWidget(status, 1);
    connect(m_pages, &Pages::editingChanged, status, &StatusLine::setBlank);
    statusBar()->addPermanentWidget(m_captures);
    statusBar()->addPermanentWidget(m_recorder);
    auto* replay = new ProgressStrip(tr("Replay"), tr("Stop, and keep the settings as they were"));
    replay->setObjectName("replayProgress");
    connect(replay, &ProgressStrip::cancelled, &m_session, &Session::cancelReplay);
    connect(&m_session, &Session::progressChanged, replay, [this, replay] {
        replay->present(m_session.isBusy() ? tr("Running the frames…") : QString(),
                        m_session.percentReplayed());
    });
    statusBar()->addPermanentWidget(replay);
}

void MainWindow::showTitle()
{
    setWindowFilePath(m_document.path());
    const Frames frames = m_session.scenario().frames;
    const QString levels = m_document.title() + "[*]";
    const bool levelsMatter = !m_document.path().isEmpty() || m_document.isModified();
    const QString subject = !frames.isOfAnotherProgram() ? levels
                            : levelsMatter ? QString::fromStdString(frames.name) + " · " + levels
                                           : QString::fromStdString(frames.name) + "[*]";
    setWindowTitle(tr("%1 – Loopscope").arg(subject));
    setWindowModified(m_document.isModified());
}

void MainWindow::setPresenting(bool presenting)
{
    m_pages->setEditing(false);
    for (QWidget* bar : QWidgetList{menuBar(), m_toolBar, statusBar()})
        bar->setVisible(!presenting);
    m_inspect->setPresenting(presenting);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
}

QVariantMap MainWindow::saveSettings()
{
    m_experiments->dismiss(); // an experiment's view is not the user's
    return {{"geometry", saveGeometry()},        {"check", m_checking->saveState()},
            {"inspect", m_inspect->saveState()}, {"editor", m_editor->saveLayout()},
            {"theme", m_theme->chosen()},        {"recent", m_files->recent().paths()},
            {"record", m_recorder->saveState()}, {"runsHidden", !m_hiddenFrames->action()->isChecked()}};
}

void MainWindow::restoreSettings(const QVariantMap& settings)
{
    const bool isRestored = restoreGeometry(settings["geometry"].toByteArray());
    if (isRestored && !isOnScreen(*this)) {
        move(screen()->availableGeometry().topLeft());
        giveFirstSize(*this);
    } else if (!isRestored && !isVisible()) {
        giveFirstSize(*this);
    }
    m_checking->restoreState(settings["check"].toMap());
    m_inspect->restoreState(settings["inspect"].toMap());
    m_editor->restoreLayout(settings["editor"].toByteArray());
    m_theme->choose(settings["theme"].toString());
    m_recorder->restoreState(settings["record"].toMap());
    m_files->recent().setPaths(settings["recent"].toStringList());
    m_hiddenFrames->action()->setChecked(!settings["runsHidden"].toBool());
}

bool MainWindow::focusNextPrevChild(bool next)
{
    return tabByLayout(*this, next) || QMainWindow::focusNextPrevChild(next);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_levelFiles->mayClose() && m_inspect->scripts().mayClose());
}

} // namespace loopscope
