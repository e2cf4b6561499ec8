#include "app/graphs/graph_actions.h"

#include "app/graphs/channel_picker.h"
#include "app/graphs/graph.h"
#include "app/graphs/graph_stack.h"
#include "app/graphs/time_navigator.h"

#include <QActionGroup>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QMenu>
#include <QPushButton>

namespace loopscope {

RangeDialog::RangeDialog(const Graph& graph, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Range of %1").arg(graph.kind().title));
    auto* form = new QFormLayout(this);
    const auto addField = [&](const QString& label, double value) {
        auto* field = new QDoubleSpinBox(this);
        field->setRange(-1e9, 1e9);
        field->setSuffix(' ' + graph.kind().unit);
        field->setValue(value);
        form->addRow(label, field);
        return field;
    };
    m_high = addField(tr("&Top:"), graph.axis().high);
    m_low = addField(tr("&Bottom:"), graph.axis().low);
    m_high->setFocus();
    m_high->selectAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
    form->addRow(buttons);
    for (QDoubleSpinBox* field : {m_high, m_low}) {
        connect(field, &QDoubleSpinBox::valueChanged, this,
                [this, buttons] { buttons->button(QDialogButtonBox::Ok)->setEnabled(low() < high()); });
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

double RangeDialog::low() const
{
    return m_low->value();
}

double RangeDialog::high() const
{
    return m_high->value();
}

GraphActions::GraphActions(QWidget& widget, GraphStack& stack, TimeNavigator& navigator)
    : QObject(&widget), m_widget(widget), m_stack(stack), m_navigator(navigator)
{
    addGraphActions();
    m_channels = new QAction(tr("C&hannels…"), this);
    m_channels->setToolTip(tr("Graph any of the capture's other columns"));
    connect(m_channels, &QAction::triggered, this, &GraphActions::askForChannels);
    // The keys are only named here. They are plain keys, which belong to the graphs while they have the
    // focus.
    const auto make = [this](const QString& text, const QString& key, const QString& help, auto slot) {
        auto* action = new QAction(text + '\t' + key, this);
        action->setToolTip(tr("%1 (%2)").arg(help, key));
        connect(action, &QAction::triggered, this, slot);
        return action;
    };
    m_fit = make(tr("&Fit Whole Run"), tr("F"), tr("Show the whole run"), [this] { m_navigator.fitAll(); });
    m_fit->setIconText(tr("Fit"));
    m_fit->setCheckable(true);
    m_live = make(tr("Back to &Live"), tr("End"), tr("Follow the newest frames"),
                  [this] { m_navigator.requestLive(); });
    m_live->setIconText(tr("Live"));
    m_live->setCheckable(true);
    m_viewActions = {make(tr("Zoom &In"), "+", tr("Show less time"), [this] { emit zoomRequested(0.5); }),
                     make(tr("Zoom &Out"), "−", tr("Show more time"), [this] { emit zoomRequested(2); }),
                     m_fit, m_live};
    m_selectionActions = {make(tr("&Zoom to Selection"), tr("Z"), tr("Fill the view with the selected range"),
                               [this] { m_navigator.zoomToSelection(); }),
                          make(tr("&Clear Selection"), tr("Esc"), tr("Select nothing"),
                               [this] { m_navigator.setSelection({}); })};
}

/// For the graphs that have none yet.
void GraphActions::addGraphActions()
{
    while (m_graphActions.size() < std::ssize(m_stack.graphs())) {
        const GraphKind& kind = m_stack.graphs()[m_graphActions.size()].kind();
        auto* action = new QAction(QString(kind.title).replace('&', "&&"), this);
        action->setCheckable(true);
        action->setToolTip(kind.help);
        connect(action, &QAction::triggered, this,
                [this, key = kind.key](bool shown) { setGraphShown(key, shown); });
        m_graphActions.append(action);
    }
}

void GraphActions::update()
{
    addGraphActions();
    const bool isOnlyOne = m_stack.shownGraphs().size() == 1;
    for (qsizetype index = 0; index < m_graphActions.size(); ++index) {
        const bool isShown = m_stack.graphs()[index].isShown();
        m_graphActions[index]->setVisible(isShown || m_stack.source().offers(m_stack.graphs()[index].kind()));
        m_graphActions[index]->setChecked(isShown);
        m_graphActions[index]->setEnabled(!isShown || !isOnlyOne);
    }
    m_channels->setEnabled(std::ranges::any_of(
        m_stack.source().lanes, [](const GraphLane& lane) { return !lane.trace->channels().empty(); }));
    m_fit->setChecked(m_navigator.view().mode() == TimeView::Mode::Whole);
    m_live->setChecked(m_navigator.view().mode() == TimeView::Mode::Live);
    for (QAction* action : std::as_const(m_selectionActions))
        action->setEnabled(m_navigator.selection().has_value());
}

void GraphActions::addTo(QMenu* menu)
{
    menu->setToolTipsVisible(true);
    menu->addActions(m_graphActions.first(std::ssize(graphKinds())) << m_channels);
    menu->addSeparator();
    addAxesMenu(menu);
    menu->addSeparator();
    menu->addActions(m_viewActions + m_selectionActions);
}

void GraphActions::addAxesMenu(QMenu* menu)
{
    QMenu* axes = menu->addMenu(tr("&Y Axis"));
    const auto addMissing = [this, axes] {
        for (auto index = static_cast<std::size_t>(axes->actions().size()); index < m_stack.graphs().size();
             ++index) {
            Graph& graph = m_stack.graphs()[index];
            addAxisActions(axes->addMenu(QString(graph.kind().title).replace('&', "&&")), graph);
        }
        for (qsizetype index = 0; index < axes->actions().size(); ++index)
            axes->actions()[index]->setVisible(m_stack.graphs()[index].isInView());
    };
    addMissing();
    connect(axes, &QMenu::aboutToShow, this, addMissing);
}

void GraphActions::askForChannels()
{
    auto* picker = new ChannelPicker(m_stack.source(), m_stack.shownGraphs(), &m_widget);
    picker->setAttribute(Qt::WA_DeleteOnClose);
    connect(picker, &ChannelPicker::toggled, this, &GraphActions::setGraphShown);
    picker->open();
}

void GraphActions::setGraphShown(const QString& key, bool shown)
{
    QStringList keys = m_stack.shownGraphs();
    keys.removeAll(key);
    emit graphsRequested(shown ? keys << key : keys);
}

void GraphActions::addAxisActions(QMenu* menu, Graph& graph)
{
    menu->setToolTipsVisible(true);
    auto* modes = new QActionGroup(menu);
    const auto add = [&](AxisMode mode, const QString& text, const QString& help) {
        QAction* action = menu->addAction(text, this, [this, &graph, mode] {
            graph.setMode(mode);
            emit axisChanged();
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

void GraphActions::askForRange(Graph& graph)
{
    auto* dialog = new RangeDialog(graph, &m_widget);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, &graph, dialog] {
        graph.fixAxis(dialog->low(), dialog->high());
        emit axisChanged();
    });
    dialog->open();
}

void GraphActions::popUp(QPoint globalPosition, Graph* graph)
{
    auto* menu = new QMenu(&m_widget);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    if (graph != nullptr)
        addAxisActions(menu, *graph);
    else
        addAxesMenu(menu);
    menu->addSeparator();
    menu->addActions(m_viewActions + m_selectionActions);
    menu->addSeparator();
    for (qsizetype index = 0; index < m_graphActions.size(); ++index) {
        if (index < std::ssize(graphKinds()) || m_stack.graphs()[index].isInView())
            menu->addAction(m_graphActions[index]);
    }
    menu->addAction(m_channels);
    menu->popup(globalPosition);
}

} // namespace loopscope
