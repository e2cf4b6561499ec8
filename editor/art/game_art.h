#pragma once

#include "core/game/kind.h"

#include <QColor>
#include <QRect>

#include <functional>

class QPainter;

// How the game looks, on the stage and on the editor's canvas. It is night there, whatever the palette.
namespace loopscope::art {

QColor skyColour();
/// One flat colour for a kind, for thumbnails, far zoom and coloured text.
QColor colourOf(Kind kind);

QColor faded(QColor colour, int alpha);

using KindAt = std::function<Kind(int x, int y)>;

/// Paints the sky and all that is no actor in `cells`, with the first of them at the painter's origin. A
/// tile's look depends on its eight neighbours, so `kindAt` is asked about one cell more on each side.
void paintTiles(QPainter& painter, const QRect& cells, int cellPixels, const KindAt& kindAt);

struct Pose {
    bool facesLeft = false;
    bool airborne = false;
    double phase = 0; ///< 0 to 1 through a stride, a coin's spin or a flicker; 0 is at rest
    QColor colour;    ///< of the player; the usual one if invalid
};

/// How far an actor's picture (its glow, say) may reach outside its box, in cells.
inline constexpr double actorMargin = 0.5;

/// Paints an actor so that its true box is `box`, in the painter's coordinates.
void paintActor(QPainter& painter, Kind kind, const QRectF& box, const Pose& pose = {});

} // namespace loopscope::art
