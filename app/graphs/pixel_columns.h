#pragma once

#include "app/graphs/graph_data.h"
#include "app/graphs/value_axis.h"

#include <QImage>

#include <algorithm>
#include <span>
#include <utility>

namespace loopscope {

/// Draws upright spans straight into an opaque image: a graph is nothing else, and QPainter's general
/// antialiasing costs a hundred times as much. Heights are in pixels from the top, and may have fractions.
class PixelColumns {
public:
    /// Column 0 is the image's column `left`.
    PixelColumns(QImage& image, int left, const ValueAxis& axis)
        : m_pixels(reinterpret_cast<QRgb*>(image.bits()) + left),
          m_stride(image.bytesPerLine() / static_cast<qsizetype>(sizeof(QRgb))),
          m_height(image.height()),
          m_axis(axis),
          m_top(axis.warped(axis.high)),
          m_scale((m_height - 1) / (m_top - axis.warped(axis.low)))
    {
    }

    int height() const { return m_height; }

    /// A value that is off the axis comes out a little way past the edge.
    float yOf(double value) const
    {
        constexpr double outside = 64;
        const double y = (m_top - m_axis.warped(value)) * m_scale + 0.5;
        return static_cast<float>(y > -outside ? std::min(y, m_height + outside) : -outside);
    }

    /// Fills each column with `area` from its top down to `base`, and the rest with `paper`. It goes by
    /// rows, as memory does, and each row starts as a copy of the one above.
    void fillAll(const std::vector<int>& tops, int base, QRgb paper, QRgb area)
    {
        std::vector<int> firstAt(m_height + 1, -1);
        std::vector<int> next(tops.size());
        for (int x = 0; x < std::ssize(tops); ++x)
            next[x] = std::exchange(firstAt[std::clamp(tops[x], 0, m_height)], x);
        std::vector<QRgb> row(tops.size(), paper);
        for (int y = 0; y < m_height; ++y) {
            for (int x = y < base ? firstAt[y] : -1; x >= 0; x = next[x])
                row[x] = area;
            if (y == base)
                std::ranges::fill(row, paper);
            std::copy(row.begin(), row.end(), m_pixels + y * m_stride);
        }
    }

    void blendRow(int y, int count, QRgb colour, unsigned opacity)
    {
        for (QRgb& pixel : std::span(m_pixels + y * m_stride, count))
            mix(pixel, colour, opacity);
    }

    /// Opaque, and on whole pixels.
    void fill(int x, float top, float bottom, QRgb colour)
    {
        const int end = std::min(qRound(bottom), m_height);
        for (int y = std::max(qRound(top), 0); y < end; ++y)
            m_pixels[y * m_stride + x] = colour;
    }

    /// With soft ends. `opacity` is out of 256.
    void blend(int x, float top, float bottom, QRgb colour, unsigned opacity = 256)
    {
        top = std::max(top, 0.0F);
        bottom = std::min(bottom, static_cast<float>(m_height));
        if (top >= bottom)
            return;
        const int first = static_cast<int>(top);
        const int last = std::min(static_cast<int>(bottom), m_height - 1);
        const auto touch = [&](int y, float cover) {
            mix(m_pixels[y * m_stride + x], colour,
                static_cast<unsigned>(cover * static_cast<float>(opacity)));
        };
        if (first == last) {
            touch(first, bottom - top);
            return;
        }
        touch(first, static_cast<float>(first + 1) - top);
        touch(last, bottom - static_cast<float>(last));
        if (opacity == 256) {
            fill(x, static_cast<float>(first + 1), static_cast<float>(last), colour);
            return;
        }
        for (int y = first + 1; y < last; ++y)
            mix(m_pixels[y * m_stride + x], colour, opacity);
    }

private:
    static void mix(QRgb& pixel, QRgb colour, unsigned share)
    {
        const unsigned rest = 256 - share;
        const QRgb redBlue = ((pixel & 0xff00ffU) * rest + (colour & 0xff00ffU) * share) & 0xff00ff00U;
        const QRgb green = ((pixel & 0xff00U) * rest + (colour & 0xff00U) * share) & 0xff0000U;
        pixel = 0xff000000U | (redBlue | green) >> 8;
    }

    QRgb* m_pixels;
    qsizetype m_stride;
    int m_height;
    ValueAxis m_axis;
    double m_top;
    double m_scale;
};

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
    std::vector<MinMax> levels(const Series& series, int shift = 0) const
    {
        std::vector<MinMax> result(count());
        for (int x = 0; x < count(); ++x) {
            const FrameSpan frames = touching(x);
            if (frames.count() == 1 && shift == 0)
                result[x] = series.extremes(frames.begin, frames.end);
            else if (frames.count() > 0)
                result[x] = series.extremes(frames.begin - shift, ending(x).end + 1 - shift);
        }
        return result;
    }

    /// The accumulator fills through each frame's delta, and drops when the frame steps.
    std::vector<MinMax> sawtooth(const Series& before, const Series& after) const
    {
        std::vector<MinMax> result(count());
        for (int x = 0; x < count(); ++x) {
            if (touching(x).count() <= 0)
                continue;
            const FrameSpan ended = ending(x);
            result[x] = before.extremes(ended.begin, ended.end);
            result[x].include(after.extremes(ended.begin, ended.end));
            result[x].include(filledAt(x, before, after));
            result[x].include(filledAt(x + 1, before, after));
        }
        return result;
    }

private:
    Nanoseconds timeAt(int x) const { return m_start + m_perColumn * x; }

    MinMax filledAt(int x, const Series& before, const Series& after) const
    {
        const std::int64_t index = m_edges[x];
        if (index >= m_trace.size() || timeAt(x) <= m_trace.startOf(index))
            return {};
        const Nanoseconds start = m_trace.startOf(index);
        const float share = static_cast<float>((timeAt(x) - start).count()) /
                            static_cast<float>((m_trace.times()[index] - start).count());
        const float from = index > m_trace.first() ? after[index - 1] : 0;
        const float value = from + (before[index] - from) * share;
        return {value, value};
    }

    const Trace& m_trace;
    Nanoseconds m_start;
    Nanoseconds m_perColumn;
    std::vector<std::int64_t> m_edges; ///< the first frame that ends at or after each column's start
};

} // namespace loopscope
