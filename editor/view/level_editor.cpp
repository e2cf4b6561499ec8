#include "editor/view/level_editor.h"

#include "editor/document/level_document.h"
#include "editor/document/plan_survey.h"
#include "editor/view/canvas_pane.h"
#include "editor/view/editor_actions.h"
#include "editor/view/focus_sign.h"
#include "editor/view/legend_palette.h"
#include "editor/view/level_canvas.h"
#include "editor/view/pane_sizes.h"
#include "editor/view/problem_list.h"
#include "editor/view/rules_panel.h"
#include "editor/view/text_pane.h"

#include <QBoxLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMenu>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>
#include <QUndoView>

namespace loopscope {
namespace {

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
      m_previewPlace(stackedWidgets({}))
{
    auto* palette = new LegendPalette(*m_bench);
    auto* pane = new CanvasPane(*m_canvas, *m_bench);
    m_actions = new EditorActions(*this, *m_bench, *m_canvas, *pane, *m_list, *palette);
    m_splitters << splitPanes(Qt::Horizontal,
                              {makeLevelsColumn(palette), makeCanvasColumn(pane), makePanelsColumn()},
                              {196, 778, 296}, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_splitters.last());
    m_defaultLayout = saveLayout();
    // Widgets look at the workbench while they are taken down, so it has to be the last child to go.
    m_bench->setParent(nullptr);
    m_bench->setParent(this);

    connect(m_bench, &Workbench::indexChanged, this, &LevelEditor::currentIndexChanged);
    connect(m_actions, &EditorActions::aboutToAct, this, &LevelEditor::aboutToAct);
    connect(m_actions, &EditorActions::importRequested, this, &LevelEditor::importRequested);
    connect(m_actions, &EditorActions::playRequested, this, &LevelEditor::play);
}

void LevelEditor::play(std::optional<QPoint> from)
{
    m_bench->document().endStroke();
    if (!from) {
        emit playRequested(currentIndex(), std::nullopt);
        return;
    }
    const std::optional<QPoint> start = nearestRoomForPlayer(m_bench->plan(), m_bench->legend(), *from);
    if (!start) {
        emit notice(
            tr("This level has no room for the player, who needs two free cells, one above the other"));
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
        {400, 204}, 0);
    return m_splitters.last();
}

QWidget* LevelEditor::makeCanvasColumn(QWidget* pane)
{
    QToolBar* bar = makeEditorBar(tr("Tools"), m_actions->toolBar);
    static_cast<QToolButton*>(bar->widgetForAction(m_actions->toolBar.last()))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(m_text, &TextPane::cellChosen, m_canvas, &LevelCanvas::goTo);
    m_splitters << splitPanes(Qt::Vertical, {stackedWidgets({bar, pane}), m_text}, {470, 134}, 0);
    return m_splitters.last();
}

QWidget* LevelEditor::makePanelsColumn()
{
    connect(m_problems, &ProblemList::cellChosen, this, [this](QPoint cell) { goTo({cell.x(), cell.y()}); });
    auto* history = new QUndoView(m_bench->document().undoStack());
    history->setEmptyLabel(tr("As opened"));
    history->setAccessibleName(tr("History"));
    history->setFrameShape(QFrame::NoFrame);
    addFocusSign(*history);
    m_panels->setAccessibleName(tr("Panels"));
    m_panels->tabBar()->setAccessibleName(tr("Panels"));
    m_panels->addTab(m_problems, {});
    m_panels->addTab(new RulesPanel(*m_bench), tr("Rules"));
    m_panels->addTab(history, tr("History"));
    const auto showCount = [this] {
        const int count = m_problems->count();
        m_panels->setTabText(0, count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
    };
    connect(m_problems, &ProblemList::refilled, this, showCount);
    showCount();
    m_previewPlace->setMinimumHeight(170);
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
    QLayout* place = m_previewPlace->layout();
    delete place->takeAt(0);
    if (preview != nullptr) {
        place->addWidget(preview);
        preview->show();
    }
    m_previewPlace->setVisible(preview != nullptr);
}

void LevelEditor::addPanel(QWidget* panel, const QString& title)
{
    constexpr int rulesAndHistory = 2;
    m_panels->insertTab(m_panels->count() - rulesAndHistory, panel, title);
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
