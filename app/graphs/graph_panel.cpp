#include "app/graphs/graph_panel.h"

#include "app/graphs/graph_actions.h"
#include "app/graphs/graph_bar.h"
#include "app/graphs/graph_pointer.h"
#include "app/graphs/graph_stack.h"
#include "app/graphs/overview_strip.h"

#include <QKeyEvent>
#include <QMenu>
#include <QPaintEvent>
#include <QPainter>
#include <QScrollBar>

namespace loopscope {
namespace {

/// Numbers that change faster cannot be read, and laying them out costs more than the plots do.
constexpr int msBetweenReadings = 150;

} // namespace

GraphPanel::GraphPanel(QWidget* parent)
    : QWidget(parent),
      m_stack(std::make_unique<GraphStack>(GraphStyle(palette(), font(), devicePixelRatio()))),
      m_navigator(m_stack->source()),
      m_pointer(std::make_unique<GraphPointer>(*this, *m_stack, m_navigator)),

      m_actions(new GraphActions(*this, *m_stack, m_navigator))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Graphs"));
    setAccessibleDescription(
        tr("The arrow keys move the cursor, plus and minus zoom, and End returns to live"));

    auto* menu = new QMenu(this);
    addActionsTo(menu);
    m_bar = new GraphBar(m_actions->fit(), m_actions->live(), menu, this);
    m_scrollBar = new QScrollBar(Qt::Vertical, this);
    m_scrollBar->setFocusPolicy(Qt::TabFocus);
    m_scrollBar->setAttribute(Qt::WA_NoMousePropagation); // or the wheel would zoom once it reaches an end
    m_scrollBar->setAccessibleName(tr("Scroll the graphs"));
    m_overview = new OverviewStrip(*m_stack, this);
    connectParts();

    m_lastReadings.setSingleShot(true);
    m_lastReadings.setInterval(2 * msBetweenReadings);
    connect(&m_lastReadings, &QTimer::timeout, this, [this] { refreshReadings(true); });
    layOut();
}

GraphPanel::~GraphPanel() = default;

void GraphPanel::connectParts()
{
    const auto redraw = [this] { refresh(); };
    connect(&m_navigator, &TimeNavigator::changed, this, redraw);
    connect(&m_navigator, &TimeNavigator::cursorStepped, this, [this] { showProgress(true); });
    connect(&m_navigator, &TimeNavigator::selectionChanged, this, &GraphPanel::selectionChanged);
    connect(&m_navigator, &TimeNavigator::liveRequested, this, &GraphPanel::liveRequested);
    connect(&m_navigator, &TimeNavigator::cursorRequested, this, [this](Moment moment) {
        refreshReadings(false);
        emit cursorRequested(moment);
    });
    connect(m_pointer.get(), &GraphPointer::positionChanged, this,
            [this] { update(m_stack->read(overlay())); });
    connect(m_pointer.get(), &GraphPointer::axisChanged, this, redraw);
    connect(m_actions, &GraphActions::axisChanged, this, redraw);
    connect(m_actions, &GraphActions::graphsRequested, this, &GraphPanel::setShownGraphs);
    connect(m_scrollBar, &QScrollBar::valueChanged, this, redraw);
    connect(m_pointer.get(), &GraphPointer::scrollRequested, this,
            [this](int graphs) { m_scrollBar->setValue(m_scrollBar->value() + graphs); });
    connect(m_actions, &GraphActions::zoomRequested, m_pointer.get(), &GraphPointer::zoom);
    connect(m_bar, &GraphBar::laneToggled, this, &GraphPanel::setLaneShown);
    connect(m_overview, &OverviewStrip::viewRequested, &m_navigator, &TimeNavigator::moveView);
}

void GraphPanel::setData(GraphData graphData)
{
    const auto hiddenBefore = m_stack->source().hidden;
    m_stack->setData(std::move(graphData));
    const GraphSource& source = m_stack->source();
    m_navigator.follow(false);
    m_bar->showLanes(source);
    layOut();
    setSelection(m_navigator.selection());
    if (source.hidden != hiddenBefore)
        emit laneVisibilityChanged();
}

void GraphPanel::framesAdded()
{
    const TimeRange before = view().range();
    const bool showedEnd = view().showsEnd();
    m_navigator.follow(true);
    showProgress(showedEnd || view().range() != before);
}

