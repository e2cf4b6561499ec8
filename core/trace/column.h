#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace loopscope {

/// A growing list kept in chunks, so that appending never copies what is there. A full chunk never changes,
/// so copies share those, also between threads. Items keep their indexes when older ones are dropped: the
/// valid ones are first() up to size().
template <typename T, std::int64_t ChunkSize = 4096>
class Column {
public:
    Column() = default;
    Column(Column&&) noexcept = default;
    Column& operator=(Column&&) noexcept = default;
    ~Column() = default;

    Column(const Column& other) : m_chunks(other.m_chunks), m_first(other.m_first), m_size(other.m_size)
    {
        unshareLastChunk();
    }

    Column& operator=(const Column& other)
    {
        if (this != &other)
            *this = Column(other);
        return *this;
    }

    std::int64_t first() const { return m_first; }
    std::int64_t size() const { return m_size; }
    bool empty() const { return m_size == m_first; }

    const T& operator[](std::int64_t index) const
    {
        const auto at = static_cast<std::size_t>(index);
        return (*m_chunks[at / ChunkSize])[at % ChunkSize];
    }

    const T& back() const { return (*this)[m_size - 1]; }

    /// The items from `begin` up to `end`, which must lie in one chunk.
    std::span<const T> slice(std::int64_t begin, std::int64_t end) const
    {
        return begin < end ? std::span(&(*this)[begin], static_cast<std::size_t>(end - begin))
                           : std::span<const T>();
    }

    void append(const T& item)
    {
        if (m_size % ChunkSize == 0)
            m_chunks.push_back(std::make_shared<Chunk>());
        (*m_chunks.back())[static_cast<std::size_t>(m_size++ % ChunkSize)] = item;
    }

    /// `size` must not be below first().
    void truncate(std::int64_t size)
    {
        if (size >= m_size)
            return;
        m_size = size;
        m_chunks.resize(static_cast<std::size_t>((size + ChunkSize - 1) / ChunkSize));
        unshareLastChunk();
    }

    /// `index` must not be past size().
    void dropBefore(std::int64_t index)
    {
        for (std::int64_t chunk = m_first / ChunkSize; chunk < index / ChunkSize; ++chunk)
            m_chunks[static_cast<std::size_t>(chunk)].reset();
        m_first = std::max(m_first, index);
    }

    /// The first index whose item is greater than `value`, in a column that is in order.
    std::int64_t upperBound(const T& value) const { return upperBoundIn(value, m_first, m_size); }

    /// The same, and quicker the nearer `guess` is to the answer.
    std::int64_t upperBound(const T& value, std::int64_t guess) const
    {
        std::int64_t low = std::clamp(guess, m_first, m_size);
        std::int64_t high = low;
        for (std::int64_t reach = 1; low > m_first && value < (*this)[low - 1]; reach *= 2) {
            high = low - 1;
            low = std::max(low - reach, m_first);
        }
        for (std::int64_t reach = 1; high < m_size && !(value < (*this)[high]); reach *= 2) {
            low = high + 1;
            high = std::min(high + reach, m_size);
        }
        return upperBoundIn(value, low, high);
    }

    std::int64_t bytesUsed() const
    {
        return (std::ssize(m_chunks) - m_first / ChunkSize) * static_cast<std::int64_t>(sizeof(Chunk));
    }

private:
    using Chunk = std::array<T, ChunkSize>;

    void unshareLastChunk()
    {
        if (m_size % ChunkSize != 0)
            m_chunks.back() = std::make_shared<Chunk>(*m_chunks.back());
    }

    std::int64_t upperBoundIn(const T& value, std::int64_t low, std::int64_t high) const
    {
        while (low < high) {
            const std::int64_t middle = low + (high - low) / 2;
            if (value < (*this)[middle])
                high = middle;
            else
                low = middle + 1;
        }
        return low;
    }

    std::vector<std::shared_ptr<Chunk>> m_chunks;
    std::int64_t m_first = 0;
    std::int64_t m_size = 0;
};

} // namespace loopscope
