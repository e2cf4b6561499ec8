#pragma once

#include "editor/document/legend.h"

#include <QImage>

class QPainter;

// Pictures of plans. Only the letters on cells of the user's own need a GUI application; without one they are
// left out.
namespace loopscope {

/// Its kind's colour, or one of its own for a character without a meaning.
QColor cellColour(char32_t character, const Legend& legend);

/// Fills an RGB32 image with flat colours. Its cost goes by the pixel, however many cells it shows.
void paintFlat(QImage& image, QPoint origin, double cellPixels, const Plan& plan, const Legend& legend);

/// Sky, walls, lava and cells of the user's own, with the first of `cells` at the painter's origin.
void paintGround(QPainter& painter, const QRect& cells, int cellPixels, const Plan& plan,
                 const Legend& legend);

/// An actor at its true size, with the corner of cell (0, 0) at the painter's origin.
void paintActorAt(QPainter& painter, Kind kind, QPoint cell, int cellPixels);

/// A square tile for each character, side by side.
QImage tileStrip(const std::vector<char32_t>& characters, const Legend& legend, int cellPixels);

QByteArray pngBytes(const QImage& image);

} // namespace loopscope
