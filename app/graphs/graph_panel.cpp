#include "app/graphs/graph_panel.h"

#include "app/graphs/graph_bar.h"
#include "app/graphs/overview_strip.h"

#include <QMenu>
#include <QPaintEvent>
#include <QPainter>

namespace loopscope {
namespace {

/// Numbers that change faster cannot be read, and laying them out costs more than the plots do.
constexpr int msBetweenReadings = 150;
constexpr int graphStateVersion = 1;

} // namespace

GraphPanel::GraphPanel(QWidget* parent)
    : QWidget(parent),
      m_stack(std::make_unique<GraphStack>(GraphStyle(palette(), font(), devicePixelRatio())))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Graphs"));
    setAccessibleDescription(
        tr("The arrow keys move the cursor, plus and minus zoom, and End returns to live"));

    createActions();
    auto* menu = new QMenu(this);
    addActionsTo(menu);
    m_bar = new GraphBar(m_fitAction, m_liveAction, menu, this);
    connect(m_bar, &GraphBar::laneToggled, this, &GraphPanel::setLaneShown);
    m_overview = new OverviewStrip(*m_stack, this);
    connect(m_overview, &OverviewStrip::viewRequested, this, &GraphPanel::moveView);

    m_lastReadings.setSingleShot(true);
    m_lastReadings.setInterval(2 * msBetweenReadings);
    connect(&m_lastReadings, &QTimer::timeout, this, [this] { refreshReadings(true); });
    layOut();
}

GraphPanel::~GraphPanel() = default;

void GraphPanel::setData(GraphData graphData)
{
    const auto hiddenBefore = m_stack->source().hidden;
    m_stack->setData(std::move(graphData));
    const GraphSource& source = m_stack->source();
    m_view.follow(source, false);
    m_bar->showLanes(source);
    layOut();
    setSelection(m_selection);
    if (source.hidden != hiddenBefore)
        emit laneVisibilityChanged();
}

void GraphPanel::framesAdded()
{
    const TimeRange before = m_view.range();
    const bool showedEnd = m_view.showsEnd();
    m_view.follow(m_stack->source(), true);
    showProgress(showedEnd || m_view.range() != before);
}

void GraphPanel::showProgress(bool hasScrolled)
{
    if (!isVisible())
        return;
    QElapsedTimer clock;
    clock.start();
    if (m_stack->arrange(m_stackArea, m_view.range()))
        update(m_stackArea);
    else if (hasScrolled)
        update(m_stack->scrollingRegion());
    if (m_sinceReadings.hasExpired(msBetweenReadings))
        refreshReadings(true);
    else if (!m_lastReadings.isActive())
        m_lastReadings.start();
    m_paintTime += Nanoseconds(clock.nsecsElapsed());
}

void GraphPanel::setCursorFrame(std::optional<qint64> frame)
{
    const std::optional<qint64> before = std::exchange(m_cursorFrame, frame);
    if (before == frame)
        return;
    m_view.follow(m_stack->source(), true);
    if (!frame)
        m_view.resume();
    else if (const auto index = overlay().cursor; index && m_drag != Drag::Cursor)
        m_view.reveal(m_stack->source().lead()->times()[*index]);
    if (before && frame == *before + 1)
        showProgress(true); // the past is being played
    else
        refresh();
}

void GraphPanel::followLive()
{
    m_view.goLive();
    m_view.follow(m_stack->source(), true);
    refresh();
}

void GraphPanel::fitAll()
{
    m_view.follow(m_stack->source(), true);
    m_view.fit();
    refresh();
}

void GraphPanel::showRange(Nanoseconds from, Nanoseconds to)
{
    m_view.follow(m_stack->source(), true);
    m_view.show({std::min(from, to), std::max(from, to)});
    refresh();
}

void GraphPanel::setLiveSpan(Nanoseconds span)
{
    m_view.setLiveSpan(span);
    m_view.follow(m_stack->source(), true);
    refresh();
}

