#pragma once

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

} // namespace loopscope
