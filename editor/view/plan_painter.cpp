#include "editor/view/plan_painter.h"

#include "core/game/step.h"
#include "editor/art/game_art.h"
#include "editor/art/level_picture.h"
#include "editor/document/level_document.h"

#include <QPainter>
#include <QWidget>

namespace loopscope {
namespace {

/// Below this many pixels a cell, flat colours say as much as tiles do.
constexpr int smallestTile = 6;
/// A sprite has this many cells above and to the left of its actor's cell, for tall actors and glow.
constexpr QPoint spriteLead(1, 2);

/// Where the player's centre goes in a jump from `cell` at 60 steps a second: to the left, straight up and
/// to the right.
std::vector<QPolygonF> jumpArcs(const Workbench& bench, QPoint cell)
{
    // The game's own step runs on a small level cut from around the cell, so any level will do, playable or
    // not.
    constexpr int reach = 48;
    const Plan& plan = bench.plan();
    const QRect area = QRect(cell, cell).adjusted(-reach, -reach, reach, reach) &
                       QRect(0, 0, bench.legend().widthOf(plan), plan.height());
    if (!area.contains(cell) || bench.legend().playsAs(plan.at(cell)) == Kind::Wall ||
        !bench.legend().isPlayable())
        return {};
    std::vector<Kind> kinds;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x) {
            const Kind kind = bench.legend().playsAs(plan.at({x, y}));
            kinds.push_back(QPoint(x, y) == cell ? Kind::Player : isActor(kind) ? Kind::Empty : kind);
        }
    }
    const Level level(area.width(), area.height(), std::move(kinds),
                      bench.document().rules().forEdition(bench.legend().edition()));
    std::vector<QPolygonF> arcs;
    for (const Keys keys : {Keys{.left = true}, Keys{}, Keys{.right = true}}) {
        Player player{level.playerStart().position, {0, -level.rules().jumpSpeed}, level.playerSize()};
        QPolygonF& arc = arcs.emplace_back();
        for (bool landed = false; !landed && arc.size() < 240 && player.position.y < level.height();) {
            arc << QPointF(player.box().centre().x, player.box().centre().y) + area.topLeft();
            // Air jumps come at the top of the arc.
            const bool up = player.velocity.y >= 0 && player.airJumpsUsed < level.mechanics().airJumps;
            landed = isOnGround(movePlayer(level, player, 1.0 / 60, {keys.left, keys.right, up}));
        }
    }
    return arcs;
}

} // namespace

PlanPainter::PlanPainter(const Workbench& bench, const Viewport& view)
    : m_bench(bench), m_view(view), m_tiles([&bench](QPainter& painter, const QRect& cells, int cellPixels) {
          paintGround(painter, cells, cellPixels, bench.plan(), bench.legend());
      })
{
}

void PlanPainter::paintLevel(QPainter& painter, bool withPaths)
{
    const QRect area = m_view.pixelsOf(m_bench.plan().bounds()) & QRect({}, m_view.size);
    if (area.isEmpty())
        return;
    painter.save();
    painter.setClipRect(area);
    if (m_view.cellPixels >= smallestTile) {
        m_tiles.draw(painter, area, m_view.origin, static_cast<int>(m_view.cellPixels));
        paintActors(painter, withPaths);
    } else {
        if (m_flat.size() != area.size())
            m_flat = QImage(area.size(), QImage::Format_RGB32);
        paintFlat(m_flat, m_view.origin - area.topLeft(), m_view.cellPixels, m_bench.plan(),
                  m_bench.legend());
        painter.drawImage(area.topLeft(), m_flat);
    }
    shadeUnplayedCells(painter);
    painter.restore();
}

const QImage& PlanPainter::sprite(Kind kind)
{
    const auto pixels = static_cast<int>(m_view.cellPixels);
    if (std::exchange(m_spritePixels, pixels) != pixels)
        m_sprites = {};
    QImage& image = m_sprites.at(static_cast<std::size_t>(kind));
    if (image.isNull()) {
        image = QImage(3 * pixels, 4 * pixels, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paintActorAt(painter, kind, spriteLead, pixels, m_bench.legend());
    }
    return image;
}

void PlanPainter::paintActors(QPainter& painter, bool withPaths)
{
    const Plan& plan = m_bench.plan();
    const QRect cells = m_view.visibleCells().adjusted(-2, -2, 2, 2) & plan.bounds();
    constexpr int mostPaths = 300;
    QRect lastPath;
    int paths = withPaths ? 0 : mostPaths;
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        for (int x = cells.left(); x <= cells.right(); ++x) {
            const Kind kind = m_bench.legend().playsAs(plan.at({x, y}));
            if ((isMovingLava(kind) || kind == Kind::Walker) && paths++ < mostPaths)
                paintPath(painter, kind, {x, y}, lastPath);
            if (isActor(kind) && !m_bench.legend().hasOwnLook(plan.at({x, y})))
                paintActor(painter, kind, {x, y});
        }
    }
    // The rules' start cell holds no character, so the player is faint there.
    if (const auto start = m_bench.legend().mechanics().start;
        start && m_bench.legend().isPlayable() &&
        m_bench.survey().counts.of(m_bench.legend().characterFor(Kind::Player)) == 0) {
        painter.setOpacity(0.75);
        paintActor(painter, Kind::Player, {start->x, start->y});
    }
}

