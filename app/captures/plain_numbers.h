#pragma once

#include <QtEndian>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

// Numbers as a program writes them. Nearly all of the time that a large capture takes is spent here, and
// std::from_chars, which must handle every form, takes several times as long.
namespace loopscope {

inline constexpr double noNumber = std::numeric_limits<double>::quiet_NaN();

/// Eight characters, the first in the lowest byte, with each digit as its value.
class EightCharacters {
public:
    explicit EightCharacters(const char* at) : m_bytes(qFromLittleEndian<quint64>(at) ^ ('0' * ones)) {}

    /// How many digits they begin with.
    unsigned digits() const
    {
        return static_cast<unsigned>(std::countr_zero(((m_bytes + 0x76 * ones) | m_bytes) & (0x80 * ones))) /
               8;
    }

    /// Takes one character out. Those after it move up, and the last is then no digit.
    void remove(unsigned index)
    {
        const std::uint64_t before = (std::uint64_t{1} << (8 * index)) - 1;
        m_bytes = (m_bytes & before) | ((m_bytes >> 8U) & ~before) | (std::uint64_t{0x40} << 56U);
    }

    /// The number that the first `count` spell, which must be 1 to 8 digits.
    std::uint64_t number(unsigned count) const
    {
        // Neighbours are joined into numbers of two digits, then of four, then of eight.
        const std::uint64_t twos =
            (((m_bytes << (64 - 8 * count)) * (1 + (10U << 8U))) >> 8U) & 0x00FF00FF00FF00FF;
        const std::uint64_t fours = ((twos * (1 + (100U << 16U))) >> 16U) & 0x0000FFFF0000FFFF;
        return (fours * (1 + (std::uint64_t{10'000} << 32U))) >> 32U;
    }

private:
    static constexpr std::uint64_t ones = 0x0101010101010101;

    std::uint64_t m_bytes;
};

/// Appends the digits from `at` on to `digits`, and returns their end.
Q_ALWAYS_INLINE const char* scanDigits(const char* at, const char* end, std::uint64_t& digits)
{
    static constexpr std::array<std::uint64_t, 9> powers{1,       10,        100,        1000,       10'000,
                                                         100'000, 1'000'000, 10'000'000, 100'000'000};
    while (end - at >= 8) {
        const EightCharacters next(at);
        const unsigned count = next.digits();
        if (count > 0)
            digits = digits * powers[count] + next.number(count);
        at += count;
        if (count < 8)
            return at;
    }
    for (; at != end && *at >= '0' && *at <= '9'; ++at)
        digits = digits * 10 + static_cast<std::uint64_t>(*at - '0');
    return at;
}

/// Reads up to 18 digits, with perhaps a minus sign and one decimal `mark`, and moves `at` past them. False
/// if there are none, or more. Up to 15 digits, `value` is exactly what from_chars gives.
Q_ALWAYS_INLINE bool scanPlainNumber(const char*& at, const char* end, char mark, double& value)
{
    static constexpr std::array powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                       1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
    if (end - at >= 8) { // most numbers are short enough to be taken in one piece
        EightCharacters next(at);
        if (const unsigned whole = next.digits(); whole > 0 && whole < 6 && at[whole] == mark) {
            next.remove(whole);
            if (const unsigned count = next.digits(); count > whole && count < 7) {
                value = static_cast<double>(static_cast<std::int64_t>(next.number(count))) /
                        powers[count - whole];
                at += count + 1;
                return true;
            }
        }
    }
    const bool isNegative = at != end && *at == '-';
    const char* const first = isNegative ? at + 1 : at;
    std::uint64_t digits = 0;
    for (at = first; at != end && *at >= '0' && *at <= '9'; ++at) // there are seldom many before the mark
        digits = digits * 10 + static_cast<std::uint64_t>(*at - '0');
    std::ptrdiff_t count = at - first;
    std::ptrdiff_t decimals = 0;
    if (at != end && *at == mark) {
        const char* const fraction = at + 1;
        at = scanDigits(fraction, end, digits);
        decimals = at - fraction;
        count = decimals > 0 ? count + decimals : 0;
    }
    if (count == 0 || count >= std::ssize(powers))
        return false;
    const auto whole = static_cast<double>(static_cast<std::int64_t>(digits));
    value = (isNegative ? -whole : whole) / powers[decimals];
    return true;
}

/// Empty unless all of `cell` is such a number.
inline std::optional<double> readPlainNumber(std::string_view cell, char mark)
{
    double value = 0;
    const char* at = cell.data();
    const char* const end = at + cell.size();
    return scanPlainNumber(at, end, mark, value) && at == end ? std::optional(value) : std::nullopt;
}

} // namespace loopscope
