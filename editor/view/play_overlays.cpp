#include "editor/view/play_overlays.h"

#include "core/game/step.h"
#include "editor/document/level_document.h"
#include "editor/tools/workbench.h"

#include <QPainter>

namespace loopscope {

std::vector<QPolygonF> jumpArcs(const Workbench& bench, QPoint cell)
{
    // The game's own step runs on a small level cut from around the cell, so any level will do, playable or
    // not.
    constexpr int reach = 48;
    const Plan& plan = bench.plan();
    const QRect area =
        QRect(cell, cell).adjusted(-reach, -reach, reach, reach) & QRect(0, 0, plan.width(), plan.height());
    const auto isWall = [&](QPoint place) { return bench.legend().playsAs(plan.at(place)) == Kind::Wall; };
    if (!area.contains(cell) || isWall(cell))
        return {};
    std::vector<Kind> kinds;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x)
            kinds.push_back(QPoint(x, y) == cell ? Kind::Player : isWall({x, y}) ? Kind::Wall : Kind::Empty);
    }
    const Level level(area.width(), area.height(), std::move(kinds),
                      bench.document().file().rules.forEdition(bench.legend().edition()));
    std::vector<QPolygonF> arcs;
    for (const Keys keys : {Keys{.left = true}, Keys{}, Keys{.right = true}}) {
        Player player{startBox(Kind::Player, level.playerCell()).position, {0, -level.rules().jumpSpeed}};
        QPolygonF& arc = arcs.emplace_back();
        for (bool landed = false; !landed && arc.size() < 240 && player.position.y < level.height();) {
            arc << QPointF(player.box().centre().x, player.box().centre().y) + area.topLeft();
            const bool falling = player.velocity.y > 0;
            movePlayer(level, player, 1.0 / 60, keys);
            landed = falling && player.velocity.y == 0;
        }
    }
    return arcs;
}

void paintJumpArcs(QPainter& painter, const std::vector<QPolygonF>& arcs)
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPolygonF& arc : arcs) {
        painter.setPen(QPen(QColor(120, 230, 255), 0));
        painter.drawPolyline(arc);
        painter.setPen(QPen(QColor(120, 230, 255, 150), 0, Qt::DotLine));
        const QPointF half(playerSize.x / 2, playerSize.y / 2);
        for (const QPointF centre : {*std::ranges::min_element(arc, {}, &QPointF::y), arc.last()})
            painter.drawRect(QRectF(centre - half, centre + half));
    }
}

void paintTrail(QPainter& painter, const QPolygonF& trail)
{
    if (trail.isEmpty())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(150, 255, 190), 0));
    painter.drawPolyline(trail);
    painter.drawEllipse(trail.last(), 0.3, 0.3);
}

} // namespace loopscope
