#include "core/trace/series.h"

namespace loopscope {

MinMax Series::across(std::size_t height, std::int64_t begin, std::int64_t end) const
{
    MinMax result;
    if (height == 0) {
        for (const float value : m_values.slice(std::max(begin, first()), end))
            result.include({value, value});
        return result;
    }
    const auto& blocks = m_pyramid[height - 1];
    for (const MinMax block : blocks.slice(std::max(begin, blocks.first()), end))
        result.include(block);
    return result;
}

MinMax Series::extremes(std::int64_t begin, std::int64_t end) const
{
    begin = std::max(begin, first());
    end = std::min(end, size());
    MinMax result;
    for (std::size_t height = 0; begin < end; ++height) {
        const std::int64_t firstBlock = (begin + fanOut - 1) / fanOut;
        const std::int64_t endBlock = end / fanOut;
        if (firstBlock > endBlock) {
            result.include(across(height, begin, end));
            break;
        }
        result.include(across(height, begin, firstBlock * fanOut));
        result.include(across(height, endBlock * fanOut, end));
        begin = firstBlock;
        end = endBlock;
    }
    return result;
}

std::int64_t Series::indexOf(float extreme, std::int64_t begin, std::int64_t end) const
{
    begin = std::max(begin, first());
    end = std::min(end, size());
    while (end - begin > 1) {
        const std::int64_t middle = begin + (end - begin) / 2;
        const MinMax left = extremes(begin, middle);
        if (left.min <= extreme && extreme <= left.max)
            end = middle;
        else
            begin = middle;
    }
    return begin;
}

void Series::closeBlocks()
{
    std::size_t height = 0;
    for (std::int64_t count = size(); count % fanOut == 0; count /= fanOut, ++height) {
        if (height == m_pyramid.size())
            m_pyramid.emplace_back();
        m_pyramid[height].append(across(height, count - fanOut, count));
    }
}

void Series::truncate(std::int64_t size)
{
    m_values.truncate(size);
    for (auto& blocks : m_pyramid)
        blocks.truncate(size /= fanOut);
}

void Series::dropBefore(std::int64_t index)
{
    m_values.dropBefore(index);
    for (auto& blocks : m_pyramid)
        blocks.dropBefore(index /= fanOut);
}

std::int64_t Series::bytesUsed() const
{
    std::int64_t bytes = m_values.bytesUsed();
    for (const auto& blocks : m_pyramid)
        bytes += blocks.bytesUsed();
    return bytes;
}

} // namespace loopscope
