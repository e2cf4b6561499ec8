#include "app/live/cost_meter.h"

#include "core/time/units.h"

#include <limits>

namespace loopscope {

void CostMeter::worked(Nanoseconds update, Nanoseconds drawLoad)
{
    m_update = update;
    m_drawLoad = drawLoad;
}

void CostMeter::record(const Trace& trace, bool isLive, double speed)
{
    const DrawTimes drawing = m_takeDrawTimes ? m_takeDrawTimes() : DrawTimes();
    const auto append = [&](Series& series, Nanoseconds time) {
        constexpr float gap = std::numeric_limits<float>::quiet_NaN();
        while (series.size() + 1 < trace.size())
            series.append(gap);
        series.append(isLive ? static_cast<float>(toMs(time) * speed) : gap);
        series.dropBefore(trace.first());
    };
    append(m_costs.update, m_update);
    append(m_costs.stage, drawing.stage + m_drawLoad);
    append(m_costs.tool, drawing.tool);
}

void CostMeter::truncate(std::int64_t frames)
{
    for (Series* series : {&m_costs.update, &m_costs.stage, &m_costs.tool})
        series->truncate(frames);
}

} // namespace loopscope
