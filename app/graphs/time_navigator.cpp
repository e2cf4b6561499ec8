#include "app/graphs/time_navigator.h"

#include "app/graphs/graph_source.h"
#include "core/time/units.h"

#include <utility>

namespace loopscope {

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
    if (!m_cursorFrame)
        m_view.stickToEnd();
    emit changed();
}

void TimeNavigator::zoomAboutCursor(double factor, Nanoseconds otherwise)
{
    const TimeRange view = m_view.range();
    const auto cursor = cursorIndex();
    if (cursor && view.contains(m_source.lead()->times()[*cursor]))
        zoomAbout(m_source.lead()->times()[*cursor], factor);
    else
        zoomAbout(m_view.mode() == TimeView::Mode::Live ? view.to : otherwise, factor);
}

std::optional<std::int64_t> TimeNavigator::cursorIndex() const
{
    const Trace* lead = m_source.lead();
    if (!m_cursorFrame || lead == nullptr || *m_cursorFrame <= lead->first() || *m_cursorFrame > lead->size())
        return std::nullopt;
    return *m_cursorFrame - 1;
}

void TimeNavigator::setCursorFrame(std::optional<qint64> frame)
{
    const std::optional<qint64> before = std::exchange(m_cursorFrame, frame);
    if (before == frame)
        return;
    follow(true);
    if (!frame)
        m_view.resume();
    else if (const auto index = cursorIndex(); index && !m_isCursorDragged)
        m_view.reveal(m_source.lead()->times()[*index]);
    if (before && frame == *before + 1)
        emit cursorStepped();
    else
        emit changed();
}

void TimeNavigator::requestCursor(qint64 frame)
{
    const Trace* lead = m_source.lead();
    if (lead == nullptr)
        return;
    frame = std::clamp<qint64>(frame, lead->first() + 1, lead->size());
    if (frame == m_cursorFrame)
        return;
    setCursorFrame(frame);
    emit cursorRequested(frame);
}

void TimeNavigator::moveCursorBy(qint64 frames, bool selects)
{
    const Trace* lead = m_source.lead();
    if (lead == nullptr)
        return;
    const std::int64_t from = cursorIndex().value_or(lead->size() - 1);
    const std::int64_t to =
        from + std::clamp<std::int64_t>(frames, lead->first() - from, lead->size() - 1 - from);
    if (selects) {
        Nanoseconds anchor = lead->times()[from];
        if (m_selection && (m_selection->from == anchor || m_selection->to == anchor))
            anchor = m_selection->from == anchor ? m_selection->to : m_selection->from;
        setSelection(TimeRange{anchor, lead->times()[to]});
    }
    requestCursor(to + 1);
}

qint64 TimeNavigator::framesInView() const
{
    return m_source.lead() != nullptr ? framesIn(*m_source.lead(), m_view.range()).count() : 0;
}

void TimeNavigator::requestLive()
{
    m_cursorFrame.reset();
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
