#include "app/graphs/time_view.h"

#include "app/graphs/graph_source.h"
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
    const Nanoseconds longest = fromMs(trace[Metric::RawDt].extremes(recent.begin, recent.end).max);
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
        place(m_extent.to,
              source.lead() != nullptr ? spanAroundStall(*source.lead(), m_liveSpan) : m_liveSpan);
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

} // namespace loopscope
