#pragma once

#include <loopscope/time.h>

#include <memory>
#include <optional>
#include <vector>

namespace loopscope {

/// What a frame's work costs.
struct Load {
    Nanoseconds step{};
    Nanoseconds draw{};

    Nanoseconds of(int steps) const { return step * steps + draw; }
    bool operator==(const Load&) const = default;
};

/// Frames that need no real clock: they come as fast as they are asked for.
class FrameFeed {
public:
    virtual ~FrameFeed() = default;

    /// The next frame's delta, given what the last frame's work took. Empty when there are no more, for now.
    virtual std::optional<Nanoseconds> next(Nanoseconds work) = 0;
};

using Deltas = std::vector<Nanoseconds>;

/// Frames from a list, such as a capture, which may still be growing. Work that outlasts a frame lengthens
/// it.
class ListedFrames final : public FrameFeed {
public:
    explicit ListedFrames(std::shared_ptr<const Deltas> deltas, std::size_t first = 0)
        : m_deltas(std::move(deltas)), m_next(first)
    {
    }

    std::optional<Nanoseconds> next(Nanoseconds work) override
    {
        if (m_next >= m_deltas->size())
            return std::nullopt;
        return std::max((*m_deltas)[m_next++], work);
    }

private:
    std::shared_ptr<const Deltas> m_deltas;
    std::size_t m_next;
};

} // namespace loopscope
