#pragma once

#include <QPolygonF>

namespace loopscope {

struct State;

/// Where the player went in the last attempt that went anywhere, in cells, for the editor to draw.
class PlayerTrail {
public:
    /// Ends the attempt under way, and begins one on the level with this id.
    void begin(int levelId);
    int levelId() const { return m_current.levelId; }
    void follow(const State& state);
    /// Makes the attempt so far the one to draw, unless the player only stood or fell.
    void keep();
    /// The run has jumped, so the points so far do not lead to the next.
    void breakOff() { m_current.points.clear(); }

    /// Empty if the attempt that was kept was on another level.
    QPolygonF on(int levelId) const { return levelId == m_kept.levelId ? m_kept.points : QPolygonF(); }

private:
    struct Attempt {
        int levelId = -1;
        QPolygonF points;
    };

    Attempt m_current;
    Attempt m_kept;
};

} // namespace loopscope
