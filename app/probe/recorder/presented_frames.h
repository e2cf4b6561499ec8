#pragma once

#include "app/probe/present_ring.h"

#include <loopscope/time.h>

#include <map>
#include <optional>
#include <vector>

namespace loopscope::probe {

/// Where one thread's time went in one frame. The four times add up to the frame.
struct ThreadSplit {
    Nanoseconds running{};
    Nanoseconds blocked{};
    Nanoseconds preempted{};
    Nanoseconds presenting{};
    std::int64_t pageFaults = 0;
    std::int64_t diskBytes = 0;
};

/// From the return of one present call to the return of the next.
struct PresentedFrame {
    Nanoseconds end{};
    Nanoseconds length{};
    std::optional<ThreadSplit> split; ///< empty if two threads made the two calls
};

/// Turns presents into frames. Those of two windows at once would make nonsense, so it keeps to one surface
/// until that falls silent, as a splash screen does, or a swap chain that has been replaced.
class PresentedFrames {
public:
    void add(const Present& present);
    /// Some presents were lost, and the gap that they leave is no frame.
    void skipGap();
    /// No more will come, so a surface that has only just taken over counts too.
    void finish();
    std::vector<PresentedFrame> take();

    /// That of the surface that is followed; empty before the first.
    const std::optional<Present>& latest() const { return m_latest; }
    /// The presents that were left out, because they went to another surface at the same time.
    std::int64_t leftOut() const { return m_leftOut; }

private:
    using Surface = std::pair<std::int32_t, std::uint64_t>;

    struct Successor {
        std::vector<Present> presents; ///< since the followed surface's last
        bool ranBeside = false;
    };

    void follow(const Present& present);
    void handOverTo(Surface surface);

    std::optional<Present> m_latest;
    bool m_isAfterGap = false;
    std::map<Surface, Successor> m_successors;
    std::vector<PresentedFrame> m_frames;
    std::int64_t m_leftOut = 0;
};

} // namespace loopscope::probe