void PlanPainter::paintActor(QPainter& painter, Kind kind, QPoint cell)
{
    if (kind != Kind::Player) {
        painter.drawImage(m_view.origin + (cell - spriteLead) * m_view.cellPixels, sprite(kind));
        return;
    }
    // It may be too large for a sprite.
    painter.translate(m_view.origin);
    paintActorAt(painter, kind, cell, static_cast<int>(m_view.cellPixels), m_bench.legend());
    painter.translate(-m_view.origin);
}

void PlanPainter::paintPath(QPainter& painter, Kind kind, QPoint cell, QRect& last) const
{
    const Plan& plan = m_bench.plan();
    const QRect open = QRect(0, 0, m_bench.legend().widthOf(plan), plan.height()) &
                       m_view.visibleCells().adjusted(-3, -3, 3, 3);
    const auto farthest = [&](QPoint step) {
        QPoint end = cell;
        while (
            open.contains(end + step) && m_bench.legend().playsAs(plan.at(end + step)) != Kind::Wall &&
            (kind != Kind::Walker || isFloor(m_bench.legend().playsAs(plan.at(end + step + QPoint(0, 1))))))
            end += step;
        return end;
    };
    const QPoint step = infoOf(kind).motion.isSideways ? QPoint(1, 0) : QPoint(0, 1);
    const QRect swept =
        m_view.pixelsOf({kind == Kind::DrippingLava ? cell : farthest(-step), farthest(step)});
    if (std::exchange(last, swept) == swept)
        return;
    const QColor colour = art::colourOf(kind);
    painter.fillRect(swept, art::faded(colour, 30));
    painter.setPen(QPen(art::faded(colour, 170), 0, Qt::DashLine));
    const QPoint half = QPoint(1, 1) * (m_view.cellPixels / 2);
    painter.drawLine(swept.topLeft() + half, swept.bottomRight() + QPoint(1, 1) - half);
}

void PlanPainter::shadeUnplayedCells(QPainter& painter) const
{
    const Plan& plan = m_bench.plan();
    const QRect bounds = plan.bounds();
    const QRect cells = visibleCells();
    const QBrush hatch(QColor(255, 255, 255, m_bench.legend().isOwn() ? 22 : 70), Qt::BDiagPattern);
    painter.setBrushOrigin(m_view.origin);
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        if (const auto length = static_cast<int>(plan.rows[y].size()); length < bounds.width())
            painter.fillRect(m_view.pixelsOf({length, y, bounds.width() - length, 1}), hatch);
    }
    if (m_bench.legend().widthOf(plan) < bounds.width())
        painter.fillRect(m_view.pixelsOf(bounds.adjusted(plan.width(), 0, 0, 0)), QColor(128, 128, 128, 130));
}

void PlanPainter::paintGrid(QPainter& painter) const
{
    const QRect cells = visibleCells();
    if (m_view.cellPixels < smallestTile || cells.isEmpty())
        return;
    const QRect area = m_view.pixelsOf(cells);
    const auto shade = [](int line) { return QColor(255, 255, 255, line % 10 == 0 ? 42 : 18); };
    for (int x = cells.left(); x <= cells.right(); ++x)
        painter.fillRect(m_view.pixelsOf({x, 0, 1, 1}).left(), area.top(), 1, area.height(), shade(x));
    for (int y = cells.top(); y <= cells.bottom(); ++y)
        painter.fillRect(area.left(), m_view.pixelsOf({0, y, 1, 1}).top(), area.width(), 1, shade(y));
}

void PlanPainter::paintCellSet(QPainter& painter, const CellSet& cells, const QColor& fill,
                               const QColor& edge) const
{
    const QRect visible = visibleCells();
    const bool tracesEdges = edge.isValid() && m_view.cellPixels >= 4;
    int lastTop = std::numeric_limits<int>::min();
    for (int y = std::max(visible.top(), cells.bounds().top());
         y <= std::min(visible.bottom(), cells.bounds().bottom()); ++y) {
        // Far out, many rows and runs fall on one pixel, which is painted once.
        if (const int top = m_view.pixelsOf({0, y, 1, 1}).top(); std::exchange(lastTop, top) == top)
            continue;
        int lastRight = std::numeric_limits<int>::min();
        for (const CellSet::Run& run : cells.runsInRows(y, y)) {
            const QRect part = QRect(run.left, y, run.end - run.left, 1) & visible;
            const QRect box = m_view.pixelsOf(part);
            if (part.isEmpty() || std::exchange(lastRight, box.right()) == box.right())
                continue;
            painter.fillRect(box, fill);
            if (!tracesEdges)
                continue;
            painter.fillRect(box.left(), box.top(), 1, box.height(), edge);
            painter.fillRect(box.right(), box.top(), 1, box.height(), edge);
            for (int x = part.left(); x <= part.right(); ++x) {
                const int left = box.left() + static_cast<int>((x - part.left()) * m_view.cellPixels);
                if (!cells.contains({x, y - 1}))
                    painter.fillRect(left, box.top(), box.height(), 1, edge);
                if (!cells.contains({x, y + 1}))
                    painter.fillRect(left, box.bottom(), box.height(), 1, edge);
            }
        }
    }
}

