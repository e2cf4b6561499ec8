#include "app/graphs/graph_style.h"

#include "editor/art/palette.h"

#include <QPainter>
#include <QPalette>

#include <array>
#include <cmath>

namespace loopscope {

QColor laneColour(int lane, const QPalette& palette)
{
    // A lane has one hue on both backgrounds, with a contrast of at least 3 to 1. That rules out yellow,
    // which on white must be brown. The first three are after Okabe and Ito's palette.
    constexpr std::array<QRgb, 6> onLight{0x0072b2, 0xd55e00, 0x009e73, 0xa02c6e, 0x7a3fe0, 0x62a012};
    constexpr std::array<QRgb, 6> onDark{0x56b4e9, 0xf08a24, 0x3fd6a0, 0xd0609a, 0x9b69ff, 0x8cdc28};
    return {(isDarkPalette(palette) ? onDark : onLight)[static_cast<unsigned>(lane) % onLight.size()]};
}

QColor mixedColour(const QColor& from, const QColor& to, double share)
{
    const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor translucentColour(QColor colour, int opacity)
{
    colour.setAlpha(opacity);
    return colour;
}

GraphStyle::GraphStyle(const QPalette& palette, const QFont& base, double devicePixelRatio)
    : window(palette.color(QPalette::Window)),
      plot(palette.color(QPalette::Base)),
      text(palette.color(QPalette::WindowText)),
      faintText(mixedColour(window, text, 0.68)),
      grid(mixedColour(plot, text, 0.08)),
      border(mixedColour(window, text, 0.2)),
      guide(mixedColour(plot, text, 0.7)),
      accent(palette.color(QPalette::Active, QPalette::Highlight)),
      onAccent(palette.color(QPalette::Active, QPalette::HighlightedText)),
      warning(isDarkPalette(palette) ? 0xff6b6b : 0xc62828),
      font(base),
      titleFont(base),
      line(QFontMetrics(base).height()),
      pixelRatio(devicePixelRatio),
      stroke(std::max(1, qRound(devicePixelRatio * std::max(1.0, line / 20.0))))
{
    titleFont.setBold(true);
    for (int lane = 0; lane < limits::lanes; ++lane)
        lanes[lane] = laneColour(lane, palette);
    rest = mixedColour(plot, text, 0.14);
}

const QStaticText& GraphStyle::laidOut(const QString& words) const
{
    if (const auto found = m_texts.constFind(words); found != m_texts.cend())
        return *found;
    constexpr int mostTexts = 512;
    if (m_texts.size() >= mostTexts)
        m_texts.clear();
    QStaticText layout(words);
    layout.setTextFormat(Qt::PlainText);
    layout.prepare({}, font);
    return *m_texts.insert(words, layout);
}

int GraphStyle::widthOf(const QString& words) const
{
    return static_cast<int>(std::ceil(laidOut(words).size().width()));
}

void GraphStyle::drawText(QPainter& painter, QPointF topLeft, const QString& words,
                          const QColor& colour) const
{
    painter.setPen(colour);
    painter.drawStaticText(topLeft, laidOut(words));
}

void GraphStyle::drawTag(QPainter& painter, QPoint topLeft, const QString& words, const QColor& ink,
                         const QColor& paper) const
{
    const QRect box(topLeft, tagSize(words));
    painter.fillRect(box.adjusted(1, 0, -1, 0), paper);
    painter.fillRect(box.adjusted(0, 1, 0, -1), paper);
    drawText(painter, topLeft + QPoint(line / 4, 0), words, ink);
}

void GraphStyle::drawFocusFrame(QPainter& painter, const QRect& widget) const
{
    for (const QRect& edge : QRegion(widget) - widget.adjusted(1, 1, -1, -1))
        painter.fillRect(edge, accent);
}

} // namespace loopscope
