#include <loopscope/scheduler.h>

#include "core/time/units.h"

#include <algorithm>
#include <tuple>

namespace loopscope {

void Scheduler::after(Id id, Nanoseconds delay)
{
    add({.id = id, .due = (m_now + delay).count()});
}

void Scheduler::every(Id id, Nanoseconds period)
{
    if (period.count() < 1)
        everyFrames(id, 1);
    else
        add({.id = id, .due = (m_now + period).count(), .period = period.count()});
}

void Scheduler::afterFrames(Id id, std::int64_t frames)
{
    add({.id = id, .countsFrames = true, .due = m_frame + frames});
}

void Scheduler::everyFrames(Id id, std::int64_t frames)
{
    frames = std::max<std::int64_t>(frames, 1);
    add({.id = id, .countsFrames = true, .due = m_frame + frames, .period = frames});
}

void Scheduler::add(Timer timer)
{
    cancel(timer.id);
    timer.addedInFrame = m_frame;
    m_timers.push_back(timer);
}

void Scheduler::cancel(Id id)
{
    std::erase_if(m_timers, [id](const Timer& timer) { return timer.id == id; });
}

bool Scheduler::isPending(Id id) const
{
    return std::ranges::find(m_timers, id, &Timer::id) != m_timers.end();
}

std::vector<Scheduler::Timer>::iterator Scheduler::nextDue()
{
    auto next = m_timers.end();
    for (auto timer = m_timers.begin(); timer != m_timers.end(); ++timer) {
        if (timer->addedInFrame == m_frame || timer->due > (timer->countsFrames ? m_frame : m_now.count()))
            continue;
        if (next == m_timers.end() ||
            std::tie(timer->countsFrames, timer->due) < std::tie(next->countsFrames, next->due))
            next = timer;
    }
    return next;
}

void Scheduler::advance(Nanoseconds delta, const Handler& handler)
{
    if (m_paused)
        return;
    ++m_frame;
    if (delta.count() > 0)
        m_now +=
            m_scale == 1 ? delta : Nanoseconds(roundToWhole(static_cast<double>(delta.count()) * m_scale));
    // The handler can change the list, so each timer is looked for afresh.
    for (auto timer = nextDue(); timer != m_timers.end(); timer = nextDue()) {
        const Id id = timer->id;
        if (timer->period > 0)
            timer->due += timer->period;
        else
            m_timers.erase(timer);
        handler(id);
    }
}

} // namespace loopscope