void PlanPainter::dimAllBut(QPainter& painter, const CellSet& cells) const
{
    const QRect visible = visibleCells();
    std::vector<CellSet::Run> gaps;
    for (int y = visible.top(); y <= visible.bottom(); ++y) {
        int left = visible.left();
        for (const CellSet::Run& run : cells.runsInRows(y, y))
            gaps.push_back({y, std::exchange(left, run.end), run.left});
        gaps.push_back({y, left, visible.right() + 1});
    }
    paintCellSet(painter, CellSet(std::move(gaps)), QColor(128, 128, 128, 120), {});
}

void PlanPainter::paintPreview(QPainter& painter, const ToolPreview& preview, const QColor& highlight) const
{
    const Legend& legend = m_bench.legend();
    if (preview.stampCorner) {
        const QRect whole = m_view.pixelsOf(m_bench.stamp().bounds().translated(*preview.stampCorner));
        const QRect area = whole & QRect({}, m_view.size);
        QImage image(area.size(), QImage::Format_RGB32);
        paintFlat(image, whole.topLeft() - area.topLeft(), m_view.cellPixels, m_bench.stamp(), legend);
        painter.setOpacity(0.65);
        painter.drawImage(area.topLeft(), image);
        painter.setOpacity(1);
        painter.setPen(QPen(Qt::white, 0));
        painter.drawRect(whole.adjusted(0, 0, -1, -1));
        return;
    }
    const Kind kind = drawnKind(preview.character, legend);
    const QRect bounds = preview.cells.bounds();
    const bool showsActor =
        isActor(kind) && bounds.size() == QSize(1, 1) && m_bench.plan().bounds().contains(bounds);
    const QColor fill = preview.character == noCell
                            ? art::faded(highlight, 50)
                            : art::faded(cellColour(preview.character, legend), showsActor ? 0 : 150);
    paintCellSet(painter, preview.cells, fill, QColor(255, 255, 255, 190));
    if (showsActor) {
        painter.save();
        painter.setOpacity(0.7);
        painter.translate(m_view.origin);
        if (m_view.cellPixels >= smallestTile)
            paintActorAt(painter, kind, bounds.topLeft(), static_cast<int>(m_view.cellPixels), legend);
        painter.restore();
    }
}

void PlanPainter::paintJumpReach(QPainter& painter, QPoint cell) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPolygonF& arc : jumpArcs(m_bench, cell)) {
        painter.setPen(QPen(QColor(120, 230, 255), 0));
        painter.drawPolyline(arc);
        painter.setPen(QPen(QColor(120, 230, 255, 150), 0, Qt::DotLine));
        const Vec playerSize = m_bench.legend().mechanics().playerSize;
        const QPointF half(playerSize.x / 2, playerSize.y / 2);
        for (const QPointF centre : {*std::ranges::min_element(arc, {}, &QPointF::y), arc.last()})
            painter.drawRect(QRectF(centre - half, centre + half));
    }
}

void PlanPainter::paintTrail(QPainter& painter, const QPolygonF& trail)
{
    if (trail.isEmpty())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(150, 255, 190), 0));
    painter.drawPolyline(trail);
    painter.drawEllipse(trail.last(), 0.3, 0.3);
}

void PlanPainter::paintRulers(QPainter& painter, const QWidget& widget) const
{
    QFont font = widget.font();
    font.setPointSizeF(std::max(6.0, font.pointSizeF() * 0.8));
    painter.setFont(font);
    const int height = painter.fontMetrics().height();
    const int width = painter.fontMetrics().horizontalAdvance(QString::number(m_bench.plan().height())) + 6;
    painter.fillRect(0, 0, widget.width(), height, widget.palette().window());
    painter.fillRect(0, 0, width, widget.height(), widget.palette().window());
    painter.setPen(art::faded(widget.palette().windowText().color(), 170));
    const double scale = widget.devicePixelRatioF();
    int every = 1;
    for (int step = 0; every * m_view.cellPixels / scale < 36; ++step)
        every = step % 3 == 1 ? every * 5 / 2 : every * 2;
    const QRect visible = visibleCells();
    const auto centre = [&](int x, int y) { return QRectF(m_view.pixelsOf({x, y, 1, 1})).center() / scale; };
    for (int x = visible.left(); x <= visible.right(); ++x) {
        if ((x + 1) % every == 0 && centre(x, 0).x() > width + 8)
            painter.drawText(QRectF(centre(x, 0).x() - 30, 0, 60, height), Qt::AlignCenter,
                             QString::number(x + 1));
    }
    for (int y = visible.top(); y <= visible.bottom(); ++y) {
        if ((y + 1) % every == 0 && centre(0, y).y() > height * 1.5)
            painter.drawText(QRectF(0, centre(0, y).y() - height / 2.0, width, height), Qt::AlignCenter,
                             QString::number(y + 1));
    }
}

} // namespace loopscope
