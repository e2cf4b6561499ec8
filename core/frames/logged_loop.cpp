#include "core/frames/logged_loop.h"

#include <algorithm>

namespace loopscope {

LoggedField loggedField(std::string_view column)
{
    const auto found =
        std::ranges::find_if(loggedFields, [&](const auto& field) { return column == field.first; });
    return found != loggedFields.end() ? found->second : nullptr;
}

void LoggedLoop::beginWithStep(double step)
{
    if (m_frames.empty() || !std::isnan(m_frames.front().step))
        return;
    m_frames.front().step = step;
    m_seen.step = std::fmax(m_seen.step, step);
}

void LoggedLoop::set(std::size_t index, const LoggedFrame& frame)
{
    m_frames.resize(index);
    m_frames.push_back(frame);
    for (const auto& [key, field] : loggedFields)
        m_seen.*field = std::fmax(m_seen.*field, frame.*field);
}

} // namespace loopscope
