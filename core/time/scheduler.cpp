#include <loopscope/scheduler.h>

#include "core/time/units.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace loopscope {
namespace {

/// A timer that is due at this time never fires, because advance() keeps the scheduler's time below it.
constexpr std::int64_t neverDue = std::numeric_limits<std::int64_t>::max();

/// `start` must not be negative.
std::int64_t dueAfter(std::int64_t start, std::int64_t wait)
{
    return start + std::min(wait, neverDue - start);
}

std::int64_t scaledWait(std::int64_t wait, double scale)
{
    if (scale == 1)
        return wait;
    const double scaled = static_cast<double>(wait) * scale;
    return scaled < 9e18 ? roundToWhole(scaled) : neverDue;
}

} // namespace

void Scheduler::after(Id id, Nanoseconds delay)
{
    add({.id = id, .due = dueAfter(m_now.count(), delay.count())});
}

void Scheduler::every(Id id, Nanoseconds period)
{
    if (period.count() < 1)
        everyFrames(id, 1);
    else
        add({.id = id, .due = dueAfter(m_now.count(), period.count()), .period = period.count()});
}

void Scheduler::afterFrames(Id id, std::int64_t frames)
{
    add({.id = id, .countsFrames = true, .due = dueAfter(m_frame, frames)});
}

void Scheduler::everyFrames(Id id, std::int64_t frames)
{
    frames = std::max<std::int64_t>(frames, 1);
    add({.id = id, .countsFrames = true, .due = dueAfter(m_frame, frames), .period = frames});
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
        m_now =
            Nanoseconds(std::min(dueAfter(m_now.count(), scaledWait(delta.count(), m_scale)), neverDue - 1));
    // The handler can change the list, so each timer is looked for afresh.
    for (auto timer = nextDue(); timer != m_timers.end(); timer = nextDue()) {
        const Id id = timer->id;
        if (timer->period > 0)
            timer->due = dueAfter(timer->due, timer->period);
        else
            m_timers.erase(timer);
        if (handler)
            handler(id);
    }
}

} // namespace loopscope
