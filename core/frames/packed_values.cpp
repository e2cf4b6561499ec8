#include "core/frames/packed_values.h"

#include <algorithm>
#include <bit>

namespace loopscope {

float PackedValues::operator[](std::int64_t index) const
{
    if (index < 0 || index >= size())
        return missing;
    const auto within = static_cast<std::size_t>(index % chunkSize);
    if (index / chunkSize == std::ssize(m_chunks))
        return m_last[within];
    const Chunk* chunk = m_chunks[static_cast<std::size_t>(index / chunkSize)].get();
    if (chunk == nullptr)
        return missing;
    if (chunk->ends.empty())
        return chunk->values[within];
    return chunk->values[std::ranges::upper_bound(chunk->ends, within) - chunk->ends.begin()];
}

void PackedValues::set(std::int64_t index, float value)
{
    if (index / chunkSize > std::ssize(m_chunks)) {
        if (!m_last.empty())
            packLast();
        m_chunks.resize(static_cast<std::size_t>(index / chunkSize));
    }
    m_last.resize(static_cast<std::size_t>(index % chunkSize), missing);
    m_last.push_back(value);
}

void PackedValues::packLast()
{
    m_last.resize(chunkSize, missing);
    // By their bits, so that missing values make runs too.
    const auto endsRun = [&](std::size_t index) {
        return index + 1 == m_last.size() ||
               std::bit_cast<std::uint32_t>(m_last[index]) != std::bit_cast<std::uint32_t>(m_last[index + 1]);
    };
    std::size_t runs = 0;
    for (std::size_t index = 0; index < m_last.size(); ++index)
        runs += endsRun(index) ? 1 : 0;

    Chunk chunk;
    if (runs * 2 > m_last.size()) {
        chunk.values = m_last;
    } else {
        chunk.values.reserve(runs);
        chunk.ends.reserve(runs);
        for (std::size_t index = 0; index < m_last.size(); ++index) {
            if (!endsRun(index))
                continue;
            chunk.values.push_back(m_last[index]);
            chunk.ends.push_back(static_cast<std::uint16_t>(index + 1));
        }
    }
    m_bytes += static_cast<std::int64_t>(sizeof(Chunk) + chunk.values.size() * sizeof(float) +
                                         chunk.ends.size() * sizeof(std::uint16_t));
    m_chunks.push_back(std::make_shared<const Chunk>(std::move(chunk)));
    m_last.clear();
}

} // namespace loopscope
