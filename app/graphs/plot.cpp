#include "app/graphs/plot.h"

#include "app/graphs/pixel_columns.h"

#include <QPainter>

#include <cmath>

namespace loopscope {
namespace {

class ColumnPainter {
public:
    ColumnPainter(const PlotScene& scene, std::int64_t firstColumn, int count, QImage& image, int left)
        : m_scene(scene),
          m_style(scene.style),
          m_pixels(image, left, scene.values),
          m_firstColumn(firstColumn),
          m_count(count),
          m_lead(markWidth() - 1),
          m_lanes(scene.source.lanesIn(scene.kind))
    {
    }

    void paint()
    {
        std::vector<LaneColumns> lanes;
        lanes.reserve(m_lanes.size());
        const Nanoseconds perColumn = m_scene.time.perColumn;
        for (const int lane : m_lanes)
            lanes.emplace_back(*m_scene.source.lanes[lane].trace, perColumn * (m_firstColumn - m_lead),
                               perColumn, m_count + m_lead);
        if (lanes.empty())
            paintPaper({});
        for (m_order = 0; m_order < std::ssize(m_lanes); ++m_order) {
            m_colour = m_style.lanes[m_lanes[m_order]];
            paintLane(lanes[m_order]);
        }
    }

private:
    int markWidth() const { return 3 * m_style.stroke; }
    bool isAlone() const { return m_lanes.size() == 1; }
    QRgb tint(double share) const { return mixedColour(m_style.plot, m_colour, share).rgb(); }

    /// The background, tinted up to the tops of `area` if there is one, and the grid over both.
    void paintPaper(const std::vector<MinMax>& area)
    {
        std::vector<int> tops(m_count, m_pixels.height());
        for (int x = 0; x < m_count && !area.empty(); ++x) {
            if (const MinMax value = area[x + m_lead]; !value.isEmpty())
                tops[x] = qRound(m_pixels.yOf(value.max));
        }
        m_pixels.fillAll(tops, qRound(m_pixels.yOf(0)), m_style.plot.rgb(), tint(0.16));

        constexpr unsigned faint = 20;
        const QRgb ink = m_style.text.rgb();
        for (const double value : m_scene.gridValues) {
            const int y = std::clamp(static_cast<int>(m_pixels.yOf(value)), 0, m_pixels.height() - 1);
            m_pixels.blendRow(y, m_count, ink, value == 0 ? 3 * faint : faint);
        }
        const TimeAxis& time = m_scene.time;
        for (std::int64_t tick = time.perColumn * m_firstColumn / time.tick;; ++tick) {
            const std::int64_t x = time.tick * tick / time.perColumn - m_firstColumn;
            if (x >= m_count)
                return;
            if (x >= 0)
                m_pixels.blend(static_cast<int>(x), 0, static_cast<float>(m_pixels.height()), ink, faint);
        }
    }

    void paintLane(const LaneColumns& lane)
    {
        using enum GraphKind::Shape;
        const GraphKind& kind = m_scene.kind;
        const Series& first = lane.trace()[kind.curves.front().series];
        const Series& last = lane.trace()[lastCurveOf(lane.trace(), kind).series];
        if (!isAlone() && m_scene.source.isOfCapturesAlone() && kind.shape != Ticks) {
            if (m_order == 0)
                paintPaper({});
            paintBandAndTrend(lane, kind.shape == Lines ? last : first);
            return;
        }
        std::vector<MinMax> outer;
        if (kind.shape == LineOverArea || kind.shape == Sawtooth)
            outer = kind.shape == Sawtooth ? lane.sawtooth(first, last) : lane.levels(first);
        if (m_order == 0)
            paintPaper(kind.shape == LineOverArea || isAlone() ? outer : std::vector<MinMax>());
        switch (kind.shape) {
        case Line:
            paintMainLine(lane.levels(first));
            break;
        case LineOverArea:
            paintLine(outer, 0.5, 150);
            paintMainLine(lane.levels(last));
            break;
        case Sawtooth:
            paintLine(outer, 0.5, isAlone() ? 150 : 70);
            paintMainLine(lane.levels(last, 1));
            break;
        case Bars:
            paintBars(lane, lane.levels(first));
            paintDropped(lane);
            break;
        case Stack:
            paintStack(lane, first);
            break;
        case Lines:
            paintLines(lane, last);
            break;
        case Ticks:
            paintTicks(lane, first);
            break;
        }
    }

