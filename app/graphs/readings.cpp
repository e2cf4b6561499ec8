#include "app/graphs/readings.h"

#include "app/graphs/value_axis.h"

#include <QCoreApplication>
#include <QPainter>

namespace loopscope {
namespace {

class GraphReader {
    Q_DECLARE_TR_FUNCTIONS(GraphReader)

public:
    const GraphKind& kind;
    const GraphSource& source;
    const GraphStyle& style;
    std::optional<ReadingPoint> point;

    QString formatted(double value) const
    {
        if (kind.shape == GraphKind::Shape::Ticks && std::isfinite(value))
            return value != 0 ? tr("never shown") : tr("shown");
        return kind.isCounted() && std::isfinite(value) ? QString::number(value) : formatReading(value);
    }

    double valueOf(int lane, std::string_view series) const
    {
        return at((*source.lanes[lane].trace)[series], indexIn(lane));
    }

    /// One for each of a lane's curves.
    std::vector<Reading> curvesOf(int lane) const
    {
        if (kind.shape == GraphKind::Shape::Stack)
            return partsOf(lane);
        std::vector<Reading> readings;
        const QColor colour = style.lanes[lane];
        for (const GraphKind::Curve& curve : kind.curves) {
            const Trace& trace = *source.lanes[lane].trace;
            if (!trace.has(curve.series))
                continue;
            if (kind.shape == GraphKind::Shape::Lines) {
                readings.push_back({Reading::Swatch::Line,
                                    style.curveColour(kind.curves.size(), &curve - kind.curves.data()),
                                    curve.name, formatted(valueOf(lane, curve.series))});
                continue;
            }
            const bool isMain = &curve == &lastCurveOf(trace, kind);
            readings.push_back({kind.shape == GraphKind::Shape::Ticks ? Reading::Swatch::None
                                : isMain && !kind.isCounted()         ? Reading::Swatch::Line
                                                                      : Reading::Swatch::Area,
                                isMain ? colour : mixedColour(style.plot, colour, 0.4), curve.name,
                                formatted(valueOf(lane, curve.series))});
        }
        return readings;
    }

    Reading droppedBy(int lane) const
    {
        return {Reading::Swatch::Area, style.warning, tr("dropped"),
                tr("%1 ms").arg(formatReading(valueOf(lane, seriesName::dropped)))};
    }

    /// One for each different height.
    std::vector<Reading> guides(const std::vector<int>& lanes) const
    {
        QStringList heights;
        for (const int lane : lanes) {
            const GraphLane& own = source.lanes[lane];
            if (const double guide = kind.guideOf(point ? own.settingsAt(point->time) : own.settings.back());
                guide > 0)
                heights.append(formatted(guide));
        }
        heights.removeDuplicates();
        if (heights.isEmpty())
            return {};
        return {{Reading::Swatch::Dashes, style.guide, kind.guideName, heights.join(", ")}};
    }

private:
    static double at(const Series& series, std::int64_t index)
    {
        return index >= series.first() && index < series.size() ? series[index] : std::nan("");
    }

    /// -1 where the lane has no frame.
    std::int64_t indexIn(int lane) const
    {
        const Trace& trace = *source.lanes[lane].trace;
        if (!point) {
            const bool hasEnded =
                !trace.empty() &&
                source.extent().to - trace.end() >
                    std::max<Nanoseconds>(std::chrono::seconds(1),
                                          2 * (trace.end() - trace.startOf(trace.size() - 1)));
            return hasEnded ? -1 : trace.size() - 1;
        }
        const Timeline timeline = source.timeline();
        if (point->stop < timeline.first() || point->stop >= timeline.size())
            return frameAt(trace, point->time).value_or(-1);
        // Frames of no length share a time, so a lane that has the stop's own frames goes by number.
        const Timeline::Stop stop = timeline[point->stop];
        if (stop.index >= trace.first() && stop.index < trace.size() &&
            trace.times()[stop.index] == point->time)
            return stop.index;
        // At a stop, another lane's frame is the last that it had finished, as on the stage.
        const std::int64_t holding = frameAt(trace, point->time).value_or(-1);
        return stop.end.time == point->time && holding >= 0 && trace.times()[holding] > point->time
                   ? holding - 1
                   : holding;
    }

