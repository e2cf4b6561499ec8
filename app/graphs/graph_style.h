#pragma once

#include "core/limits.h"

#include <QColor>
#include <QFont>
#include <QHash>
#include <QStaticText>

#include <array>

class QPainter;
class QPalette;

namespace loopscope {

/// One of six colours that colour-blind eyes can tell apart, in a shade that suits the palette.
QColor laneColour(int lane, const QPalette& palette);

/// `share` of the way from one colour to the other.
QColor mixedColour(const QColor& from, const QColor& to, double share);

/// `opacity` is out of 255.
QColor translucentColour(QColor colour, int opacity);

/// Colours and type for one palette, font and screen. It keeps the layout of the texts that it has drawn.
class GraphStyle {
public:
    GraphStyle(const QPalette& palette, const QFont& base, double devicePixelRatio);

    QColor window, plot, text, faintText, grid, border, guide, accent, onAccent, warning;
    std::array<QColor, limits::lanes> lanes;
    QColor rest; ///< of a stack, beyond its parts
    QFont font, titleFont;
    int line;          ///< the height of a line of text
    double pixelRatio; ///< device pixels in a logical one
    int stroke;        ///< a thin line's width in device pixels

    QColor partColour(std::size_t part) const
    {
        return lanes[std::array{0, 2, 1, 4, 3, 5}[part % lanes.size()]];
    }

    /// For one of `count` lines in a graph. The first and the last have the same colours however many there
    /// are.
    QColor curveColour(std::size_t count, std::size_t index) const
    {
        return lanes[index == 0 ? 2 : index + 1 == count ? 4 : 3];
    }

    int widthOf(const QString& words) const;
    void drawText(QPainter& painter, QPointF topLeft, const QString& words, const QColor& colour) const;

    QSize tagSize(const QString& words) const { return {widthOf(words) + line / 2, line}; }
    /// Text on a background of its own.
    void drawTag(QPainter& painter, QPoint topLeft, const QString& words, const QColor& ink,
                 const QColor& paper) const;

    /// The outermost pixels of a widget that has the focus.
    void drawFocusFrame(QPainter& painter, const QRect& widget) const;

private:
    const QStaticText& laidOut(const QString& words) const;

    mutable QHash<QString, QStaticText> m_texts;
};

} // namespace loopscope
