#include "editor/art/tile_cache.h"

#include <QPainter>

namespace loopscope {
namespace {

/// The squares of a grid of `side` that `area` touches.
QRect squaresUnder(const QRect& area, int side)
{
    const auto square = [side](int at) { return at >= 0 ? at / side : (at + 1) / side - 1; };
    return {QPoint(square(area.left()), square(area.top())),
            QPoint(square(area.right()), square(area.bottom()))};
}

} // namespace

TileCache::TileCache(ChunkPainter paint) : m_paint(std::move(paint))
{
    constexpr qsizetype bytes = 96 << 20; // a 4K screen, nearly three times over
    m_chunks.setMaxCost(bytes);
}

/// Small enough that painting a column of them, as the view scrolls, does not cost a frame.
int TileCache::cellsPerChunk() const
{
    return std::max(1, 192 / m_cellPixels);
}

void TileCache::draw(QPainter& painter, const QRect& area, QPoint origin, int cellPixels)
{
    if (cellPixels != m_cellPixels)
        clear();
    m_cellPixels = cellPixels;
    const int side = cellsPerChunk() * cellPixels;
    const QRect chunks = squaresUnder(area.translated(-origin), side);
    for (int y = chunks.top(); y <= chunks.bottom(); ++y) {
        for (int x = chunks.left(); x <= chunks.right(); ++x) {
            const QPoint corner = origin + QPoint(x, y) * side;
            const QRect part = QRect(corner, QSize(side, side)) & area;
            painter.drawImage(part.topLeft(), chunkAt({x, y}), part.translated(-corner));
        }
    }
}

const QImage& TileCache::chunkAt(QPoint chunk)
{
    if (!m_chunks.contains(chunk)) {
        const QSize cells(cellsPerChunk(), cellsPerChunk());
        QImage image(cells * m_cellPixels, QImage::Format_RGB32);
        QPainter painter(&image);
        m_paint(painter, QRect(chunk * cells.width(), cells), m_cellPixels);
        painter.end();
        m_chunks.insert(chunk, new QImage(image), std::min(image.sizeInBytes(), m_chunks.maxCost()));
    }
    return *m_chunks.object(chunk);
}

void TileCache::invalidate(const QRect& cells)
{
    // A tile's look depends on its neighbours.
    const QRect stale = squaresUnder(cells.adjusted(-2, -2, 2, 2), cellsPerChunk());
    for (const QPoint chunk : m_chunks.keys()) {
        if (stale.contains(chunk))
            m_chunks.remove(chunk);
    }
}

} // namespace loopscope
