#include "app/window/main_window.h"

#include "app/check/level_checking.h"
#include "app/files/capture_guide.h"
#include "app/graphs/graph_panel.h"
#include "app/panels/status_line.h"
#include "app/stage/stage_view.h"
#include "app/window/action_search.h"
#include "app/window/actions.h"
#include "app/window/capture_opener.h"
#include "app/window/experiment_guide.h"
#include "app/window/file_menu.h"
#include "app/window/inspect_page.h"
#include "app/window/level_link.h"
#include "app/window/run_controls.h"
#include "app/window/theme.h"
#include "editor/view/file_controller.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_editor.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTimer>
#include <QToolBar>

namespace loopscope {

MainWindow::MainWindow()
    : m_controls(new RunControls(m_session, this)),
      m_inspect(new InspectPage(m_session, *m_controls, this)),
      m_editor(new LevelEditor(m_document)),
      m_levels(new LevelLink(m_session, m_document, *m_editor, m_inspect->stage())),
      m_levelFiles(new FileController(*m_editor)),
      m_checking(new LevelChecking(m_document, *m_editor)),
      m_captures(new CaptureOpener(m_session)),
      m_experiments(new ExperimentGuide(m_session, *m_inspect, *m_levels, this)),
      m_pages(new QStackedWidget)
{
    setWindowIcon(QIcon(":/icons/loopscope.png"));
    m_pages->addWidget(m_inspect);
    m_pages->addWidget(m_editor);
    setCentralWidget(m_pages);
    connectParts();
    addMenus();
    addBars();
    updateHidden();
    m_firstSettings = saveSettings();
    restoreSettings({});
    m_document.open(":/levels/starter.txt");
    m_inspect->stage().setFocus();
}

/// The widgets show the session and the document, so they must go first.
MainWindow::~MainWindow()
{
    for (QObject* source : QObjectList{&m_session, &m_session.transport(), &m_document})
        source->disconnect();
    while (!children().isEmpty())
        delete children().last();
}

void MainWindow::connectParts()
{
    const auto notify = [this](const QString& text) { statusBar()->showMessage(text, 10'000); };
    connect(&m_session.transport(), &Transport::notice, this, notify);
    connect(m_levelFiles, &FileController::notice, this, notify);
    connect(m_levelFiles, &FileController::recovered, this, [this] { setEditing(true); });
    const auto showTitle = [this] {
        const FramesChoice frames = m_session.scenario().frames;
        const QString levels = m_document.title() + "[*]";
        setWindowTitle(
            tr("%1 – Loopscope")
                .arg(frames.kind >= FramesChoice::Captured ? frames.name + " · " + levels : levels));
        setWindowModified(m_document.isModified());
    };
    connect(&m_document, &LevelDocument::statusChanged, this, showTitle);
    connect(&m_document, &LevelDocument::loaded, this, showTitle);
    connect(&m_session, &Session::started, this, showTitle);
    connect(&m_document, &LevelDocument::loaded, m_experiments, &ExperimentGuide::dismiss);

    connect(m_editor, &LevelEditor::playRequested, this, [this](int index, std::optional<Cell> from) {
        const int wanted = isEditing() ? index : m_session.shown().campaign().index();
        m_experiments->dismiss();
        setEditing(false);
        m_levels->setAutoplay(false);
        m_levels->play(
            {.level = std::min(wanted, m_document.count() - 1), .mode = PlayMode::Practice, .from = from});
    });
    connect(m_levels, &LevelLink::routeWanted, m_checking, &LevelChecking::requestRoute);
    connect(m_checking, &LevelChecking::routeReady, m_levels, &LevelLink::useRoute);
    connect(m_checking, &LevelChecking::watchRequested, this,
            [this](int index, double rate, const ScriptPtr& route) {
                m_experiments->dismiss();
                setEditing(false);
                m_levels->watch(index, rate, route);
            });
    connect(m_experiments, &ExperimentGuide::began, this, [this] { setEditing(false); });
    connect(m_experiments->presentAction(), &QAction::toggled, this, &MainWindow::setPresenting);
    connect(m_captures, &CaptureOpener::replacingRun, this, [this] {
        m_experiments->dismiss();
        setEditing(false);
    });
    connect(m_controls->stopsWhenHidden(), &QAction::toggled, this, &MainWindow::updateHidden);
}

void MainWindow::addMenus()
{
    m_files = new FileMenu(*this, *menuBar()->addMenu(tr("&File")));
    m_editor->fillEditMenu(*menuBar()->addMenu(tr("&Edit")));
    addViewMenu();
    m_controls->fillMenu(*menuBar()->addMenu(tr("&Run")));
    QMenu& level = *menuBar()->addMenu(tr("&Level"));
    m_editor->fillLevelMenu(level);
    level.addSeparator();
    level.addActions(m_checking->actions());
    m_editor->fillToolsMenu(*menuBar()->addMenu(tr("&Tools")));
    m_experiments->fillMenu(*menuBar()->addMenu(tr("E&xperiments")));
    addHelpMenu();
    for (QMenu* menu : menuBar()->findChildren<QMenu*>())
        menu->setToolTipsVisible(true);
}

void MainWindow::addViewMenu()
{
    QMenu& menu = *menuBar()->addMenu(tr("&View"));
    m_showInspect = makeAction(this, tr("&Inspect"), tr("The running level beside its graphs"),
                               Qt::CTRL | Qt::Key_1, [this] { setEditing(false); });
    m_showEdit = makeAction(this, tr("&Edit"), tr("The level editor"), Qt::CTRL | Qt::Key_2,
                            [this] { setEditing(true); });
    auto* pages = new QActionGroup(this);
    for (QAction* action : {m_showInspect, m_showEdit})
        pages->addAction(action)->setCheckable(true);
    m_showInspect->setChecked(true);
    menu.addActions(pages->actions());
    menu.addSeparator();
    m_inspect->fillViewMenu(menu);
    m_editor->fillViewMenu(*menu.addMenu(tr("&Canvas")));
    menu.addSeparator();
    m_theme = new Theme(menu, this);
    menu.addAction(makeAction(this, tr("&Reset Layout and Settings"),
                              tr("Put the panes and the view's options back as they were at first"), {},
                              [this] { restoreSettings({{"recent", m_files->recent()}}); }));
}

void MainWindow::addHelpMenu()
{
    QMenu& menu = *menuBar()->addMenu(tr("&Help"));
    menu.addAction(makeAction(this, tr("&Find an Action…"), tr("Search all the menus"), Qt::CTRL | Qt::Key_K,
                              [this] { (new ActionSearch(*menuBar(), this))->open(); }));
    menu.addAction(makeAction(this, tr("&Capture My Game"),
                              tr("How to get your own game's frame times in here"), Qt::Key_F1, [this] {
                                  auto* guide = new CaptureGuide(this);
                                  guide->setAttribute(Qt::WA_DeleteOnClose);
                                  guide->show();
                              }));
    menu.addAction(makeAction(this, tr("&About Loopscope"), tr("The version, and credits"), {}, [this] {
        QMessageBox::about(
            this, tr("About Loopscope"),
            tr("<b>Loopscope %1</b><p>An oscilloscope for game loops, with a level editor.</p><p>The game's "
               "rules are from Marijn Haverbeke's <i>Eloquent JavaScript</i>. Each loop names its origin "
               "in its tooltip.</p>")
                .arg(QCoreApplication::applicationVersion()));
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
    m_toolBar->addActions({m_showInspect, m_showEdit});

    statusBar()->addWidget(new StatusLine(m_session), 1);
    statusBar()->addPermanentWidget(m_captures);
    m_session.transport().setDrawTimes([this, panels = findChildren<LivePanel*>()] {
        Nanoseconds tool = m_inspect->graphs().takePaintTime();
        for (LivePanel* panel : panels)
            tool += panel->takeRefreshTime();
        return std::pair(m_inspect->stage().takePaintTime(), tool);
    });
}

bool MainWindow::isEditing() const
{
    return m_pages->currentWidget() == m_editor;
}

void MainWindow::setEditing(bool editing)
{
    (editing ? m_showEdit : m_showInspect)->setChecked(true);
    if (editing != isEditing()) {
        if (editing)
            m_experiments->dismiss();
        m_editor->setPreview(editing ? &m_inspect->stage() : nullptr);
        if (!editing)
            m_inspect->takeStageBack();
        m_pages->setCurrentIndex(editing ? 1 : 0);
        m_levels->setEditing(editing);
    }
    (editing ? static_cast<QWidget&>(m_editor->canvas()) : m_inspect->stage()).setFocus();
}

void MainWindow::setPresenting(bool presenting)
{
    setEditing(false);
    for (QWidget* bar : QWidgetList{menuBar(), m_toolBar, statusBar()})
        bar->setVisible(!presenting);
    m_inspect->setPresenting(presenting);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
}

QVariantMap MainWindow::saveSettings()
{
    m_experiments->dismiss(); // an experiment's view is not the user's
    QVariantMap check;
    for (const QAction* action : m_checking->actions()) {
        if (action->isCheckable())
            check[action->objectName()] = action->isChecked();
    }
    return {{"geometry", saveGeometry()},
            {"check", check},
            {"inspect", m_inspect->saveState()},
            {"editor", m_editor->saveLayout()},
            {"theme", m_theme->chosen()},
            {"recent", m_files->recent()},
            {"runsHidden", !m_controls->stopsWhenHidden()->isChecked()}};
}

void MainWindow::restoreSettings(const QVariantMap& settings)
{
    if (!restoreGeometry(settings["geometry"].toByteArray()) && !isVisible()) {
        const QSize room = screen()->availableSize();
        resize((room * 0.9).expandedTo({1280, 720}).boundedTo({1600, 900}));
        constexpr int titleBar = 40;
        if (height() + titleBar > room.height() && QGuiApplication::platformName() != "offscreen")
            setWindowState(Qt::WindowMaximized); // or the status bar would be off the screen
    }
    m_inspect->restoreState(settings["inspect"].toMap());
    m_editor->restoreLayout(settings["editor"].toByteArray());
    const QVariantMap check = settings["check"].toMap();
    for (QAction* action : m_checking->actions()) {
        const QString name = action->objectName();
        action->setChecked(check.value(name, m_firstSettings["check"].toMap()[name]).toBool());
    }
    m_theme->choose(settings["theme"].toString());
    m_files->setRecent(settings["recent"].toStringList());
    m_controls->stopsWhenHidden()->setChecked(!settings["runsHidden"].toBool());
}

/// Frames also wait for the first paint, which is slow and would be the run's first hitch.
void MainWindow::updateHidden()
{
    m_session.transport().setHidden(!m_hasPainted ||
                                    (m_isHidden && m_controls->stopsWhenHidden()->isChecked()));
}

bool MainWindow::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        m_isHidden = event->type() == QEvent::Hide;
        updateHidden();
    } else if (event->type() == QEvent::Paint && !m_hasPainted) {
        QTimer::singleShot(50, this, [this] {
            m_hasPainted = true;
            updateHidden();
        });
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_levelFiles->mayClose());
}

} // namespace loopscope
