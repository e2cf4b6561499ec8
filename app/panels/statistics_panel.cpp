#include "app/panels/statistics_panel.h"

#include "app/graphs/graph_panel.h"
#include "app/graphs/time_axis.h"
#include "app/graphs/value_axis.h"
#include "app/panels/distribution_charts.h"
#include "app/session/session.h"
#include "core/time/units.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace loopscope {
StatisticsPanel::StatisticsPanel(QWidget* parent) : QWidget(parent)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAccessibleName(tr("Statistics"));
    setFocusPolicy(Qt::StrongFocus);
    auto* copy = new QAction(tr("&Copy Figures"), this);
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    copy->setToolTip(tr("Copy these figures as text"));
    connect(copy, &QAction::triggered, this, [this] { QGuiApplication::clipboard()->setText(text()); });
    addAction(copy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void StatisticsPanel::setFrames(const Clock& clock, std::int64_t begin, std::int64_t end,
                                const QString& caption, const std::shared_ptr<const Measurements>& capture)
{
    const auto sum = [clock, begin, end, caption, capture] {
        const Deltas deltas =
            capture ? Deltas(capture->deltas.begin() + begin, capture->deltas.begin() + std::max(begin, end))
                    : deltasOf(clock, begin, end);
        return FrameSummary{caption, frameStatistics(deltas), frameHistogram(deltas, 40),
                            percentileCurve(deltas)};
    };
    constexpr std::int64_t mostAtOnce = 4000; // a fraction of a millisecond's work
    m_job.cancel();
    if (end - begin <= mostAtOnce)
        showSummary(sum());
    else
        m_job.start([sum](Job::Control&) { return sum(); },
                    [this](FrameSummary summary) { showSummary(std::move(summary)); });
}

void StatisticsPanel::showSummary(FrameSummary summary)
{
    m_summary = std::move(summary);
    setAccessibleDescription(text());
    update();
}

std::vector<StatisticsPanel::Figure> StatisticsPanel::figures() const
{
    const FrameStatistics& all = m_summary.statistics;
    const auto fps = [](double value) { return tr("%1 fps").arg(formatReading(value)); };
    const auto ms = [](double value) { return tr("%1 ms").arg(formatReading(value)); };
    const QString low = tr("The rate of the slowest %1% of frames: 1000 over their mean length in ms");
    const QString percentile = tr("%1% of frames were this long or shorter");
    return {{tr("Average"), fps(all.fps), tr("Frames over total time, not the mean of each frame's rate")},
            {tr("1% low"), fps(all.low1Fps), low.arg(1)},
            {tr("0.1% low"), fps(all.low01Fps), low.arg(0.1)},
            {tr("Median"), ms(all.p50Ms), percentile.arg(50)},
            {tr("95th"), ms(all.p95Ms), percentile.arg(95)},
            {tr("99th"), ms(all.p99Ms), percentile.arg(99)},
            {tr("Longest"), ms(all.maxMs), tr("The longest frame. The shortest took %1").arg(ms(all.minMs))}};
}

QString StatisticsPanel::text() const
{
    QStringList lines{m_summary.caption};
    if (m_summary.statistics.frames == 0)
        return m_summary.caption;
    for (const Figure& figure : figures())
        lines.append(figure.name + '\t' + figure.value + '\t' + figure.definition);
    return lines.join('\n');
}

QSize StatisticsPanel::sizeHint() const
{
    return QSize(40, 12) * fontMetrics().height();
}

QSize StatisticsPanel::minimumSizeHint() const
{
    return QSize(12, 10) * fontMetrics().height();
}

StatisticsPanel::Areas StatisticsPanel::areas(const GraphStyle& style) const
{
    const int line = style.line;
    const QRect inner = rect().adjusted(line / 2, line / 4, -line / 2, -line / 4);
    Areas result;
    result.footer = QRect(inner.left(), inner.bottom() + 1 - line, inner.width(), line);
    const QRect body = inner.adjusted(0, line * 5 / 4, 0, -line * 5 / 4);
    const int figuresWidth = style.widthOf(tr("0.1% low")) + style.widthOf(tr("%1 fps").arg("000.0")) + line;
    result.figures = QRect(body.left(), body.top(), figuresWidth, body.height());
    result.rowHeight = std::clamp(body.height() / static_cast<int>(figures().size()), line - 1, line * 3 / 2);
    const QRect charts = body.adjusted(figuresWidth + line / 2, 0, 0, 0);
    if (charts.width() >= 16 * line) {
        result.histogram = charts.adjusted(0, 0, -charts.width() / 2 - line / 4, 0);
        result.curve = charts.adjusted(charts.width() / 2 + line / 4, 0, 0, 0);
    } else if (charts.width() >= 8 * line) {
        result.histogram = charts;
    }
    return result;
}

QString StatisticsPanel::helpAt(QPoint position) const
{
    const GraphStyle style(palette(), font(), devicePixelRatio());
    const Areas at = areas(style);
    if (at.histogram.contains(position))
        return DistributionCharts(style, at.histogram).describe(m_summary.histogram, position.x());
    if (at.curve.contains(position))
        return DistributionCharts(style, at.curve).describe(m_summary.curve, position.x());
    const std::vector<Figure> all = figures();
    const int row = (position.y() - at.figures.top()) / at.rowHeight;
    return at.figures.contains(position) && row < std::ssize(all) ? all[row].definition : QString();
}

bool StatisticsPanel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || m_summary.statistics.frames == 0)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), helpAt(help->pos()), this);
    return true;
}

