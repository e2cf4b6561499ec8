#pragma once

#include "core/game/state.h"

#include <loopscope/scheduler.h>

namespace loopscope {

/// A file's levels, in order. One that cannot be played is null, and is passed over.
using Playlist = std::vector<LevelPtr>;
using PlaylistPtr = std::shared_ptr<const Playlist>;

enum class PlayMode : std::uint8_t {
    Campaign, ///< three lives, level after level
    Practice, ///< the same level again and again
    OneLife,  ///< the state runs on after the end
};

/// Which level is being played, with how many lives, and what follows a win or a loss.
class Campaign {
public:
    static constexpr int fullLives = 3;

    void start(int index, PlayMode mode);
    /// The same game goes on, with the current level at `index` of the new list.
    void replaceLevels(PlaylistPtr levels, int index);

    /// Null if there is none to play.
    const LevelPtr& level() const { return m_level; }
    const PlaylistPtr& levels() const { return m_levels; }
    int index() const { return m_index; }
    int lives() const { return m_lives; }
    PlayMode mode() const { return m_mode; }
    bool isLastLevel() const { return playableFrom(m_index + 1) < 0; }

    /// Call after each frame with the game time that it took. True when a level is to start.
    bool advance(Status status, double seconds);

private:
    int playableFrom(int index) const;
    void select(int index);
    void moveOn(Status status);

    PlaylistPtr m_levels;
    LevelPtr m_level;
    int m_index = 0;
    int m_lives = fullLives;
    PlayMode m_mode = PlayMode::Campaign;
    Scheduler m_ending;
};

} // namespace loopscope
