#pragma once

#include "app/captures/table_cells.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

// Rows as a program writes them: no quotes, no padding, plain numbers. Nearly all reading time goes here.

namespace loopscope {

/// Eight bytes at a time: with std::count, this was most of the time that a large file took.
inline std::size_t countBytes(std::string_view text, char wanted)
{
    constexpr std::uint64_t ones = 0x0101010101010101;
    constexpr std::uint64_t lowBits = 0x7F * ones;
    std::size_t count = 0;
    for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
        std::memcpy(&word, text.data(), sizeof word);
        word ^= ones * static_cast<unsigned char>(wanted);
        const std::uint64_t zeroBytes = ~(((word & lowBits) + lowBits) | word | lowBits) >> 7U;
        count += zeroBytes * ones >> 56U;
    }
    return count + static_cast<std::size_t>(std::ranges::count(text, wanted));
}

/// Fills `cells` with as many of the line's first cells as it has room for.
inline void splitPlainCells(std::string_view line, char separator, Cells& cells)
{
    const char* first = line.data();
    const char* end = first + line.size();
    for (std::string_view& cell : cells) {
        const char* last = first;
        while (last != end && *last != separator)
            ++last;
        cell = {first, static_cast<std::size_t>(last - first)};
        first = last == end ? end : last + 1;
    }
}

/// Digits with at most one `mark`. Exactly what from_chars would give, because
/// both operands of the one division are exact.
inline std::optional<double> readPlainNumber(std::string_view cell, char mark)
{
    static constexpr std::array powers{1e0, 1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,
                                       1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17};
    if (cell.empty() || cell.size() > powers.size() || cell.back() == mark)
        return std::nullopt;
    std::int64_t digits = 0;
    std::size_t decimals = 0;
    for (std::size_t index = 0; index < cell.size(); ++index) {
        if (cell[index] >= '0' && cell[index] <= '9')
            digits = digits * 10 + (cell[index] - '0');
        else if (cell[index] == mark && decimals == 0)
            decimals = cell.size() - index - 1;
        else
            return std::nullopt;
    }
    if (digits > std::int64_t{1} << 53)
        return std::nullopt;
    return static_cast<double>(digits) / powers[decimals];
}

} // namespace loopscope