void StatisticsPanel::paintEvent(QPaintEvent* /*event*/)
{
    const GraphStyle style(palette(), font(), devicePixelRatio());
    QPainter painter(this);
    painter.fillRect(rect(), style.window);
    if (hasFocus())
        style.drawFocusFrame(painter, rect());
    const FrameStatistics& all = m_summary.statistics;
    if (all.frames == 0) {
        painter.setPen(style.faintText);
        painter.drawText(rect(), Qt::AlignCenter,
                         m_job.isRunning() ? tr("Summing the frames…") : tr("No frames yet"));
        return;
    }
    const Areas at = areas(style);
    const QString span = formatSpan(fromSeconds(all.durationS));
    const QString size = all.frames == 1
                             ? tr("1 frame in %1").arg(span)
                             : tr("%1 frames in %2").arg(QLocale().toString(qint64{all.frames}), span);
    const QFontMetrics bold(style.titleFont);
    const QString caption = bold.elidedText(m_summary.caption.simplified(), Qt::ElideMiddle,
                                            at.footer.width() - style.widthOf(size) - style.line);
    const QPoint corner(at.footer.left(), style.line / 4);
    painter.setFont(style.titleFont);
    painter.setPen(style.text);
    painter.drawText(corner + QPoint(0, bold.ascent()), caption);
    painter.setFont(style.font);
    style.drawText(
        painter, corner + QPoint(caption.isEmpty() ? 0 : bold.horizontalAdvance(caption) + style.line / 2, 0),
        size, style.faintText);

    int y = at.figures.top();
    for (const Figure& figure : figures()) {
        style.drawText(painter, QPoint(at.figures.left(), y), figure.name, style.faintText);
        style.drawText(painter, QPoint(at.figures.right() - style.widthOf(figure.value), y), figure.value,
                       style.text);
        y += at.rowHeight;
    }
    if (!at.histogram.isEmpty())
        DistributionCharts(style, at.histogram).paint(painter, m_summary.histogram);
    if (!at.curve.isEmpty())
        DistributionCharts(style, at.curve).paint(painter, m_summary.curve);
    const QString definition = tr("Lows: the mean of the slowest 1% or 0.1% of frames, as a rate");
    style.drawText(painter, at.footer.topLeft(),
                   fontMetrics().elidedText(definition, Qt::ElideRight, at.footer.width()), style.faintText);
}

RangeStatistics::RangeStatistics(Session& session, const GraphPanel& graphs)
    : LivePanel(session, std::chrono::milliseconds(1000)), m_graphs(graphs), m_statistics(new StatisticsPanel)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_statistics);
    connect(&graphs, &GraphPanel::selectionChanged, this, &LivePanel::refreshNow);
    connect(&session.transport(), &Transport::runChanged, this, [this] {
        m_shown[0] = -1;
        refreshNow();
    });
}

void RangeStatistics::refresh()
{
    const Run& run = session().run();
    const int lane = session().inspectedLane();
    const Trace& trace = run.trace(lane);
    // The log outlasts the trace, so the figures can cover more than the graphs do.
    std::int64_t begin = run.log().isWhole ? 0 : std::min(trace.first() + 1, trace.size());
    std::int64_t end = trace.size();
    QString caption =
        run.log().isWhole
            ? tr("Whole run")
            : tr("From %1 s; the rest was dropped").arg(toSeconds(trace.startOf(begin)), 0, 'f', 0);
    constexpr std::int64_t mostWhileLive = 200'000;
    if (const auto range = m_graphs.selection()) {
        begin = std::max(trace.times().upperBound(range->first), begin);
        end = trace.times().upperBound(range->second);
        caption =
            tr("%1 to %2 s").arg(toSeconds(range->first), 0, 'f', 2).arg(toSeconds(range->second), 0, 'f', 2);
    } else if (session().transport().isPlaying() && !session().transport().isInPast() &&
               end - begin > mostWhileLive) {
        begin = end - mostWhileLive;
        caption = tr("Latest frames");
    }
    if (session().run().laneCount() > 1)
        caption = tr("%1 · %2").arg(caption, session().laneName(lane));
    if (const std::array<std::int64_t, 3> wanted{lane, begin, end};
        std::exchange(m_shown, wanted) != wanted) {
        const Frames& frames = run.now().lanes()[lane].frames();
        const bool isAsInVerdict = frames.measured && frames.runsAtOnce() &&
                                   std::max(begin, end) <= std::ssize(frames.measured->deltas);
        m_statistics->setFrames(run.log().clockOf(lane), begin, end, caption,
                                isAsInVerdict ? frames.measured : nullptr);
    }
}

} // namespace loopscope
