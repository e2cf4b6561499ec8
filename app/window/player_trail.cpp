#include "app/window/player_trail.h"

#include "core/game/state.h"

#include <QRectF>

namespace loopscope {

void PlayerTrail::begin(int levelId)
{
    keep();
    m_current = {levelId, {}};
}

void PlayerTrail::follow(const State& state)
{
    constexpr qsizetype mostPoints = 20'000;
    const Vec centre = state.player.box().centre();
    const QPointF point(centre.x, centre.y);
    QPolygonF& points = m_current.points;
    const bool hasMoved = points.isEmpty() || (points.last() - point).manhattanLength() > 0.1;
    if (hasMoved && points.size() < mostPoints && state.status == Status::Playing)
        points << point;
}

void PlayerTrail::keep()
{
    if (m_current.points.boundingRect().width() > 0.5)
        m_kept = m_current;
}

} // namespace loopscope