void GraphPanel::showProgress(bool hasScrolled)
{
    if (!isVisible())
        return;
    QElapsedTimer clock;
    clock.start();
    if (m_stack->arrange(m_stackArea, view().range()))
        update(m_stackArea);
    else if (hasScrolled)
        update(m_stack->scrollingRegion());
    if (m_sinceReadings.hasExpired(msBetweenReadings))
        refreshReadings(true);
    else if (!m_lastReadings.isActive())
        m_lastReadings.start();
    m_paintTime += Nanoseconds(clock.nsecsElapsed());
}

std::optional<std::pair<Nanoseconds, Nanoseconds>> GraphPanel::selection() const
{
    const std::optional<TimeRange>& range = m_navigator.selection();
    return range ? std::optional(std::pair(range->from, range->to)) : std::nullopt;
}

void GraphPanel::setShownGraphs(const QStringList& keys)
{
    const QStringList before = shownGraphs();
    m_stack->showGraphs(keys);
    refresh();
    const QStringList after = shownGraphs();
    const auto added = std::ranges::find_if(after, [&](const QString& key) { return !before.contains(key); });
    if (added != after.end())
        scrollToGraph(*added);
}

QStringList GraphPanel::shownGraphs() const
{
    return m_stack->shownGraphs();
}

bool GraphPanel::isLaneShown(int lane) const
{
    return lane < 0 || lane >= limits::lanes || !m_stack->source().hidden[lane];
}

void GraphPanel::setLaneShown(int lane, bool shown)
{
    if (lane < 0 || lane >= std::ssize(m_stack->source().lanes) || isLaneShown(lane) == shown)
        return;
    m_stack->setLaneHidden(lane, !shown);
    m_bar->showLanes(m_stack->source());
    refresh(true);
    emit laneVisibilityChanged();
}

void GraphPanel::addActionsTo(QMenu* menu)
{
    m_actions->addTo(menu);
}

QAction* GraphPanel::channelsAction() const
{
    return m_actions->channels();
}

QVariantMap GraphPanel::saveState() const
{
    return savedGraphSettings(*m_stack);
}

void GraphPanel::restoreState(const QVariantMap& state)
{
    restoreGraphSettings(*m_stack, state);
    setLiveSpan(TimeView::defaultLiveSpan);
}

Nanoseconds GraphPanel::takePaintTime()
{
    return std::exchange(m_paintTime, {}) + m_overview->takePaintTime();
}

QSize GraphPanel::sizeHint() const
{
    return QSize(40, 44) * fontMetrics().height();
}

QSize GraphPanel::minimumSizeHint() const
{
    return QSize(18, 18) * std::min(fontMetrics().height(), 20);
}

GraphOverlay GraphPanel::overlay() const
{
    return {m_navigator.cursorStop(), m_navigator.selection(), m_pointer->position()};
}

void GraphPanel::restyle()
{
    m_stack->setStyle(GraphStyle(palette(), font(), devicePixelRatio()));
    layOut();
}

void GraphPanel::layOut()
{
    m_bar->setGeometry(0, 0, width(), m_bar->arrange(width()));
    refresh(true);
}

void GraphPanel::placeStackAndScrollBar()
{
    // The outermost pixels are left for the focus frame.
    const QRect area(QPoint(1, m_bar->height()),
                     QPoint(width() - 2, height() - m_stack->style().line * 5 / 2));
    const int room = m_stack->roomForGraphs(area.height());
    const int beyond = std::max(static_cast<int>(shownGraphs().size()) - room, 0);
    const QSignalBlocker quiet(m_scrollBar);
    m_scrollBar->setRange(0, beyond);
    m_scrollBar->setPageStep(room - 1);
    m_scrollBar->setVisible(beyond > 0);
    const int barWidth = beyond > 0 ? m_scrollBar->sizeHint().width() : 0;
    m_stackArea = area.adjusted(0, 0, -barWidth, 0);
    m_scrollBar->setGeometry(m_stackArea.right() + 1, area.top(), barWidth, area.height());
    m_stack->scrollTo(m_scrollBar->value(), room);
}

void GraphPanel::scrollToGraph(const QString& key)
{
    const auto place = static_cast<int>(shownGraphs().indexOf(key));
    if (place > 0) // the top one is always in view
        m_scrollBar->setValue(std::clamp(m_scrollBar->value(), place - m_scrollBar->pageStep(), place - 1));
}