std::optional<std::pair<Nanoseconds, Nanoseconds>> GraphPanel::selection() const
{
    return m_selection ? std::optional(std::pair(m_selection->from, m_selection->to)) : std::nullopt;
}

void GraphPanel::setSelection(std::optional<TimeRange> range)
{
    if (range) {
        const TimeRange extent = m_stack->source().extent();
        range = TimeRange{std::max(std::min(range->from, range->to), extent.from),
                          std::min(std::max(range->from, range->to), extent.to)};
        if (range->span() <= Nanoseconds(0))
            range.reset();
    }
    if (std::exchange(m_selection, range) == range)
        return;
    refresh();
    emit selectionChanged();
}

void GraphPanel::setShownGraphs(const QStringList& ids)
{
    m_stack->showGraphs(ids);
    refresh();
}

QStringList GraphPanel::shownGraphs() const
{
    QStringList ids;
    for (const Graph& graph : m_stack->graphs()) {
        if (graph.isShown())
            ids.append(graph.kind().key);
    }
    return ids;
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

QVariantMap GraphPanel::saveState() const
{
    QVariantMap axes;
    for (const Graph& graph : m_stack->graphs()) {
        if (graph.mode() == AxisMode::Fixed)
            axes[graph.kind().key] = QVariantList{graph.axis().low, graph.axis().high};
        else if (graph.mode() == AxisMode::Logarithmic)
            axes[graph.kind().key] = "log";
    }
    return {{"version", graphStateVersion}, {"graphs", shownGraphs()}, {"axes", axes}};
}

void GraphPanel::restoreState(const QVariantMap& state)
{
    const QVariantMap known = state.value("version").toInt() == graphStateVersion ? state : QVariantMap();
    const QVariantMap axes = known.value("axes").toMap();
    for (Graph& graph : m_stack->graphs()) {
        const QVariant axis = axes.value(graph.kind().key);
        graph.setMode(axis.toString() == "log" ? AxisMode::Logarithmic : AxisMode::Automatic);
        if (const QVariantList range = axis.toList(); range.size() == 2)
            graph.fixAxis(range[0].toDouble(), range[1].toDouble());
    }
    setShownGraphs(known.value("graphs").toStringList());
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
    GraphOverlay result{{}, m_selection, m_pointer};
    const Trace* lead = m_stack->source().lead();
    if (m_cursorFrame && lead != nullptr && *m_cursorFrame > lead->first() && *m_cursorFrame <= lead->size())
        result.cursor = *m_cursorFrame - 1;
    return result;
}

void GraphPanel::restyle()
{
    m_stack->setStyle(GraphStyle(palette(), font(), devicePixelRatio()));
    layOut();
}

void GraphPanel::layOut()
{
    const int line = m_stack->style().line;
    m_bar->setGeometry(0, 0, width(), m_bar->arrange(width()));
    // The outermost pixels are left for the focus frame.
    m_stackArea = QRect(QPoint(1, m_bar->height()), QPoint(width() - 2, height() - line * 5 / 2));
    refresh(true);
}

void GraphPanel::refresh(bool hasNewFrames)
{
    m_stack->arrange(m_stackArea, m_view.range());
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
    updateActions();
    update(m_stack->read(overlay()));
    m_overview->showState(m_view.range(), overlay(), hasNewFrames);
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
        const QString caption = tr("All");
        style.drawText(painter,
                       QPoint(m_overview->x() - style.line / 4 - style.widthOf(caption),
                              m_overview->geometry().center().y() - style.line / 2),
                       caption, style.faintText);
        for (const QRect& edge : hasFocus() ? QRegion(rect()) - rect().adjusted(1, 1, -1, -1) : QRegion())
            painter.fillRect(edge, style.accent);
    }
    m_paintTime += Nanoseconds(clock.nsecsElapsed());
}

} // namespace loopscope
