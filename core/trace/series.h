#pragma once

#include "core/trace/column.h"

#include <algorithm>
#include <limits>

namespace loopscope {

struct MinMax {
    float min = std::numeric_limits<float>::infinity();
    float max = -std::numeric_limits<float>::infinity();

    bool isEmpty() const { return min > max; }

    void include(MinMax other)
    {
        min = std::min(min, other.min);
        max = std::max(max, other.max);
    }
};

/// A number for each frame, under a pyramid of minima and maxima. So the extremes of any range cost a few
/// dozen reads, however long it is, and a one-frame spike is never lost.
class Series {
public:
    std::int64_t first() const { return m_values.first(); }
    std::int64_t size() const { return m_values.size(); }
    float operator[](std::int64_t index) const { return m_values[index]; }

    /// Over the indexes from `begin` up to `end`, as far as there are any. A NaN is a gap, and is passed
    /// over.
    MinMax extremes(std::int64_t begin, std::int64_t end) const;
    /// The first index in that range that holds `extreme`, which is the range's least or greatest value.
    std::int64_t indexOf(float extreme, std::int64_t begin, std::int64_t end) const;

    void append(float value)
    {
        m_values.append(value);
        if (size() % fanOut == 0)
            closeBlocks();
    }
    void truncate(std::int64_t size);
    void dropBefore(std::int64_t index);
    std::int64_t bytesUsed() const;

private:
    static constexpr std::int64_t fanOut = 16;

    void closeBlocks();
    /// Height 0 is the values themselves. The range must lie in one block of the height above.
    MinMax across(std::size_t height, std::int64_t begin, std::int64_t end) const;

    Column<float> m_values;
    std::vector<Column<MinMax, 256>> m_pyramid; ///< whole blocks only
};

} // namespace loopscope
