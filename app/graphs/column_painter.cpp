#include "app/graphs/column_painter.h"

#include "app/graphs/pixel_columns.h"

namespace loopscope {
namespace {

/// One lane's frames in a run of columns. The first few lie left of what is drawn, because an upright line
/// more than a pixel wide reaches in from there.
class LaneColumns {
public:
    LaneColumns(const Trace& trace, Nanoseconds start, Nanoseconds perColumn, int count)
        : m_trace(trace), m_start(start), m_perColumn(perColumn), m_edges(count + 1)
    {
        std::int64_t guess = trace.size();
        for (int x = 0; x <= count; ++x) {
            m_edges[x] = trace.times().upperBound(timeAt(x) - Nanoseconds(1), guess);
            guess = m_edges[x] + (x > 0 ? m_edges[x] - m_edges[x - 1] : 0);
        }
    }

    int count() const { return static_cast<int>(m_edges.size()) - 1; }
    const Trace& trace() const { return m_trace; }
    FrameSpan ending(int x) const { return {m_edges[x], m_edges[x + 1]}; }

    FrameSpan touching(int x) const
    {
        if (timeAt(x + 1) <= m_trace.startOf(m_trace.first()))
            return {};
        return {m_edges[x], std::min(m_edges[x + 1] + 1, m_trace.size())};
    }

    /// Each frame's value holds for the length of its delta; or, shifted by one, of the next.
    std::vector<MinMax> levels(Metric metric, int shift = 0) const
    {
        const Series& series = m_trace[metric];
        std::vector<MinMax> result(count());
        for (int x = 0; x < count(); ++x) {
            const FrameSpan frames = touching(x);
            if (frames.count() == 1 && shift == 0)
                result[x] = {series[frames.begin], series[frames.begin]};
            else if (frames.count() > 0)
                result[x] = series.extremes(frames.begin - shift, ending(x).end + 1 - shift);
        }
        return result;
    }

    /// The accumulator fills through each frame's delta, and drops when the frame steps.
    std::vector<MinMax> sawtooth() const
    {
        std::vector<MinMax> result(count());
        for (int x = 0; x < count(); ++x) {
            if (touching(x).count() <= 0)
                continue;
            const FrameSpan ended = ending(x);
            result[x] = m_trace[Metric::AccumulatorBefore].extremes(ended.begin, ended.end);
            result[x].include(m_trace[Metric::Accumulator].extremes(ended.begin, ended.end));
            result[x].include(filledAt(x));
            result[x].include(filledAt(x + 1));
        }
        return result;
    }

private:
    Nanoseconds timeAt(int x) const { return m_start + m_perColumn * x; }

    MinMax filledAt(int x) const
    {
        const std::int64_t index = m_edges[x];
        if (index >= m_trace.size() || timeAt(x) <= m_trace.startOf(index))
            return {};
        const Nanoseconds start = m_trace.startOf(index);
        const float share = static_cast<float>((timeAt(x) - start).count()) /
                            static_cast<float>((m_trace.times()[index] - start).count());
        const float from = index > m_trace.first() ? m_trace[Metric::Accumulator][index - 1] : 0;
        const float value = from + (m_trace[Metric::AccumulatorBefore][index] - from) * share;
        return {value, value};
    }

    const Trace& m_trace;
    Nanoseconds m_start;
    Nanoseconds m_perColumn;
    std::vector<std::int64_t> m_edges; ///< the first frame that ends at or after each column's start
};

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
        paintGrid();
        for (m_order = 0; m_order < std::ssize(m_lanes); ++m_order) {
            const int lane = m_lanes[m_order];
            const Nanoseconds perColumn = m_scene.time.perColumn;
            m_colour = m_style.lanes[lane];
            paintLane(LaneColumns(*m_scene.source.lanes[lane].trace, perColumn * (m_firstColumn - m_lead),
                                  perColumn, m_count + m_lead));
        }
    }

private:
    int markWidth() const { return 3 * m_style.stroke; }
    bool isAlone() const { return m_lanes.size() == 1; }
    QRgb tint(double share) const { return mixedColour(m_style.plot, m_colour, share).rgb(); }

