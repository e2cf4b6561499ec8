#pragma once

#include "app/graphs/graph_source.h"

namespace loopscope {

/// One lane's frames in a run of columns. The first few lie left of what is drawn, because an upright line
/// more than a pixel wide reaches in from there.
class LaneColumns {
public:
    LaneColumns(const Trace& trace, Nanoseconds start, Nanoseconds perColumn, int count)
        : m_trace(trace), m_start(start), m_perColumn(perColumn), m_edges(count + 1)
    {
        std::int64_t guess = trace.size();
        for (int x = 0; x <= count; ++x) {
            m_edges[x] = trace.times().upperBound(timeAt(x) - Nanoseconds(1), guess);
            guess = m_edges[x] + (x > 0 ? m_edges[x] - m_edges[x - 1] : 0);
        }
    }

    int count() const { return static_cast<int>(m_edges.size()) - 1; }
    const Trace& trace() const { return m_trace; }
    FrameSpan ending(int x) const { return {m_edges[x], m_edges[x + 1]}; }

    FrameSpan touching(int x) const
    {
        if (timeAt(x + 1) <= m_trace.startOf(m_trace.first()))
            return {};
        return {m_edges[x], std::min(m_edges[x + 1] + 1, m_trace.size())};
    }

    /// Each frame's value holds for the length of its delta; or, shifted by one, of the next.
    std::vector<MinMax> levels(Metric metric, int shift = 0) const
    {
        const Series& series = m_trace[metric];
        std::vector<MinMax> result(count());
        for (int x = 0; x < count(); ++x) {
            const FrameSpan frames = touching(x);
            if (frames.count() == 1 && shift == 0)
                result[x] = {series[frames.begin], series[frames.begin]};
            else if (frames.count() > 0)
                result[x] = series.extremes(frames.begin - shift, ending(x).end + 1 - shift);
        }
        return result;
    }

    /// The accumulator fills through each frame's delta, and drops when the frame steps.
    std::vector<MinMax> sawtooth() const
    {
        std::vector<MinMax> result(count());
        for (int x = 0; x < count(); ++x) {
            if (touching(x).count() <= 0)
                continue;
            const FrameSpan ended = ending(x);
            result[x] = m_trace[Metric::AccumulatorBefore].extremes(ended.begin, ended.end);
            result[x].include(m_trace[Metric::Accumulator].extremes(ended.begin, ended.end));
            result[x].include(filledAt(x));
            result[x].include(filledAt(x + 1));
        }
        return result;
    }

private:
    Nanoseconds timeAt(int x) const { return m_start + m_perColumn * x; }

    MinMax filledAt(int x) const
    {
        const std::int64_t index = m_edges[x];
        if (index >= m_trace.size() || timeAt(x) <= m_trace.startOf(index))
            return {};
        const Nanoseconds start = m_trace.startOf(index);
        const float share = static_cast<float>((timeAt(x) - start).count()) /
                            static_cast<float>((m_trace.times()[index] - start).count());
        const float from = index > m_trace.first() ? m_trace[Metric::Accumulator][index - 1] : 0;
        const float value = from + (m_trace[Metric::AccumulatorBefore][index] - from) * share;
        return {value, value};
    }

    const Trace& m_trace;
    Nanoseconds m_start;
    Nanoseconds m_perColumn;
    std::vector<std::int64_t> m_edges; ///< the first frame that ends at or after each column's start
};

} // namespace loopscope
