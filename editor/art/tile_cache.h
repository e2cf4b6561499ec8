#pragma once

#include <QCache>
#include <QImage>
#include <QRect>

#include <functional>

class QPainter;

namespace loopscope {

/// Pictures of a grid in chunks, the least recently used dropped first. So drawing costs what is visible,
/// however large the grid. All lengths are device pixels.
class TileCache {
public:
    /// Must cover `cells` opaquely, with the first of them at the painter's origin.
    using ChunkPainter = std::function<void(QPainter&, const QRect& cells, int cellPixels)>;

    explicit TileCache(ChunkPainter paint);

    /// Draws the part of the grid that lies in `area`, with the corner of cell (0, 0) at `origin`.
    /// The painter's coordinates must be device pixels. A new `cellPixels` empties the cache.
    void draw(QPainter& painter, const QRect& area, QPoint origin, int cellPixels);

    void invalidate(const QRect& cells);
    void clear() { m_chunks.clear(); }

private:
    const QImage& chunkAt(QPoint chunk);
    int cellsPerChunk() const;

    ChunkPainter m_paint;
    QCache<QPoint, QImage> m_chunks;
    int m_cellPixels = 1;
};

} // namespace loopscope
