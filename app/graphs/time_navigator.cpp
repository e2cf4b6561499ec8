#include "app/graphs/time_navigator.h"

#include "app/graphs/graph_data.h"
#include "core/time/units.h"

#include <utility>

namespace loopscope {
namespace {

/// Two frames at the highest rate.
constexpr Nanoseconds shortestViewSpan = std::chrono::microseconds(200);

/// A stall would push every other frame out of a live view. So while one is recent the view is wider: it
/// holds the stall, and a whole span on either side.
Nanoseconds spanAroundStall(const Trace& trace, Nanoseconds span)
{
    const Nanoseconds end = trace.times().back();
    const FrameSpan recent = framesIn(trace, {end - span, end});
    const Nanoseconds longest = fromMs(trace[seriesName::rawDt].extremes(recent.begin, recent.end).max);
    const bool isStall = longest > std::max<Nanoseconds>(span / 2, std::chrono::milliseconds(200));
    return isStall ? span * (longest / span + 2) + span / 2 : span;
}

} // namespace

void TimeView::follow(const GraphSource& source, bool hasOnlyGrown)
{
    const Nanoseconds endBefore = std::exchange(m_extent, source.extent()).to;
    if (m_extent.to > endBefore && std::exchange(m_resumesOnGrowth, false) && m_mode == Mode::Still)
        m_mode = Mode::Live;
    if (m_mode == Mode::Live) {
        place(m_extent.to, source.lanes.empty() || source.lanes.front().trace->empty()
                               ? m_liveSpan
                               : spanAroundStall(*source.lanes.front().trace, m_liveSpan));
    } else if (m_mode == Mode::Still) {
        place(m_range.from,
              hasOnlyGrown ? m_range.span() : limitedSpan(static_cast<double>(m_range.span().count())));
    } else if (!hasOnlyGrown) {
        fit();
    } else if (m_extent.to > m_range.to) {
        // With room to grow into, so that not every frame changes the scale.
        place(m_extent.from, m_extent.span() + m_extent.span() / 4);
    }
}

void TimeView::setLiveSpan(Nanoseconds span)
{
    m_setSpan = std::clamp(span, shortestViewSpan, limits::runLength);
    m_liveSpan = m_setSpan;
}

void TimeView::goLive()
{
    m_mode = Mode::Live;
    m_liveSpan = m_setSpan;
    place(m_extent.to, m_liveSpan);
}

void TimeView::resume()
{
    if (m_mode != Mode::Still)
        return;
    reveal(m_extent.to);
    m_resumesOnGrowth = true;
}

void TimeView::fit()
{
    m_mode = Mode::Whole;
    place(m_extent.from,
          m_extent.span() > Nanoseconds(0) ? std::max(m_extent.span(), shortestViewSpan) : m_liveSpan);
}

void TimeView::show(TimeRange range)
{
    m_resumesOnGrowth = false;
    m_mode = Mode::Still;
    const Nanoseconds span = limitedSpan(static_cast<double>(range.span().count()));
    place(range.from + (range.span() - span) / 2, span);
}

void TimeView::zoom(double factor, Nanoseconds anchor)
{
    if (m_mode == Mode::Whole && factor >= 1)
        return;
    m_resumesOnGrowth = false;
    const auto before = static_cast<double>(m_range.span().count());
    const Nanoseconds span = limitedSpan(before * factor);
    const double share = static_cast<double>((anchor - m_range.from).count()) / before;
    m_mode = Mode::Still;
    place(anchor - Nanoseconds(roundToWhole(share * static_cast<double>(span.count()))), span);
}

void TimeView::reveal(Nanoseconds time)
{
    m_resumesOnGrowth = false;
    if (m_mode == Mode::Live)
        m_mode = Mode::Still;
    if (m_range.contains(time))
        return;
    // A step past the edge scrolls a little, and a jump lands in the middle.
    const Nanoseconds span = m_range.span();
    Nanoseconds from = time - span / 2;
    if (time < m_range.from && time > m_range.from - span / 4)
        from = time - span / 8;
    else if (time > m_range.to && time < m_range.to + span / 4)
        from = time - span + span / 8;
    place(from, span);
}

void TimeView::stickToEnd()
{
    if (m_mode != Mode::Still || !showsEnd())
        return;
    m_mode = Mode::Live;
    m_liveSpan = m_range.span();
}

Nanoseconds TimeView::limitedSpan(double nanoseconds) const
{
    const Nanoseconds longest =
        std::max<Nanoseconds>({m_extent.span(), m_liveSpan, std::chrono::seconds(10)});
    return Nanoseconds(roundToWhole(std::clamp(nanoseconds, static_cast<double>(shortestViewSpan.count()),
                                               static_cast<double>(longest.count()))));
}

void TimeView::place(Nanoseconds from, Nanoseconds span)
{
    from = std::max(std::min(from, m_extent.to - span), m_extent.from);
    m_range = {from, from + span};
}

void TimeNavigator::followLive()
{
    m_view.goLive();
    follow(true);
    emit changed();
}

void TimeNavigator::setLiveSpan(Nanoseconds span)
{
    m_view.setLiveSpan(span);
    follow(true);
    emit changed();
}

void TimeNavigator::fitAll()
{
    follow(true);
    m_view.fit();
    emit changed();
}

void TimeNavigator::showRange(TimeRange range)
{
    follow(true);
    m_view.show(range.ordered());
    emit changed();
}

void TimeNavigator::moveView(TimeRange range)
{
    m_view.show(range);
    stickToEnd();
}

void TimeNavigator::panBy(double shareOfView)
{
    const TimeRange view = m_view.range();
    moveView(view.shifted(fromSeconds(toSeconds(view.span()) * std::clamp(shareOfView, -1.0, 1.0))));
}

void TimeNavigator::zoomAbout(Nanoseconds anchor, double factor)
{
    m_view.zoom(factor, anchor);
    stickToEnd();
}

void TimeNavigator::stickToEnd()
{
    if (!m_cursor)
        m_view.stickToEnd();
    emit changed();
}

void TimeNavigator::zoomAboutCursor(double factor, Nanoseconds otherwise)
{
    const TimeRange view = m_view.range();
    const auto cursor = cursorStop();
    if (cursor && view.contains(m_source.timeline()[*cursor].end.time))
        zoomAbout(m_source.timeline()[*cursor].end.time, factor);
    else
        zoomAbout(m_view.mode() == TimeView::Mode::Live ? view.to : otherwise, factor);
}

std::optional<std::int64_t> TimeNavigator::cursorStop() const
{
    const Timeline timeline = m_source.timeline();
    if (!m_cursor || timeline.empty() || m_cursor->time < timeline[timeline.first()].start ||
        *m_cursor > timeline[timeline.size() - 1].end)
        return std::nullopt;
    return std::max(timeline.after(*m_cursor) - 1, timeline.first());
}

void TimeNavigator::setCursor(std::optional<Moment> moment)
{
    const auto stopBefore = cursorStop();
    if (std::exchange(m_cursor, moment) == moment)
        return;
    follow(true);
    const auto stop = cursorStop();
    if (!moment)
        m_view.resume();
    else if (stop && !m_isCursorDragged)
        m_view.reveal(m_source.timeline()[*stop].end.time);
    if (stopBefore && stop == *stopBefore + 1)
        emit cursorStepped();
    else
        emit changed();
}

void TimeNavigator::requestCursor(std::int64_t stop)
{
    const Timeline timeline = m_source.timeline();
    if (timeline.empty())
        return;
    const Moment moment = timeline[std::clamp(stop, timeline.first(), timeline.size() - 1)].end;
    if (moment == m_cursor)
        return;
    setCursor(moment);
    emit cursorRequested(moment);
}

void TimeNavigator::moveCursorBy(qint64 frames, bool selects)
{
    const Timeline timeline = m_source.timeline();
    if (timeline.empty())
        return;
    const std::int64_t from = cursorStop().value_or(timeline.size() - 1);
    const std::int64_t to =
        from + std::clamp<std::int64_t>(frames, timeline.first() - from, timeline.size() - 1 - from);
    if (selects) {
        Nanoseconds anchor = timeline[from].end.time;
        if (m_selection && (m_selection->from == anchor || m_selection->to == anchor))
            anchor = m_selection->from == anchor ? m_selection->to : m_selection->from;
        setSelection(TimeRange{anchor, timeline[to].end.time});
    }
    requestCursor(to);
}

qint64 TimeNavigator::framesInView() const
{
    const Timeline timeline = m_source.timeline();
    return timeline.empty() ? 0
                            : timeline.nearest(m_view.range().to) - timeline.nearest(m_view.range().from) + 1;
}

void TimeNavigator::requestLive()
{
    m_cursor.reset();
    followLive();
    emit liveRequested();
}

void TimeNavigator::setSelection(std::optional<TimeRange> range)
{
    if (range) {
        const TimeRange extent = m_source.extent();
        range =
            TimeRange{std::max(range->ordered().from, extent.from), std::min(range->ordered().to, extent.to)};
        if (range->span() <= Nanoseconds(0))
            range.reset();
    }
    if (std::exchange(m_selection, range) == range)
        return;
    emit changed();
    emit selectionChanged();
}

void TimeNavigator::zoomToSelection()
{
    if (m_selection)
        showRange({m_selection->from - m_selection->span() / 20, m_selection->to + m_selection->span() / 20});
}

} // namespace loopscope
