#include "core/game/campaign.h"

#include "core/time/units.h"

namespace loopscope {

void Campaign::start(int index, PlayMode mode)
{
    m_mode = mode;
    m_lives = fullLives;
    m_ending = {};
    select(index);
}

void Campaign::replaceLevels(PlaylistPtr levels, int index)
{
    m_levels = std::move(levels);
    select(index);
}

void Campaign::select(int index)
{
    m_index = index;
    m_level = m_levels && index >= 0 && index < std::ssize(*m_levels) ? (*m_levels)[index] : nullptr;
}

int Campaign::playableFrom(int index) const
{
    for (index = std::max(index, 0); m_levels && index < std::ssize(*m_levels); ++index) {
        if ((*m_levels)[index])
            return index;
    }
    return -1;
}

bool Campaign::advance(Status status, double seconds)
{
    if (status == Status::Playing || m_mode == PlayMode::OneLife)
        return false;
    if (m_ending.isEmpty()) {
        m_ending.after(0, std::chrono::seconds(1));
        return false;
    }
    // The time is rounded up, so that sixty steps of a sixtieth of a second do reach the full second.
    m_ending.advance(fromSeconds(std::min(seconds, 1.0)) + Nanoseconds(seconds > 0 ? 1 : 0),
                     [&](Scheduler::Id) { moveOn(status); });
    return m_ending.isEmpty();
}

void Campaign::moveOn(Status status)
{
    if (m_mode == PlayMode::Practice)
        return;
    if (status == Status::Won && !isLastLevel()) {
        select(playableFrom(m_index + 1));
    } else if (status == Status::Won || --m_lives == 0) {
        m_lives = fullLives;
        select(playableFrom(0));
    }
}

} // namespace loopscope
