#pragma once

#include <cstdint>

namespace loopscope {

/// Small numbers of either sign become small unsigned ones.
constexpr std::uint64_t toZigzag(std::int64_t value)
{
    return static_cast<std::uint64_t>(value) << 1U ^ static_cast<std::uint64_t>(value >> 63);
}

/// A zigzag number, seven bits a byte, the lowest first.
class VarintDecoder {
public:
    /// True when that was the number's last byte. Bits beyond 64 are lost; range checks catch the result.
    bool add(char byte)
    {
        if (m_shift == 0)
            m_bits = 0;
        const auto bits = static_cast<std::uint8_t>(byte);
        m_bits |= std::uint64_t{bits & 0x7FU} << m_shift;
        m_shift = bits >= 0x80 && m_shift < 63 ? m_shift + 7 : 0;
        return m_shift == 0;
    }
    std::int64_t value() const
    {
        return static_cast<std::int64_t>(m_bits >> 1U) ^ -static_cast<std::int64_t>(m_bits & 1U);
    }

private:
    std::uint64_t m_bits = 0;
    unsigned m_shift = 0;
};

} // namespace loopscope