    void paintGrid()
    {
        const QRgb paper = m_style.plot.rgb();
        const QRgb grid = m_style.grid.rgb();
        for (int y = 0; y < m_pixels.height(); ++y)
            m_pixels.fillRow(y, m_count, paper);
        for (const double value : m_scene.gridValues) {
            const int y = std::clamp(static_cast<int>(m_pixels.yOf(value)), 0, m_pixels.height() - 1);
            m_pixels.fillRow(y, m_count, value == 0 ? m_style.border.rgb() : grid);
        }
        const TimeAxis& time = m_scene.time;
        for (std::int64_t tick = time.perColumn * m_firstColumn / time.tick;; ++tick) {
            const std::int64_t x = time.tick * tick / time.perColumn - m_firstColumn;
            if (x >= m_count)
                return;
            if (x >= 0)
                m_pixels.fill(static_cast<int>(x), 0, static_cast<float>(m_pixels.height()), grid);
        }
    }

    void paintLane(const LaneColumns& lane)
    {
        switch (m_scene.kind.id) {
        case GraphId::Dt: {
            const std::vector<MinMax> raw = lane.levels(Metric::RawDt);
            if (m_order == 0)
                paintArea(raw, tint(0.16));
            paintLine(raw, 0.5, 150);
            paintMainLine(lane.levels(Metric::Dt));
            break;
        }
        case GraphId::Accumulator: {
            const std::vector<MinMax> teeth = lane.sawtooth();
            if (isAlone())
                paintArea(teeth, tint(0.16));
            paintLine(teeth, 0.5, isAlone() ? 130 : 70);
            paintMainLine(lane.levels(Metric::Accumulator, 1));
            break;
        }
        case GraphId::Steps:
            paintSteps(lane);
            paintDropped(lane);
            break;
        case GraphId::Cost:
            paintCosts(lane);
            break;
        default:
            paintMainLine(lane.levels(m_scene.kind.curves.front().metric));
        }
    }

    void paintArea(const std::vector<MinMax>& values, QRgb colour)
    {
        const float base = m_pixels.yOf(0);
        for (int x = 0; x < m_count; ++x) {
            if (const MinMax value = values[x + m_lead]; !value.isEmpty())
                m_pixels.fill(x, m_pixels.yOf(value.max), base, colour);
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

    void paintSteps(const LaneColumns& lane)
    {
        const std::vector<MinMax> steps = lane.levels(Metric::Steps);
        if (!isAlone()) {
            // Counts are whole, so lanes can be set a little apart without misleading.
            paintLine(steps, 0.75F, 230, -1.5F * static_cast<float>(m_order * m_style.stroke));
            return;
        }
        const Trace& trace = lane.trace();
        const Nanoseconds wide = m_scene.time.perColumn * (3 * m_style.stroke);
        const float base = m_pixels.yOf(0);
        const QRgb bar = tint(0.85);
        const QRgb someFrames = tint(0.55);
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
        constexpr float leastMs = 1e-4F; // less is rounding
        const std::vector<MinMax> dropped = lane.levels(Metric::Dropped);
        const auto height = static_cast<float>((isAlone() ? 5 : 3) * m_style.stroke);
        const float top = static_cast<float>(m_order) * height;
        for (int x = 0; x < m_count; ++x) {
            const auto near = std::span(dropped).subspan(x, markWidth());
            if (std::ranges::any_of(near, [](MinMax value) { return value.max > leastMs; }))
                m_pixels.fill(x, top, top + height, (isAlone() ? m_style.warning : m_colour).rgb());
        }
    }

    /// A column of several frames shows the busiest, of those that hold the peak of one part.
    void paintCosts(const LaneColumns& lane)
    {
        const FrameCosts& costs = *m_scene.source.costs;
        const std::array parts{&costs.update, &costs.stage, &costs.tool};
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
                const float sum = partOf(parts[0], index) + partOf(parts[1], index) + partOf(parts[2], index);
                if (sum > most) {
                    most = sum;
                    busiest = index;
                }
            }
            if (busiest < 0)
                continue;
            const float length = lane.trace()[Metric::RawDt].extremes(frames.begin, frames.end).max;
            m_pixels.fill(x, m_pixels.yOf(length), m_pixels.yOf(0), m_style.costs.back().rgb());
            for (int part = 2; part >= 0; --part) {
                m_pixels.blend(x, m_pixels.yOf(most), m_pixels.yOf(0) + 0.5F, m_style.costs[part].rgb());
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

} // namespace loopscope
