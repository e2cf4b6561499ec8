#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace loopscope {

/// A zeroed array of a size fixed when it is made. Up to `Inline` items, copying it allocates nothing.
template <typename T, std::size_t Inline>
class SmallArray {
public:
    SmallArray() = default;
    explicit SmallArray(std::size_t size) : m_spilled(size > Inline ? size : 0) {}

    T* data() { return m_spilled.empty() ? m_inline.data() : m_spilled.data(); }
    const T* data() const { return m_spilled.empty() ? m_inline.data() : m_spilled.data(); }
    T& operator[](std::size_t index) { return data()[index]; }
    const T& operator[](std::size_t index) const { return data()[index]; }

    std::size_t heapBytes() const { return m_spilled.size() * sizeof(T); }
    bool operator==(const SmallArray&) const = default;

private:
    std::array<T, Inline> m_inline{};
    std::vector<T> m_spilled;
};

} // namespace loopscope
