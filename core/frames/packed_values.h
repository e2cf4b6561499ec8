#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

namespace loopscope {

/// A float for each frame. Sensors repeat one reading for many frames, so equal neighbours are stored once.
/// Copies share most of their memory.
class PackedValues {
public:
    static constexpr float missing = std::numeric_limits<float>::quiet_NaN();

    std::int64_t size() const { return std::ssize(m_chunks) * chunkSize + std::ssize(m_last); }
    /// `missing` for a frame that has no value, also outside the list.
    float operator[](std::int64_t index) const;
    /// `index` must not be below size(). The frames before it that have no value yet are missing.
    void set(std::int64_t index, float value);
    std::int64_t bytesUsed() const { return m_bytes; }

private:
    static constexpr std::int64_t chunkSize = 1024;

    struct Chunk {
        std::vector<float> values;
        std::vector<std::uint16_t> ends; ///< where each value's run ends; empty if each frame has its own
    };

    void packLast();

    std::vector<std::shared_ptr<const Chunk>> m_chunks; ///< null where all are missing
    std::vector<float> m_last;
    std::int64_t m_bytes = 0;
};

} // namespace loopscope
