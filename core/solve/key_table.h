#pragma once

#include <cstdint>
#include <vector>

namespace loopscope {

constexpr std::uint64_t mixedKey(std::uint64_t key, std::uint64_t value)
{
    key = (key ^ value) * 0x9E3779B97F4A7C15;
    return (key ^ key >> 29) + 0x632BE59BD9B4E019;
}

/// A number for each well-mixed 64-bit key, 0 at first. Flat, since a search makes millions of entries and
/// must be able to drop them at once when it is cancelled.
class KeyTable {
public:
    /// The reference lasts until the next call.
    std::uint32_t& operator[](std::uint64_t key)
    {
        if (m_count * 2 >= m_slots.size())
            enlarge();
        key |= 1;
        Slot& slot = slotFor(key);
        m_count += slot.key == 0 ? 1 : 0;
        slot.key = key;
        return slot.value;
    }

    /// Includes the old slots, which are held beside the new ones while the table grows.
    std::size_t bytesUsed() const { return m_slots.size() * sizeof(Slot) * 3 / 2; }

private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t value = 0;
    };

    Slot& slotFor(std::uint64_t key)
    {
        const std::size_t mask = m_slots.size() - 1;
        std::size_t index = key >> 20 & mask;
        while (m_slots[index].key != 0 && m_slots[index].key != key)
            index = (index + 1) & mask;
        return m_slots[index];
    }

    void enlarge()
    {
        std::vector<Slot> old(m_slots.empty() ? 1024 : m_slots.size() * 2);
        old.swap(m_slots);
        for (const Slot& slot : old) {
            if (slot.key != 0)
                slotFor(slot.key) = slot;
        }
    }

    std::vector<Slot> m_slots;
    std::size_t m_count = 0;
};

} // namespace loopscope