    std::vector<Reading> partsOf(int lane) const
    {
        std::vector<Reading> readings;
        double idle = valueOf(lane, kind.curves.front().series);
        for (const GraphKind::Curve& part : kind.parts) {
            const double value = valueOf(lane, part.series);
            readings.push_back(
                {Reading::Swatch::Area, style.partColour(readings.size()), part.name, formatReading(value)});
            idle -= std::isnan(value) && kind.isOfCapture ? 0 : value;
        }
        if (!kind.restName.isEmpty())
            readings.push_back({Reading::Swatch::Area, mixedColour(style.rest, style.text, 0.1),
                                kind.restName, formatReading(idle < 0 ? 0 : idle)});
        return readings;
    }
};

} // namespace

std::vector<Reading> headerReadings(const GraphKind& kind, const GraphSource& source, const GraphStyle& style,
                                    std::optional<ReadingPoint> point)
{
    const GraphReader reader{kind, source, style, point};
    const std::vector<int> lanes = source.lanesIn(kind);
    std::vector<Reading> readings;
    if (lanes.size() == 1) {
        readings = reader.curvesOf(lanes[0]);
    } else {
        // There is room for one curve a lane. Lanes that share their frames differ only in what they use.
        const bool framesDiffer = std::ranges::any_of(source.lanes, &GraphLane::hasOwnFrames);
        const bool hasChoice =
            kind.shape == GraphKind::Shape::LineOverArea || kind.shape == GraphKind::Shape::Lines;
        QString named;
        for (const int lane : lanes) {
            const GraphKind::Curve& curve = kind.shape == GraphKind::Shape::LineOverArea && framesDiffer
                                                ? kind.curves.front()
                                                : lastCurveOf(*source.lanes[lane].trace, kind);
            readings.push_back(
                {Reading::Swatch::Line, style.lanes[lane],
                 hasChoice && std::exchange(named, curve.name) != curve.name ? curve.name : QString(),
                 reader.formatted(reader.valueOf(lane, curve.series))});
        }
    }
    std::ranges::move(reader.guides(lanes), std::back_inserter(readings));
    if (kind.isCounted() && lanes.size() == 1)
        readings.push_back(reader.droppedBy(lanes[0]));
    else if (kind.isCounted() && !lanes.empty())
        readings.push_back({Reading::Swatch::Area, style.warning, GraphReader::tr("dropped"), {}});
    return readings;
}

std::vector<Reading> hoverReadings(const GraphKind& kind, const GraphSource& source, const GraphStyle& style,
                                   ReadingPoint point)
{
    const GraphReader reader{kind, source, style, point};
    const std::vector<int> lanes = source.lanesIn(kind);
    const QString unit = kind.isCounted() ? QString() : ' ' + kind.unit;
    std::vector<Reading> lines;
    for (const int lane : lanes) {
        std::vector<Reading> curves = reader.curvesOf(lane);
        if (kind.isCounted() && reader.valueOf(lane, seriesName::dropped) > 0)
            curves.push_back(reader.droppedBy(lane));
        QStringList parts;
        for (Reading& curve : curves) {
            parts.append(curve.text());
            curve.value += unit;
        }
        if (lanes.size() == 1)
            return curves;
        const QString name =
            QFontMetrics(style.font).elidedText(source.lanes[lane].name, Qt::ElideMiddle, 12 * style.line);
        lines.push_back({Reading::Swatch::Line, style.lanes[lane], name, parts.join(", ") + unit});
    }
    return lines;
}

int swatchWidth(const Reading& reading, const GraphStyle& style)
{
    return reading.swatch == Reading::Swatch::None ? 0 : style.line * 9 / 10;
}

void paintSwatch(QPainter& painter, QPoint topLeft, const Reading& reading, const GraphStyle& style)
{
    const int side = style.line * 2 / 3;
    const int thickness = std::max(2, style.line / 6);
    const auto bar = [&](int left, int width, int height) {
        painter.fillRect(topLeft.x() + left, topLeft.y() + (style.line - height + 1) / 2, width, height,
                         reading.colour);
    };
    if (reading.swatch == Reading::Swatch::Area) {
        bar(1, side - 1, side - 1);
    } else if (reading.swatch == Reading::Swatch::Line) {
        bar(0, side, thickness + 1);
    } else if (reading.swatch == Reading::Swatch::Dashes) {
        bar(0, side * 2 / 5, thickness / 2);
        bar(side * 3 / 5, side * 2 / 5, thickness / 2);
    }
}

} // namespace loopscope
