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
        return kind.id == GraphId::Steps && std::isfinite(value) ? QString::number(value)
                                                                 : formatReading(value);
    }

    double valueOf(int lane, Metric metric) const
    {
        return at((*source.lanes[lane].trace)[metric], indexIn(lane));
    }

    /// One for each of a lane's curves.
    std::vector<Reading> curvesOf(int lane) const
    {
        if (kind.id == GraphId::Cost)
            return costs();
        std::vector<Reading> readings;
        const QColor colour = style.lanes[lane];
        for (const GraphKind::Curve& curve : kind.curves) {
            const bool isMain = &curve == &kind.curves.back();
            readings.push_back(
                {isMain && kind.id != GraphId::Steps ? Reading::Swatch::Line : Reading::Swatch::Area,
                 isMain ? colour : mixedColour(style.plot, colour, 0.4), curve.name,
                 formatted(valueOf(lane, curve.metric))});
        }
        return readings;
    }

    Reading droppedBy(int lane) const
    {
        return {Reading::Swatch::Area, style.warning, tr("dropped"),
                tr("%1 ms").arg(formatReading(valueOf(lane, Metric::Dropped)))};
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
        if (!point)
            return trace.size() - 1;
        // Frames of no length share a time, so a lane with the first lane's frames goes by number.
        const std::int64_t same = point->leadIndex;
        if (same >= trace.first() && same < trace.size() && trace.times()[same] == point->time)
            return same;
        const std::int64_t holding = frameAt(trace, point->time).value_or(-1);
        // At one of the first lane's frames, another lane's is the last that it had finished, as on the
        // stage.
        const bool isAtLeadFrame = source.lead() != nullptr && same < source.lead()->size() &&
                                   same >= source.lead()->first() &&
                                   source.lead()->times()[same] == point->time;
        return isAtLeadFrame && holding >= 0 && trace.times()[holding] > point->time ? holding - 1 : holding;
    }

    std::vector<Reading> costs() const
    {
        const FrameCosts& all = *source.costs;
        const std::int64_t index = point ? indexIn(0) : std::min(indexIn(0), all.tool.size() - 1);
        const double update = at(all.update, index);
        const double stage = at(all.stage, index);
        const double tool = at(all.tool, index);
        const double idle = at((*source.lanes[0].trace)[Metric::RawDt], index) - update - stage - tool;
        const auto area = Reading::Swatch::Area;
        return {{area, style.costs[0], tr("update"), formatReading(update)},
                {area, style.costs[1], tr("stage"), formatReading(stage)},
                {area, style.costs[2], tr("tool"), formatReading(tool)},
                {area, mixedColour(style.costs[3], style.text, 0.1), tr("idle"),
                 formatReading(idle < 0 ? 0 : idle)}};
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
        const GraphKind::Curve& curve =
            kind.id == GraphId::Dt && framesDiffer ? kind.curves.front() : kind.curves.back();
        for (const int lane : lanes)
            readings.push_back({Reading::Swatch::Line, style.lanes[lane],
                                kind.id == GraphId::Dt && lane == lanes.front() ? curve.name : QString(),
                                reader.formatted(reader.valueOf(lane, curve.metric))});
    }
    std::ranges::move(reader.guides(lanes), std::back_inserter(readings));
    if (kind.id == GraphId::Steps && lanes.size() == 1)
        readings.push_back(reader.droppedBy(lanes[0]));
    else if (kind.id == GraphId::Steps && !lanes.empty())
        readings.push_back({Reading::Swatch::Area, style.warning, GraphReader::tr("dropped"), {}});
    return readings;
}

std::vector<Reading> hoverReadings(const GraphKind& kind, const GraphSource& source, const GraphStyle& style,
                                   ReadingPoint point)
{
    const GraphReader reader{kind, source, style, point};
    const std::vector<int> lanes = source.lanesIn(kind);
    const QString unit = kind.id == GraphId::Steps ? QString() : ' ' + kind.unit;
    std::vector<Reading> lines;
    for (const int lane : lanes) {
        std::vector<Reading> curves = reader.curvesOf(lane);
        if (kind.id == GraphId::Steps && reader.valueOf(lane, Metric::Dropped) > 0)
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
