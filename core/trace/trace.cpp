#include "core/trace/trace.h"

#include "core/time/units.h"

namespace loopscope {

void Trace::append(const FrameRecord& frame)
{
    const auto put = [this](Metric metric, double value) {
        m_series[static_cast<std::size_t>(metric)].append(static_cast<float>(value));
    };
    const FrameSteps& stepping = frame.stepping;
    m_times.append(frame.time);
    put(Metric::RawDt, toMs(stepping.raw));
    put(Metric::Dt, stepping.dt * 1000);
    put(Metric::AccumulatorBefore, stepping.accumulatorBefore * 1000);
    put(Metric::Accumulator, stepping.accumulator * 1000);
    put(Metric::Steps, stepping.steps);
    put(Metric::Dropped, stepping.dropped * 1000);
    put(Metric::AnimationError, frame.animationError * 1000);
    put(Metric::Lag, frame.shown * 1000 - toMs(frame.time));
}

std::vector<Nanoseconds> Trace::deltas(std::int64_t begin, std::int64_t end) const
{
    begin = std::max(begin, first());
    end = std::min(end, size());
    std::vector<Nanoseconds> result;
    result.reserve(static_cast<std::size_t>(std::max<std::int64_t>(end - begin, 0)));
    for (std::int64_t index = begin; index < end; ++index)
        result.push_back(m_times[index] - startOf(index));
    return result;
}

void Trace::truncate(std::int64_t size)
{
    m_times.truncate(size);
    for (Series& series : m_series)
        series.truncate(size);
}

void Trace::dropBefore(std::int64_t index)
{
    if (index <= first())
        return;
    m_beforeFirst = m_times[index - 1];
    m_times.dropBefore(index);
    for (Series& series : m_series)
        series.dropBefore(index);
}

std::int64_t Trace::bytesUsed() const
{
    std::int64_t bytes = m_times.bytesUsed();
    for (const Series& series : m_series)
        bytes += series.bytesUsed();
    return bytes;
}

} // namespace loopscope