    /// `reach` is half the line's thickness, in strokes.
    void paintLine(const std::vector<MinMax>& values, float reach, unsigned opacity, float shift = 0)
    {
        const QRgb colour = m_colour.rgb();
        reach *= static_cast<float>(m_style.stroke);
        for (int x = 0; x < m_count; ++x) {
            MinMax value;
            for (int back = 0; back < m_style.stroke; ++back)
                value.include(values[x + m_lead - back]);
            if (!value.isEmpty())
                m_pixels.blend(x, m_pixels.yOf(value.max) - reach + shift,
                               m_pixels.yOf(value.min) + reach + shift, colour, opacity);
        }
    }

    /// Among several, the first lane's is the thickest, so that it shows round one that lies on it.
    void paintMainLine(const std::vector<MinMax>& values)
    {
        paintLine(values, !isAlone() && m_order == 0 ? 1.6F : 0.8F, m_order == 0 ? 256 : 215);
    }

    void paintLines(const LaneColumns& lane, const Series& last)
    {
        if (!isAlone()) {
            paintMainLine(lane.levels(last));
            return;
        }
        const std::vector<GraphKind::Curve>& curves = m_scene.kind.curves;
        for (std::size_t index = 0; index < curves.size(); ++index) {
            m_colour = m_style.curveColour(curves.size(), index);
            paintLine(lane.levels(lane.trace()[curves[index].series]), 0.8F, 200);
        }
    }

    /// Each lane has a row. A mark fills as much of its height as the share of its column's frames.
    void paintTicks(const LaneColumns& lane, const Series& series)
    {
        constexpr float leastShare = 0.25F; // so that a single frame can be seen
        const std::vector<MinMax> values = lane.levels(series);
        const float row = static_cast<float>(m_pixels.height()) / static_cast<float>(m_lanes.size());
        const float base = row * static_cast<float>(m_order + 1);
        const QRgb colour = isAlone() ? m_style.warning.rgb() : m_colour.rgb();
        for (int x = 0; x < m_count; ++x) {
            if (!(values[x + m_lead].max > 0))
                continue;
            const FrameSpan frames = lane.touching(x + m_lead);
            float marked = 0;
            float count = 0;
            for (std::int64_t index = frames.begin; index < std::min(frames.end, series.size());
                 index += frames.count() / 128 * 2 + 1) {
                marked += series[index] > 0 ? 1.0F : 0.0F;
                count += 1;
            }
            m_pixels.blend(x, base - row * std::max(marked / std::max(count, 1.0F), leastShare), base, colour,
                           256);
        }
    }

    /// Where frames are dense, one solid band would hide the other. So each lane's range is faint, and the
    /// mean of its latest frames is drawn over that.
    void paintBandAndTrend(const LaneColumns& lane, const Series& series)
    {
        constexpr std::int64_t fewestToAverage = 12;
        const Nanoseconds reach = m_scene.time.perColumn * (14 * m_style.stroke);
        const auto& times = lane.trace().times();
        const bool isAroundZero =
            m_scene.kind.range == GraphKind::Range::AroundZero; // where signs would cancel
        const auto meanAt = [&](int x) -> MinMax {
            const std::int64_t end = lane.ending(x).end;
            const std::int64_t begin = lane.touching(x).count() > 0 && end > times.first()
                                           ? times.upperBound(times[end - 1] - reach, end)
                                           : end;
            float sum = 0;
            float count = 0;
            for (std::int64_t index = begin; index < std::min(end, series.size());
                 index += (end - begin) / 128 * 2 + 1) {
                sum += std::isnan(series[index]) ? 0 : isAroundZero ? std::abs(series[index]) : series[index];
                count += std::isnan(series[index]) ? 0.0F : 1.0F;
            }
            return end - begin >= fewestToAverage && count > 0 ? MinMax{sum / count, sum / count} : MinMax();
        };
        const std::vector<MinMax> band = lane.levels(series);
        std::vector<MinMax> trend(band.size());
        MinMax before;
        for (int x = 0; x < lane.count(); ++x) {
            const MinMax mean = meanAt(x);
            trend[x] = mean.isEmpty() ? band[x] : mean;
            trend[x].include(mean.isEmpty() ? MinMax() : before);
            before = mean;
        }
        paintLine(band, 0.5F, 75);
        paintLine(trend, 0.9F, 256);
    }

