#include "editor/view/level_editor.h"

#include "editor/document/level_document.h"
#include "editor/document/plan_survey.h"
#include "editor/view/canvas_pane.h"
#include "editor/view/editor_actions.h"
#include "editor/view/find_bar.h"
#include "editor/view/focus_sign.h"
#include "editor/view/icons.h"
#include "editor/view/legend_palette.h"
#include "editor/view/legend_panel.h"
#include "editor/view/level_canvas.h"
#include "editor/view/pane_sizes.h"
#include "editor/view/problem_list.h"
#include "editor/view/rules_panel.h"
#include "editor/view/text_pane.h"

#include <QApplication>
#include <QBoxLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QKeyEvent>

#include <QMenu>
#include <QPainter>
#include <QProxyStyle>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>
#include <QUndoView>

namespace loopscope {
namespace {

/// So that five tabs fit in a narrow column.
class TightTabs : public QProxyStyle {
public:
    explicit TightTabs(QObject* owner) : QProxyStyle(QApplication::style()->name()) { setParent(owner); }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        return metric == PM_TabBarTabHSpace ? 8 : QProxyStyle::pixelMetric(metric, option, widget);
    }
};

QWidget* stackedWidgets(const QList<QWidget*>& widgets)
{
    auto* stack = new QWidget;
    auto* layout = new QVBoxLayout(stack);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    return stack;
}

/// The pane at `growing` takes what room is gained.
QSplitter* splitPanes(Qt::Orientation orientation, const QList<QWidget*>& panes, const QList<int>& sizes,
                      int growing)
{
    auto* splitter = new QSplitter(orientation);
    for (QWidget* pane : panes)
        splitter->addWidget(pane);
    splitter->setStretchFactor(growing, 1);
    splitter->setCollapsible(growing, false);
    splitter->setSizes(sizes);
    return splitter;
}

QToolBar* makeEditorBar(const QString& name, const QList<QAction*>& actions)
{
    auto* bar = new QToolBar(name);
    bar->setIconSize({20, 20});
    // Its only button so far is the one for what does not fit.
    if (auto* overflow = bar->findChild<QToolButton*>())
        overflow->setAccessibleName(LevelEditor::tr("More tools"));
    bar->addActions(actions);
    return bar;
}

} // namespace

LevelEditor::LevelEditor(LevelDocument& document, QWidget* parent)
    : QWidget(parent),
      m_bench(new Workbench(document, this)),
      m_canvas(new LevelCanvas(*m_bench)),
      m_list(new LevelList(*m_bench)),
      m_text(new TextPane(*m_bench)),
      m_problems(new ProblemList(*m_bench)),
      m_panels(new QTabWidget),
      m_previewPlace(stackedWidgets({})),
      m_playPlace(stackedWidgets({})),
      m_pages(new QStackedWidget),
      m_fileTabs(new QTabBar),
      m_findBar(new FindBar(*m_bench))
{
    auto* palette = new LegendPalette(*m_bench);
    auto* pane = new CanvasPane(*m_canvas, *m_bench);
    m_actions = new EditorActions(*this, *m_bench, *m_canvas, *pane, *m_list, *palette);
    m_splitters << splitPanes(Qt::Horizontal,
                              {makeLevelsColumn(palette), makeCanvasColumn(pane), makePanelsColumn(*palette)},
                              {176, 804, 290}, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeToolBar());
    layout->addWidget(m_fileTabs);
    layout->addWidget(m_pages);
    m_pages->addWidget(m_splitters.last());
    m_pages->addWidget(m_playPlace);
    m_fileTabs->setAccessibleName(tr("Open files"));
    m_fileTabs->setAutoHide(true);
    m_fileTabs->setExpanding(false);
    m_fileTabs->setDocumentMode(true);
    m_fileTabs->setTabsClosable(true);
    m_fileTabs->setFocusPolicy(Qt::NoFocus);
    addFolds();
    m_defaultLayout = saveLayout();
    // Widgets look at the workbench while they are taken down, so it has to be the last child to go.
    m_bench->setParent(nullptr);
    m_bench->setParent(this);

    connect(m_bench, &Workbench::indexChanged, this, &LevelEditor::currentIndexChanged);
    connect(m_actions, &EditorActions::aboutToAct, this, &LevelEditor::aboutToAct);
    connect(m_actions, &EditorActions::importRequested, this, &LevelEditor::importRequested);
    connect(m_actions, &EditorActions::playRequested, this, &LevelEditor::play);
    connect(m_actions, &EditorActions::findsRequested, this, &LevelEditor::findsRequested);
    connect(m_actions, &EditorActions::findRequested, m_findBar, &FindBar::open);
    connect(m_findBar, &FindBar::notice, this, &LevelEditor::notice);
    connect(m_findBar, &FindBar::cellFound, m_canvas, &LevelCanvas::goTo);
    connect(m_findBar, &FindBar::closed, m_canvas, qOverload<>(&QWidget::setFocus));
    connect(this, &LevelEditor::aboutToAct, this, [this] { setPlaying(false); });
    connect(&document, &LevelDocument::loaded, this, [this] { setPlaying(false); });
    connect(m_bench, &Workbench::levelReplaced, this, [this] {
        m_levelSize = m_bench->plan().bounds().size();
        m_previewPlace->setVisible(m_preview != nullptr && m_bench->legend().isPlayable());
    });
    connect(&document, &LevelDocument::levelSettled, this, &LevelEditor::warnOfSizes);
}

