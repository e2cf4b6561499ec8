#pragma once

#include "editor/document/legend.h"

#include <QImage>

class QPainter;

// Pictures of plans. Only the letters on cells of the user's own need a GUI application; without one they are
// left out.
namespace loopscope {

/// One flat colour for the character as it is drawn.
QColor cellColour(char32_t character, const Legend& legend);
/// The kind whose art shows it: empty for a character that has a look of its own.
Kind drawnKind(char32_t character, const Legend& legend);
/// Its picture, or its colour with its letter.
void paintOwnLook(QPainter& painter, const QRect& box, char32_t character, const Legend& legend);
/// The same for all of `cells` that have such a look, with the first at the painter's origin.
void paintOwnLooks(QPainter& painter, const QRect& cells, int cellPixels, const Plan& plan,
                   const Legend& legend, bool withActors);

/// Fills an RGB32 image with flat colours. Its cost goes by the pixel, however many cells it shows.
void paintFlat(QImage& image, QPoint origin, double cellPixels, const Plan& plan, const Legend& legend);

/// Sky, walls, lava and cells of the user's own, with the first of `cells` at the painter's origin.
void paintGround(QPainter& painter, const QRect& cells, int cellPixels, const Plan& plan,
                 const Legend& legend);

/// An actor at its true size, with the corner of cell (0, 0) at the painter's origin.
void paintActorAt(QPainter& painter, Kind kind, QPoint cell, int cellPixels, const Legend& legend);

/// The whole level, as large as fits in the middle of `size`, and where its cells are in that.
QImage levelThumbnail(const Plan& plan, const Legend& legend, QSize size);
QTransform thumbnailTransform(const Plan& plan, QSize size);
/// Ground and actors, with the corner of cell (0, 0) at the painter's origin.
void paintWholeLevel(QPainter& painter, const QRect& cells, int cellPixels, const Plan& plan,
                     const Legend& legend);

/// A square tile for each character, side by side.
QImage tileStrip(const std::vector<char32_t>& characters, const Legend& legend, int cellPixels);

QByteArray pngBytes(const QImage& image);

} // namespace loopscope
