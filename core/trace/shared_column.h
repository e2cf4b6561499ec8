#pragma once

#include "core/trace/column.h"

#include <mutex>

namespace loopscope {

/// A Column that other threads can read while one appends to it, as they do while a game is followed.
template <typename T, std::int64_t ChunkSize>
class SharedColumn {
public:
    /// Until this is called, it takes no locks.
    void shareWhileGrowing() { m_isShared = true; }

    std::int64_t size() const
    {
        const auto lock = lockIfShared();
        return m_items.size();
    }

    /// Past the end it gives a default item.
    T operator[](std::int64_t index) const
    {
        const auto lock = lockIfShared();
        return index < m_items.size() ? m_items[index] : T();
    }

    void append(const T& item)
    {
        const auto lock = lockIfShared();
        m_items.append(item);
    }

    void truncate(std::int64_t size)
    {
        const auto lock = lockIfShared();
        m_items.truncate(size);
    }

private:
    /// Few columns grow at a time, so one mutex serves, and this stays a plain value.
    std::unique_lock<std::mutex> lockIfShared() const
    {
        static std::mutex growth;
        return m_isShared ? std::unique_lock(growth) : std::unique_lock<std::mutex>();
    }

    Column<T, ChunkSize> m_items;
    bool m_isShared = false;
};

} // namespace loopscope
