#pragma once

#include <array>
#include <atomic>
#include <cstdint>

// The memory that the library in the game shares with the recorder. The game only ever writes to it, so a
// recorder that is slow or dead cannot hold the game up.
namespace loopscope::probe {

/// The path at which the game finds the ring.
inline constexpr const char* ringVariable = "LOOPSCOPE_PRESENT_RING";

/// One thread's running totals. The times are nanoseconds.
struct ThreadSample {
    std::int64_t clock; ///< CLOCK_MONOTONIC
    std::int64_t running;
    std::int64_t queued; ///< ready to run, and waiting for a processor; 0 if the kernel does not say
    std::int64_t sleeps; ///< how often it gave up the processor of its own accord
    std::int64_t pageFaults;
    std::int64_t diskBytes;
};

/// One call that put a picture on the screen.
struct Present {
    std::int32_t process;
    std::int32_t thread;
    std::uint64_t surface;
    ThreadSample before;
    ThreadSample after;
};

/// It begins as zeros, but for `layout`.
struct PresentRing {
    static constexpr std::uint64_t currentLayout = 0x4C6F6F7052696E01;
    static constexpr std::uint64_t size = 16384;

    struct Slot {
        std::atomic<std::uint64_t> number; ///< of the present in it, from 1; 0 while that is being written
        Present present;
    };

    std::uint64_t layout;
    std::atomic<std::uint64_t> processes; ///< that have loaded the library
    std::atomic<std::uint64_t> written;
    std::array<Slot, size> entries;

    /// From any thread of any process. It overwrites the oldest.
    void write(const Present& present)
    {
        const std::uint64_t index = written.fetch_add(1);
        Slot& slot = entries[index % size];
        slot.number.store(0, std::memory_order_relaxed);
        std::atomic_thread_fence(std::memory_order_release);
        slot.present = present;
        slot.number.store(index + 1, std::memory_order_release);
    }

    /// False if that present is unfinished, or has been overwritten.
    bool read(std::uint64_t index, Present& present) const
    {
        const Slot& slot = entries[index % size];
        if (slot.number.load(std::memory_order_acquire) != index + 1)
            return false;
        present = slot.present;
        std::atomic_thread_fence(std::memory_order_acquire);
        return slot.number.load(std::memory_order_relaxed) == index + 1;
    }
};

static_assert(std::atomic<std::uint64_t>::is_always_lock_free);

} // namespace loopscope::probe
