// GraphPanel's actions and menus.
#include "app/graphs/graph_panel.h"
#include "app/graphs/graph_stack.h"

#include <QActionGroup>
#include <QContextMenuEvent>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QMenu>
#include <QPushButton>

namespace loopscope {

void GraphPanel::createActions()
{
    for (const GraphKind& kind : graphKinds()) {
        auto* action = new QAction(kind.title, this);
        action->setCheckable(true);
        action->setToolTip(kind.help);
        connect(action, &QAction::triggered, this, [this, key = kind.key](bool shown) {
            QStringList ids = shownGraphs();
            ids.removeAll(key);
            setShownGraphs(shown ? ids << key : ids);
        });
        m_graphActions.append(action);
    }
    // The keys are only named here. They are plain keys, which belong to the graphs while they have the
    // focus.
    const auto make = [this](const QString& text, const QString& key, const QString& help, auto slot) {
        auto* action = new QAction(text + '\t' + key, this);
        action->setToolTip(tr("%1 (%2)").arg(help, key));
        connect(action, &QAction::triggered, this, slot);
        return action;
    };
    m_fitAction = make(tr("&Fit Whole Run"), tr("F"), tr("Show the whole run"), [this] { fitAll(); });
    m_fitAction->setIconText(tr("Fit"));
    m_fitAction->setCheckable(true);
    m_liveAction =
        make(tr("Back to &Live"), tr("End"), tr("Follow the newest frames"), [this] { requestLive(); });
    m_liveAction->setIconText(tr("Live"));
    m_liveAction->setCheckable(true);
    m_viewActions = {make(tr("Zoom &In"), "+", tr("Show less time"), [this] { zoomByKey(0.5); }),
                     make(tr("Zoom &Out"), "−", tr("Show more time"), [this] { zoomByKey(2); }), m_fitAction,
                     m_liveAction};
    m_selectionActions = {
        make(tr("&Zoom to Selection"), tr("Z"), tr("Fill the view with the selected range"),
             [this] { zoomToSelection(); }),
        make(tr("&Clear Selection"), tr("Esc"), tr("Select nothing"), [this] { setSelection({}); })};
}

void GraphPanel::updateActions()
{
    const bool isOnlyOne = shownGraphs().size() == 1;
    for (qsizetype index = 0; index < m_graphActions.size(); ++index) {
        const bool isShown = m_stack->graphs()[index].isShown();
        m_graphActions[index]->setChecked(isShown);
        m_graphActions[index]->setEnabled(!isShown || !isOnlyOne);
    }
    m_fitAction->setChecked(m_view.mode() == TimeView::Mode::Whole);
    m_liveAction->setChecked(m_view.mode() == TimeView::Mode::Live);
    for (QAction* action : std::as_const(m_selectionActions))
        action->setEnabled(m_selection.has_value());
}

void GraphPanel::addActionsTo(QMenu* menu)
{
    menu->setToolTipsVisible(true);
    menu->addActions(m_graphActions);
    menu->addSeparator();
    QMenu* axes = menu->addMenu(tr("&Y Axis"));
    for (Graph& graph : m_stack->graphs()) {
        QMenu* own = axes->addMenu(graph.kind().title);
        addAxisActions(own, graph);
        connect(axes, &QMenu::aboutToShow, this,
                [own, &graph] { own->menuAction()->setVisible(graph.isShown()); });
    }
    menu->addSeparator();
    menu->addActions(m_viewActions + m_selectionActions);
}

void GraphPanel::addAxisActions(QMenu* menu, Graph& graph)
{
    menu->setToolTipsVisible(true);
    auto* modes = new QActionGroup(menu);
    const auto add = [&](AxisMode mode, const QString& text, const QString& help) {
        QAction* action = menu->addAction(text, this, [this, &graph, mode] {
            graph.setMode(mode);
            refresh();
        });
        action->setToolTip(help);
        action->setCheckable(true);
        action->setActionGroup(modes);
        connect(menu, &QMenu::aboutToShow, this,
                [action, &graph, mode] { action->setChecked(graph.mode() == mode); });
    };
    add(AxisMode::Automatic, tr("&Automatic"),
        tr("Fit the frames in view, and label spikes that go far beyond them"));
    add(AxisMode::Fixed, tr("Fi&xed"), tr("Keep the present range"));
    add(AxisMode::Logarithmic, tr("Lo&garithmic"), tr("Show small values and the largest spike together"));
    menu->addAction(tr("Set &Range…"), this, [this, &graph] { askForRange(graph); })
        ->setToolTip(tr("Type a fixed range"));
}

void GraphPanel::askForRange(Graph& graph)
{
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Range of %1").arg(graph.kind().title));
    auto* form = new QFormLayout(dialog);
    const auto addField = [&](const QString& label, double value) {
        auto* field = new QDoubleSpinBox(dialog);
        field->setRange(-1e9, 1e9);
        field->setSuffix(' ' + graph.kind().unit);
        field->setValue(value);
        form->addRow(label, field);
        return field;
    };
    QDoubleSpinBox* high = addField(tr("&Top:"), graph.axis().high);
    QDoubleSpinBox* low = addField(tr("&Bottom:"), graph.axis().low);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, dialog);
    form->addRow(buttons);
    for (QDoubleSpinBox* field : {high, low}) {
        connect(field, &QDoubleSpinBox::valueChanged, dialog,
                [=] { buttons->button(QDialogButtonBox::Ok)->setEnabled(low->value() < high->value()); });
    }
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, &graph, low, high] {
        graph.fixAxis(low->value(), high->value());
        refresh();
    });
    dialog->open();
}

void GraphPanel::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const Graph* graph = m_stack->graphAt(event->pos().y())) {
        addAxisActions(menu, m_stack->graphs()[static_cast<std::size_t>(graph->kind().id)]);
        menu->addSeparator();
    }
    menu->addActions(m_viewActions + m_selectionActions);
    menu->addSeparator();
    menu->addActions(m_graphActions);
    menu->popup(event->globalPos());
}

} // namespace loopscope