void LevelEditor::warnOfSizes()
{
    if (const QSize size = m_bench->plan().bounds().size(); std::exchange(m_levelSize, size) == size)
        return;
    if (const QStringList notes = m_bench->document().notesOnSizes(); !notes.isEmpty())
        emit notice(tr("Resized: %1").arg(notes.join("; ")));
}

void LevelEditor::addFolds()
{
    const QSplitter& columns = *m_splitters.last();
    const auto addFold = [this](QWidget* pane, const QString& text, Qt::Key key, const QRect& part) {
        auto* action = new QAction(text, this);
        action->setShortcut(Qt::CTRL | key);
        action->setToolTip(
            tr("%1 (%2)\nFold it away, to give the canvas the room.")
                .arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
        action->setIcon(drawnIcon([part](QPainter& painter) {
            painter.drawRect(3, 5, 18, 14);
            painter.fillRect(part, painter.pen().color());
        }));
        action->setIconVisibleInMenu(false);
        action->setCheckable(true);
        action->setChecked(true);
        connect(action, &QAction::toggled, pane, &QWidget::setVisible);
        connect(action, &QAction::triggered, this, &LevelEditor::aboutToAct);
        m_actions->viewMenu << action;
        m_toolBar->addAction(action);
    };
    addFold(columns.widget(0), tr("&Levels and Palette"), Qt::Key_7, {3, 5, 6, 14});
    addFold(m_text, tr("Te&xt"), Qt::Key_8, {3, 14, 18, 5});
    addFold(columns.widget(2), tr("Pa&nels"), Qt::Key_9, {15, 5, 6, 14});
}

QToolBar* LevelEditor::makeToolBar()
{
    m_toolBar = makeEditorBar(tr("Tools"), m_actions->toolBar);
    static_cast<QToolButton*>(m_toolBar->widgetForAction(m_actions->toolBar.last()))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_toolBar->addWidget(gap);
    return m_toolBar;
}

void LevelEditor::addCornerActions(const QList<QAction*>& actions)
{
    m_toolBar->addSeparator();
    m_toolBar->addActions(actions);
}

bool LevelEditor::isPlaying() const
{
    return m_pages->currentIndex() == 1;
}

void LevelEditor::setPlaying(bool playing)
{
    if (playing == isPlaying() || m_preview == nullptr)
        return;
    (playing ? m_playPlace : m_previewPlace)->layout()->addWidget(m_preview);
    m_preview->show();
    m_pages->setCurrentIndex(playing ? 1 : 0);
    (playing ? m_preview : m_canvas)->setFocus();
    emit playingChanged(playing);
}

bool LevelEditor::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (!isPlaying() || event->type() != QEvent::KeyPress ||
        static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
        return false;
    setPlaying(false);
    return true;
}

void LevelEditor::play(std::optional<QPoint> from)
{
    m_bench->document().endStroke();
    if (!m_bench->legend().isPlayable()) {
        showPanel(m_problems);
        emit notice(tr("This is another game's grid. If it is a platform level, Problems has a button to "
                       "make it playable"));
        return;
    }
    if (!from) {
        emit playRequested(currentIndex(), std::nullopt);
        return;
    }
    const std::optional<QPoint> start = nearestRoomForPlayer(m_bench->plan(), m_bench->legend(), *from);
    if (!start) {
        emit notice(tr("This level has no room for the player"));
        return;
    }
    emit playRequested(currentIndex(), Cell{start->x(), start->y()});
    if (start != from)
        emit notice(tr("The player does not fit there, and starts at row %1, column %2")
                        .arg(start->y() + 1)
                        .arg(start->x() + 1));
}

QWidget* LevelEditor::makeLevelsColumn(QWidget* palette)
{
    m_splitters << splitPanes(
        Qt::Vertical,
        {stackedWidgets({makeEditorBar(tr("Level list tools"), m_actions->listBar), m_list}), palette},
        {330, 290}, 0);
    return m_splitters.last();
}

QWidget* LevelEditor::makeCanvasColumn(QWidget* pane)
{
    connect(m_text, &TextPane::cellChosen, m_canvas, &LevelCanvas::goTo);
    m_splitters << splitPanes(Qt::Vertical, {stackedWidgets({m_findBar, pane}), m_text}, {510, 110}, 0);
    return m_splitters.last();
}

QWidget* LevelEditor::makePanelsColumn(const LegendPalette& palette)
{
    connect(m_problems, &ProblemList::cellChosen, this, [this](QPoint cell) { goTo({cell.x(), cell.y()}); });
    auto* history = new QUndoView(m_bench->document().history());
    history->setEmptyLabel(tr("As opened"));
    history->setAccessibleName(tr("History"));
    history->setFrameShape(QFrame::NoFrame);
    addFocusSign(*history);
    m_panels->setAccessibleName(tr("Panels"));
    m_panels->tabBar()->setAccessibleName(tr("Panels"));
    m_panels->tabBar()->setStyle(new TightTabs(m_panels->tabBar()));
    m_panels->addTab(m_problems, {});
    auto* legend = new LegendPanel(*m_bench);
    connect(&palette, &LegendPalette::pictureDropped, legend, &LegendPanel::givePicture);
    m_panels->addTab(legend, tr("Legend"));
    m_panels->addTab(new RulesPanel(*m_bench), tr("Rules"));
    m_panels->addTab(history, tr("History"));
    const auto showCount = [this] {
        const int count = m_problems->count();
        m_panels->setTabText(0, count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    };
    connect(m_problems, &ProblemList::refilled, this, showCount);
    showCount();
    m_previewPlace->setMinimumHeight(130);
    m_splitters << splitPanes(Qt::Vertical, {m_previewPlace, m_panels}, {200, 404}, 1);
    m_previewPlace->hide();
    return m_splitters.last();
}

int LevelEditor::currentIndex() const
{
    return m_bench->index();
}

void LevelEditor::setCurrentIndex(int index)
{
    m_bench->setIndex(index);
}

void LevelEditor::setPreview(QWidget* preview)
{
    setPlaying(false);
    QLayout* place = m_previewPlace->layout();
    delete place->takeAt(0);
    m_preview = preview;
    if (preview != nullptr) {
        place->addWidget(preview);
        preview->show();
        preview->installEventFilter(this);
    }
    m_previewPlace->setVisible(preview != nullptr && m_bench->legend().isPlayable());
}

void LevelEditor::addPanel(QWidget* panel, const QString& title)
{
    constexpr int legendRulesAndHistory = 3;
    m_panels->insertTab(m_panels->count() - legendRulesAndHistory, panel, title);
}

void LevelEditor::showPanel(QWidget* panel)
{
    m_panels->setCurrentWidget(panel);
}

void LevelEditor::setBadge(int index, const LevelBadge& badge)
{
    m_list->setBadge(index, badge);
}

void LevelEditor::setOverlay(const QString& name, Overlay overlay)
{
    m_canvas->setOverlay(name, std::move(overlay));
}

void LevelEditor::setTrail(const QPolygonF& points)
{
    m_canvas->setTrail(points);
}

void LevelEditor::goTo(Cell cell)
{
    if (m_canvas->cellSize() < 4)
        m_canvas->zoomToBookSize();
    m_canvas->goTo({cell.x, cell.y});
    m_canvas->setFocus();
}

void LevelEditor::fillEditMenu(QMenu& menu) const
{
    menu.addActions(m_actions->editMenu);
}

void LevelEditor::fillLevelMenu(QMenu& menu) const
{
    menu.addActions(m_actions->levelMenu);
}

void LevelEditor::fillToolsMenu(QMenu& menu) const
{
    menu.addActions(m_actions->toolsMenu);
}

void LevelEditor::fillViewMenu(QMenu& menu) const
{
    menu.addActions(m_actions->viewMenu);
}

QByteArray LevelEditor::saveLayout() const
{
    QJsonArray panes;
    for (const QSplitter* splitter : m_splitters)
        panes.append(QString(splitter->saveState().toBase64()));
    QJsonArray options;
    for (const QAction* action : m_actions->viewMenu) {
        if (action->isCheckable())
            options.append(action->isChecked());
    }
    return QJsonDocument(QJsonObject{{"version", 1}, {"panes", panes}, {"options", options}})
        .toJson(QJsonDocument::Compact);
}

void LevelEditor::restoreLayout(const QByteArray& bytes)
{
    const bool isKnown = QJsonDocument::fromJson(bytes).object().value("version") == 1;
    const QJsonDocument layout = QJsonDocument::fromJson(isKnown ? bytes : m_defaultLayout);
    for (int index = 0; QSplitter * splitter : m_splitters) {
        const auto restoreFrom = [&](const QJsonDocument& source) {
            return restorePaneSizes(*splitter,
                                    QByteArray::fromBase64(source["panes"][index].toString().toLatin1()));
        };
        if (!restoreFrom(layout))
            restoreFrom(QJsonDocument::fromJson(m_defaultLayout));
        ++index;
    }

    for (int index = 0; QAction * action : m_actions->viewMenu) {
        if (action->isCheckable())
            action->setChecked(layout["options"][index++].toBool(action->isChecked()));
    }
}

} // namespace loopscope