    void paintBars(const LaneColumns& lane, const std::vector<MinMax>& steps)
    {
        if (!isAlone()) {
            // Counts are whole, so lanes can be set apart by less than half a step without misleading.
            const auto stepHeight =
                static_cast<float>(m_pixels.height() / (m_scene.values.high - m_scene.values.low));
            const float apart = std::min(1.5F * static_cast<float>(m_style.stroke),
                                         0.4F * stepHeight / static_cast<float>(m_lanes.size() - 1));
            paintLine(steps, 0.75F, 230, -apart * static_cast<float>(m_order));
            return;
        }
        const Trace& trace = lane.trace();
        const Nanoseconds wide = m_scene.time.perColumn * (3 * m_style.stroke);
        const float base = m_pixels.yOf(0);
        const QRgb bar = tint(0.78);
        const QRgb someFrames = tint(0.5);
        for (int x = 0; x < m_count; ++x) {
            const MinMax value = steps[x + m_lead];
            if (value.isEmpty())
                continue;
            const FrameSpan ended = lane.ending(x + m_lead);
            if (ended.count() == 1 && trace.times()[ended.begin] - trace.startOf(ended.begin) >= wide &&
                (ended.end == trace.size() || trace.times()[ended.end] - trace.startOf(ended.end) >= wide))
                continue; // the gap between two bars
            m_pixels.fill(x, m_pixels.yOf(value.max), m_pixels.yOf(value.min), someFrames);
            m_pixels.fill(x, m_pixels.yOf(value.min), base, bar);
        }
    }

    void paintDropped(const LaneColumns& lane)
    {
        constexpr float leastMs = 0.05F; // the totals show less as 0.0
        const std::vector<MinMax> dropped = lane.levels(lane.trace()[seriesName::dropped]);
        const auto height = static_cast<float>((isAlone() ? 5 : 6) * m_style.stroke);
        const float top = static_cast<float>(m_order) * height;
        for (int x = 0; x < m_count; ++x) {
            const auto nearby = std::span(dropped).subspan(x, markWidth());
            if (std::ranges::none_of(nearby, [](MinMax value) { return value.max > leastMs; }))
                continue;
            // In the lane's colour alone, it would pass for a count of steps.
            m_pixels.fill(x, top, top + height, m_style.warning.rgb());
            if (!isAlone())
                m_pixels.fill(x, top + height * 2 / 3, top + height, m_colour.rgb());
        }
    }

    /// A column of several frames shows the busiest, of those that hold the peak of one part.
    void paintStack(const LaneColumns& lane, const Series& whole)
    {
        std::vector<const Series*> parts;
        parts.reserve(m_scene.kind.parts.size());
        for (const GraphKind::Curve& part : m_scene.kind.parts)
            parts.push_back(&lane.trace()[part.series]);
        const auto partOf = [](const Series* part, std::int64_t index) {
            return std::max(0.0F, part->extremes(index, index + 1).max);
        };
        for (int x = 0; x < m_count; ++x) {
            const FrameSpan frames = lane.touching(x + m_lead);
            std::int64_t busiest = -1;
            float most = -1;
            for (const Series* part : parts) {
                const MinMax values = part->extremes(frames.begin, frames.end);
                if (values.isEmpty())
                    continue;
                const std::int64_t index = part->indexOf(values.max, frames.begin, frames.end);
                float sum = 0;
                for (const Series* each : parts)
                    sum += partOf(each, index);
                if (sum > most) {
                    most = sum;
                    busiest = index;
                }
            }
            if (busiest < 0)
                continue;
            const float length = whole.extremes(frames.begin, frames.end).max;
            m_pixels.fill(x, m_pixels.yOf(length), m_pixels.yOf(0), m_style.rest.rgb());
            for (auto part = std::ssize(parts) - 1; part >= 0; --part) {
                m_pixels.blend(x, m_pixels.yOf(most), m_pixels.yOf(0) + 0.5F, m_style.partColour(part).rgb());
                most -= partOf(parts[part], busiest);
            }
        }
    }

