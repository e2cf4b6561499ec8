#include "app/probe/recorder/presented_frames.h"

#include <algorithm>
#include <utility>

namespace loopscope::probe {
namespace {

ThreadSplit splitBetween(const ThreadSample& start, const Present& present)
{
    const ThreadSample& call = present.before;
    const auto within = [](std::int64_t part, std::int64_t whole) {
        return std::max<std::int64_t>(std::min(part, whole), 0);
    };
    const std::int64_t outside = std::max<std::int64_t>(call.clock - start.clock, 0);
    const std::int64_t running = within(call.running - start.running, outside);
    const std::int64_t idle = outside - running;
    // A thread that never went to sleep was kept waiting, if only by the host of a virtual machine.
    const std::int64_t preempted =
        call.sleeps == start.sleeps ? idle : within(call.queued - start.queued, idle);
    return {Nanoseconds(running),
            Nanoseconds(idle - preempted),
            Nanoseconds(preempted),
            Nanoseconds(present.after.clock - call.clock),
            present.after.pageFaults - start.pageFaults,
            present.after.diskBytes - start.diskBytes};
}

} // namespace

void PresentedFrames::add(const Present& present)
{
    const Surface surface{present.process, present.surface};
    if (!m_latest || surface == Surface(m_latest->process, m_latest->surface)) {
        follow(present);
        for (auto& [other, successor] : m_successors) {
            m_leftOut += std::ssize(successor.presents);
            successor = {.ranBeside = true};
        }
        return;
    }
    constexpr std::size_t mostSurfaces = 1000;
    if (m_successors.size() == mostSurfaces)
        m_successors.clear();
    Successor& successor = m_successors[surface];
    successor.presents.push_back(present);
    // A second window must outlast any likely stall of the first.
    const Nanoseconds enough = std::chrono::milliseconds(successor.ranBeside ? 2000 : 100);
    if (Nanoseconds(present.after.clock - successor.presents.front().after.clock) >= enough)
        handOverTo(surface);
}

void PresentedFrames::follow(const Present& present)
{
    const std::optional<Present> before = std::exchange(m_latest, present);
    if (std::exchange(m_isAfterGap, false) || !before || before->process != present.process ||
        before->after.clock > present.after.clock)
        return;
    m_frames.push_back({Nanoseconds(present.after.clock),
                        Nanoseconds(present.after.clock - before->after.clock),
                        before->thread == present.thread ? std::optional(splitBetween(before->after, present))
                                                         : std::nullopt});
}

void PresentedFrames::handOverTo(Surface surface)
{
    // While a window is being resized, each swap chain may live for only a frame or two.
    std::vector<Present> presents = std::move(m_successors[surface].presents);
    const std::int64_t begin = presents.front().after.clock;
    for (const auto& [other, successor] : m_successors) {
        if (other != surface && other.first == surface.first && !successor.ranBeside &&
            !successor.presents.empty() && successor.presents.back().after.clock < begin)
            presents.insert(presents.end(), successor.presents.begin(), successor.presents.end());
    }
    std::ranges::sort(presents, {}, [](const Present& present) { return present.after.clock; });
    m_successors.clear();
    for (const Present& present : presents)
        follow(present);
}

void PresentedFrames::skipGap()
{
    m_isAfterGap = true;
    m_successors.clear();
}

void PresentedFrames::finish()
{
    const auto isNew = [](const auto& entry) { return !entry.second.ranBeside; };
    if (const auto last = std::ranges::find_if(m_successors, isNew); last != m_successors.end())
        handOverTo(last->first);
}

std::vector<PresentedFrame> PresentedFrames::take()
{
    return std::exchange(m_frames, {});
}

} // namespace loopscope::probe
