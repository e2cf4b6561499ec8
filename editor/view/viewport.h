#pragma once

#include <QRect>
#include <QTransform>

namespace loopscope {

/// Which part of a grid is in view. It counts device pixels, and from one pixel a cell upward only whole
/// ones, so that tiles are sharp at any screen scale.
struct Viewport {
    QSize size;
    QPoint origin; ///< of cell (0, 0)
    double cellPixels = 20;

    QPoint cellAt(QPointF pixel) const;
    QRect pixelsOf(const QRect& cells) const;
    QRect visibleCells() const { return {cellAt({}), cellAt(QPointF(size.width(), size.height()))}; }
    QTransform cellsToPixels() const
    {
        return {cellPixels, 0, 0, cellPixels, double(origin.x()), double(origin.y())};
    }

    /// What is under `pixel` stays there.
    void zoomAbout(QPointF pixel, int steps);
    void zoomTo(QPointF pixel, double pixels);
    void fit(const QRect& cells, int margin, double mostPixels);
    /// Pans no further than it has to.
    void reveal(QPoint cell, int margin);
    /// Pans a little towards a pixel outside the view, until the edge of `cells` is `margin` inside it.
    /// Returns whether it moved.
    bool scrollTowards(QPointF pixel, const QRect& cells, int margin);
    /// Keeps some of `cells` in view.
    void keepNear(const QRect& cells);
};

} // namespace loopscope
