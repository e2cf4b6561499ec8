#pragma once

#include "editor/art/tile_cache.h"
#include "editor/tools/tool.h"
#include "editor/view/viewport.h"

class QPolygonF;
class QWidget;

namespace loopscope {

/// Draws the current level, and marks on it. The painter's coordinates are device pixels.
class PlanPainter {
public:
    PlanPainter(const Workbench& bench, const Viewport& view);

    void invalidate(const QRect& cells) { m_tiles.invalidate(cells); }
    void clear() { m_tiles.clear(); }

    void paintLevel(QPainter& painter, bool withPaths);
    void paintGrid(QPainter& painter) const;
    void paintPreview(QPainter& painter, const ToolPreview& preview, const QColor& highlight) const;
    void dimAllBut(QPainter& painter, const CellSet& cells) const;
    /// An invalid `edge` draws none.
    void paintCellSet(QPainter& painter, const CellSet& cells, const QColor& fill, const QColor& edge) const;

    /// For these two, the painter's coordinates are cells.
    void paintJumpReach(QPainter& painter, QPoint cell) const;
    static void paintTrail(QPainter& painter, const QPolygonF& trail);
    /// Column and row numbers along the top and left edges, in the widget's own coordinates.
    void paintRulers(QPainter& painter, const QWidget& widget) const;

private:
    QRect visibleCells() const { return m_view.visibleCells() & m_bench.plan().bounds(); }
    void paintActors(QPainter& painter, bool withPaths);
    void paintActor(QPainter& painter, Kind kind, QPoint cell);
    /// `last` is the path before, which several actors may share.
    void paintPath(QPainter& painter, Kind kind, QPoint cell, QRect& last) const;
    void shadeUnplayedCells(QPainter& painter) const;
    const QImage& sprite(Kind kind);

    const Workbench& m_bench;
    const Viewport& m_view;
    TileCache m_tiles;
    QImage m_flat;
    std::array<QImage, Kinds::capacity> m_sprites;
    int m_spritePixels = 0;
};

} // namespace loopscope
