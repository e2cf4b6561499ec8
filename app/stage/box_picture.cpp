#include "app/stage/box_picture.h"

#include "core/run/world.h"
#include "editor/art/game_art.h"

#include <QPainter>

namespace loopscope {
namespace {

QColor withOpacity(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

void drawBoxTrack(QPainter& painter, const QRect& track, const std::vector<double>& drawn,
                  const QColor& colour, double length)
{
    // Larger than its true size, so that it can be seen from the back of a room.
    const double size = std::min(track.height() * 0.95, track.width() / 10.0);
    const double scale = (track.width() - size) / length;
    const int line = std::max(1, track.width() / 350);
    const QColor ruler = art::skyColour().lighter(220);
    painter.fillRect(track.x(), track.bottom() - line, track.width(), line, ruler);
    constexpr int parts = 8;
    for (int mark = 0; mark <= parts; ++mark)
        painter.fillRect(track.x() + qRound(mark * length / parts * scale), track.bottom() - 5 * line, line,
                         5 * line, ruler);

    const double height = std::min(size, track.height() - 2.0 * line);
    const auto boxAt = [&](double x) {
        return QRectF(track.x() + (x - length * std::floor(x / length)) * scale,
                      track.bottom() - line - height, size, height);
    };
    for (std::size_t index = 0; index + 1 < drawn.size(); ++index) {
        const QRect box = boxAt(drawn[index]).toRect();
        painter.fillRect(box.x(), box.y(), line, box.height(),
                         withOpacity(colour, 0.15 + 0.5 * index / drawn.size()));
    }
    // Between pixels, or rounding would add a judder of its own.
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(boxAt(drawn.empty() ? 0 : drawn.back()), colour);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void drawBoxStrobe(QPainter& painter, const QRect& strobe, const std::vector<double>& drawn,
                   const QColor& colour, double span)
{
    painter.fillRect(strobe, art::skyColour().darker(135));
    const int width = std::max(3, strobe.width() / 130);
    const int height = strobe.height() * 2 / 5;
    int repeats = 0;
    for (std::size_t index = 0; index < drawn.size(); ++index) {
        repeats = index > 0 && drawn[index] == drawn[index - 1] ? repeats + 1 : 0;
        if (std::abs(drawn.back() - drawn[index]) >= span * 0.97)
            continue;
        // The marks stay put while the newest sweeps across, as on a photograph. A frame that repeats the one
        // before is stacked on it.
        const double across = drawn[index] / span - std::floor(drawn[index] / span);
        const double age = std::abs(drawn.back() - drawn[index]) / span;
        const int rise = repeats > 0 ? height + width : 0;
        painter.fillRect(strobe.x() + qRound(across * (strobe.width() - width)),
                         strobe.bottom() - width - height - rise + 1, width, height,
                         withOpacity(repeats > 0 ? Qt::white : colour, 1 - 0.65 * age));
    }
}

} // namespace

BoxRow::BoxRow(const QRect& whole, int labelHeight) : area(whole), isLow(whole.height() < 3 * labelHeight)
{
    const int gap = labelHeight / 4;
    const QRect inner = isLow ? whole.adjusted(whole.width() / 5 + 2 * gap, gap, -2 * gap, -gap)
                              : whole.adjusted(2 * gap, labelHeight + gap, -2 * gap, -gap);
    const int height = std::clamp((inner.height() - gap) / 2, 4, std::max(4, whole.width() / 9));
    track = QRect(inner.x(), inner.y(), inner.width(), height);
    strobe = track.translated(0, height + gap);
}

double boxTrackLength(const World& world, const std::vector<int>& lanes)
{
    std::vector<double> places;
    for (const int lane : lanes) {
        const auto& drawn = world.lanes()[lane].scene()->box()->drawn();
        places.push_back(drawn.empty() ? 0 : std::abs(drawn.back()));
    }
    const auto [last, first] = std::ranges::minmax(places);
    if (first - last < MovingBox::track / 8 || first < MovingBox::track)
        return MovingBox::track;
    return MovingBox::track * std::exp2(std::floor(std::log2(first / MovingBox::track)) + 1);
}

void drawBoxRow(QPainter& painter, const BoxRow& row, const Scene& scene, const QColor& colour,
                double trackLength, double strobeSpan)
{
    drawBoxTrack(painter, row.track, scene.box()->drawn(), colour, trackLength);
    drawBoxStrobe(painter, row.strobe, scene.box()->drawn(), colour, strobeSpan);
}

} // namespace loopscope