    const PlotScene& m_scene;
    const GraphStyle& m_style;
    PixelColumns m_pixels;
    std::int64_t m_firstColumn;
    int m_count;
    int m_lead; ///< how many columns are worked out left of the first that is drawn
    std::vector<int> m_lanes;
    int m_order = 0; ///< of the lane being drawn
    QColor m_colour;
};

} // namespace

void paintColumns(const PlotScene& scene, std::int64_t firstColumn, int count, QImage& image, int left)
{
    ColumnPainter(scene, firstColumn, count, image, left).paint();
}

void PlotRing::paint(QPainter& painter, QPoint topLeft, int height, const PlotScene& scene)
{
    const TimeAxis& time = scene.time;
    if (const QSize size(time.columns, height); m_image.size() != size) {
        m_image = QImage(size, QImage::Format_RGB32);
        invalidate();
    }
    if (m_image.isNull())
        return;
    if (std::exchange(m_perColumn, time.perColumn) != time.perColumn)
        invalidate();
    forgetChanged(scene);
    const std::int64_t keptBegin = std::clamp(m_validBegin, time.firstColumn, time.endColumn());
    const std::int64_t keptEnd = std::clamp(m_validEnd, keptBegin, time.endColumn());
    draw(scene, time.firstColumn, keptBegin);
    draw(scene, keptEnd, time.endColumn());
    m_validBegin = time.firstColumn;
    m_validEnd = time.endColumn();

    // In device pixels, so that these are plain copies at any scale.
    const double ratio = scene.style.pixelRatio;
    const QTransform logical = painter.transform();
    painter.scale(1 / ratio, 1 / ratio);
    const QPoint corner = topLeft * ratio;
    const int seam = static_cast<int>(time.firstColumn % time.columns);
    painter.drawImage(corner, m_image, QRect(seam, 0, time.columns - seam, height));
    if (seam > 0)
        painter.drawImage(corner + QPoint(time.columns - seam, 0), m_image, QRect(0, 0, seam, height));
    painter.setTransform(logical);
}

void PlotRing::forgetChanged(const PlotScene& scene)
{
    const GraphSource& source = scene.source;
    for (std::size_t lane = 0; lane < source.lanes.size(); ++lane) {
        const Trace& trace = *source.lanes[lane].trace;
        forgetChanged(trace, {trace.first(), trace.size()}, m_seenLanes[lane], scene);
    }
}

void PlotRing::forgetChanged(const Trace& trace, Seen now, Seen& seen, const PlotScene& scene)
{
    if (now.size != seen.size) {
        const std::int64_t index = std::clamp(seen.size, trace.first(), trace.size());
        m_validEnd = std::min(m_validEnd, trace.startOf(index) / m_perColumn - 1);
    }
    if (now.first != seen.first &&
        scene.time.range().from <= trace.startOf(std::min(trace.first() + 1, trace.size())))
        invalidate();
    seen = now;
}

void PlotRing::draw(const PlotScene& scene, std::int64_t begin, std::int64_t end)
{
    while (begin < end) {
        const int left = static_cast<int>(begin % m_image.width());
        const int count = static_cast<int>(std::min<std::int64_t>(end - begin, m_image.width() - left));
        paintColumns(scene, begin, count, m_image, left);
        begin += count;
    }
}

} // namespace loopscope