void GraphPanel::refresh(bool hasNewFrames)
{
    placeStackAndScrollBar();
    m_stack->arrange(m_stackArea, view().range());
    const QRect plots = m_stack->plots();
    const int line = m_stack->style().line;
    m_overview->setGeometry(plots.left() - 1, m_stackArea.bottom() + line / 4, plots.width() + 2,
                            line * 7 / 4);
    refreshReadings(hasNewFrames);
    update();
}

void GraphPanel::refreshReadings(bool hasNewFrames)
{
    m_lastReadings.stop();
    m_sinceReadings.start();
    m_actions->update();
    update(m_stack->read(overlay()));
    m_overview->showState(view().range(), overlay(), hasNewFrames);
}

bool GraphPanel::event(QEvent* event)
{
    const QEvent::Type type = m_overview != nullptr ? event->type() : QEvent::None;
    if (type == QEvent::Resize || type == QEvent::Show)
        layOut();
    else if (type == QEvent::PaletteChange || type == QEvent::FontChange)
        restyle();
    return QWidget::event(event);
}

void GraphPanel::keyPressEvent(QKeyEvent* event)
{
    if (!pressKey(*event))
        QWidget::keyPressEvent(event);
}

bool GraphPanel::pressKey(const QKeyEvent& event)
{
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    const int key = event.key();
    const auto isAny = [key](std::initializer_list<int> keys) {
        return std::ranges::find(keys, key) != keys.end();
    };
    const bool isShifted = event.modifiers().testFlag(Qt::ShiftModifier);
    if ((key == Qt::Key_End && !isShifted) || key == Qt::Key_L)
        m_navigator.requestLive();
    else if (isAny({Qt::Key_Plus, Qt::Key_Equal, Qt::Key_W, Qt::Key_Up}))
        m_pointer->zoom(0.5);
    else if (isAny({Qt::Key_Minus, Qt::Key_S, Qt::Key_Down}))
        m_pointer->zoom(2);
    else if (isAny({Qt::Key_A, Qt::Key_D}))
        m_navigator.panBy(key == Qt::Key_A ? -0.2 : 0.2);
    else if (key == Qt::Key_F)
        m_navigator.fitAll();
    else if (key == Qt::Key_Z)
        m_navigator.zoomToSelection();
    else if (key == Qt::Key_Escape && m_navigator.selection())
        m_navigator.setSelection({});
    else if (key >= Qt::Key_1 && key < Qt::Key_1 + limits::lanes)
        setLaneShown(key - Qt::Key_1, !isLaneShown(key - Qt::Key_1));
    else
        return moveCursorByKey(key, isShifted);
    return true;
}

bool GraphPanel::moveCursorByKey(int key, bool selects)
{
    qint64 frames = 0;
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        frames = 1;
    else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        frames = std::max<qint64>(m_navigator.framesInView() / 2, 1);
    else if (key == Qt::Key_Home || key == Qt::Key_End)
        frames = std::numeric_limits<qint64>::max();
    else
        return false;
    m_pointer->forget();
    const bool goesBack = key == Qt::Key_Left || key == Qt::Key_PageUp || key == Qt::Key_Home;
    m_navigator.moveCursorBy(goesBack ? -frames : frames, selects);
    return true;
}

void GraphPanel::contextMenuEvent(QContextMenuEvent* event)
{
    const bool isPointedAt = event->reason() == QContextMenuEvent::Mouse;
    m_actions->popUp(event->globalPos(), isPointedAt ? m_stack->graphAt(event->pos().y()) : nullptr);
}

void GraphPanel::paintEvent(QPaintEvent* event)
{
    QElapsedTimer clock;
    clock.start();
    if (m_stack->style().pixelRatio != devicePixelRatio())
        restyle(); // the window has moved to another screen
    QPainter painter(this);
    const GraphStyle& style = m_stack->style();
    const QRegion around = event->region() - m_stackArea;
    for (const QRect& part : around)
        painter.fillRect(part, style.window);
    m_stack->paint(painter, event->region(), overlay());
    if (!around.isEmpty()) {
        const QString caption = m_stack->source().extent().from > Nanoseconds(0) ? tr("Kept") : tr("All");
        style.drawText(painter,
                       QPoint(m_overview->x() - style.line / 4 - style.widthOf(caption),
                              m_overview->geometry().center().y() - style.line / 2),
                       caption, style.faintText);
        if (hasFocus())
            style.drawFocusFrame(painter, rect());
    }
    m_paintTime += Nanoseconds(clock.nsecsElapsed());
}

} // namespace loopscope
