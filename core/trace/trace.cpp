#include "core/trace/trace.h"

#include "core/time/units.h"

namespace loopscope {
namespace {

struct RecordedSeries {
    std::string_view name;
    std::string_view unit;
    double (*valueOf)(const FrameRecord&);
};

double unless(bool isUnlogged, double value)
{
    return isUnlogged ? std::nan("") : value;
}

/// All but the first need a loop.
constexpr std::array<RecordedSeries, 9> recordedSeries{{
    {seriesName::rawDt, "ms", [](const FrameRecord& frame) { return toMs(frame.stepping.raw); }},
    {seriesName::dt, "ms",
     [](const FrameRecord& frame) { return unless(frame.unlogged.dt, frame.stepping.dt * 1000); }},
    {seriesName::accumulatorBefore, "ms",
     [](const FrameRecord& frame) {
         return unless(frame.unlogged.accumulator, frame.stepping.accumulatorBefore * 1000);
     }},
    {seriesName::accumulator, "ms",
     [](const FrameRecord& frame) {
         return unless(frame.unlogged.accumulator, frame.stepping.accumulator * 1000);
     }},
    {seriesName::steps, "",
     [](const FrameRecord& frame) { return unless(frame.unlogged.steps, frame.stepping.steps); }},
    {seriesName::dropped, "ms",
     [](const FrameRecord& frame) { return unless(frame.unlogged.dropped, frame.stepping.dropped * 1000); }},
    {seriesName::animationError, "ms", [](const FrameRecord& frame) { return frame.animationError * 1000; }},
    {seriesName::lag, "ms",
     [](const FrameRecord& frame) {
         return unless(frame.unlogged.steps, frame.shown * 1000 - toMs(frame.time));
     }},
    {seriesName::inputLatency, "ms", [](const FrameRecord& frame) { return frame.latency * 1000; }},
}};

} // namespace

Trace::Trace(bool hasLoop, std::shared_ptr<const Measurements> capture,
             std::shared_ptr<const Measurements> watched)
    : m_recordedCount(hasLoop ? recordedSeries.size() : 1),
      m_capture(std::move(capture)),
      m_watched(std::move(watched))
{
    for (const RecordedSeries& series : std::span(recordedSeries).first(m_recordedCount))
        m_series.push_back({std::string(series.name), std::string(series.unit)});
}

std::optional<CaptureSeries> Trace::sourceOf(std::string_view name) const
{
    auto source = m_watched && name.starts_with(seriesName::channelPrefix) ? captureSeries(*m_watched, name)
                                                                           : std::nullopt;
    return source || !m_capture ? source : captureSeries(*m_capture, name);
}

std::vector<const Channel*> Trace::channels() const
{
    std::vector<const Channel*> all;
    for (const Measurements* source : {watched(), capture()}) {
        for (const Channel& channel :
             source != nullptr ? std::span(source->channels) : std::span<const Channel>())
            all.push_back(&channel);
    }
    return all;
}

bool Trace::has(std::string_view name) const
{
    // A log that does not say which delta its loop used has only the raw one.
    if (name == seriesName::dt && !empty() && (*this)[name].extremes(first(), size()).isEmpty())
        return false;
    return std::ranges::count(m_series, name, &NamedSeries::name) > 0 || sourceOf(name);
}

const NamedSeries* Trace::find(std::string_view name) const
{
    if (const auto own = std::ranges::find(m_series, name, &NamedSeries::name); own != m_series.end())
        return &*own;
    auto made = std::ranges::find(m_captured, name, &NamedSeries::name);
    if (made != m_captured.end() && made->values.size() == size())
        return &*made;
    const auto source = sourceOf(name);
    if (!source)
        return nullptr;
    if (made == m_captured.end())
        made = m_captured.insert(made, {std::string(name), source->unit});
    for (Series& values = made->values; values.size() < size();)
        values.append(source->valueAt(values.size()));
    made->values.dropBefore(first());
    return &*made;
}

const Series& Trace::operator[](std::string_view name) const
{
    static const Series none;
    const NamedSeries* found = find(name);
    return found != nullptr ? found->values : none;
}

void Trace::append(const FrameRecord& frame)
{
    m_times.append(frame.time);
    // Unrolled, so that each value is worked out in line.
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        auto series = m_series.begin();
        ((Index < m_recordedCount
              ? (series++)->values.append(static_cast<float>(recordedSeries[Index].valueOf(frame)))
              : void()),
         ...);
    }(std::make_index_sequence<recordedSeries.size()>());
}

void Trace::measure(std::string_view name, std::string_view unit, float value)
{
    if (std::ranges::count(m_series, name, &NamedSeries::name) == 0)
        m_series.push_back({std::string(name), std::string(unit)});
    Series& values = std::ranges::find(m_series, name, &NamedSeries::name)->values;
    while (values.size() < size())
        values.append(values.size() + 1 == size() ? value : std::numeric_limits<float>::quiet_NaN());
    values.dropBefore(first());
}

void Trace::keepMeasurementsOf(const Trace& other)
{
    for (std::size_t index = other.m_recordedCount; index < other.m_series.size(); ++index) {
        if (std::ranges::count(m_series, other.m_series[index].name, &NamedSeries::name) > 0)
            continue;
        Series& values = m_series.emplace_back(other.m_series[index]).values;
        values.dropBefore(std::min(first(), values.size()));
    }
}

void Trace::truncate(std::int64_t size)
{
    m_times.truncate(size);
    m_captured.clear();
    for (NamedSeries& series : m_series) {
        // A measured series that was taken over may begin later than the trace does.
        if (size < series.values.first())
            series.values = {};
        series.values.truncate(size);
    }
}

void Trace::dropBefore(std::int64_t index)
{
    if (index <= first())
        return;
    m_beforeFirst = m_times[index - 1];
    m_times.dropBefore(index);
    for (NamedSeries& series : m_series)
        series.values.dropBefore(std::min(index, series.values.size()));
}

std::int64_t Trace::bytesUsed() const
{
    std::int64_t bytes = m_times.bytesUsed();
    for (const NamedSeries& series : m_series)
        bytes += series.values.bytesUsed();
    for (const NamedSeries& series : m_captured)
        bytes += series.values.bytesUsed();
    return bytes;
}

} // namespace loopscope
