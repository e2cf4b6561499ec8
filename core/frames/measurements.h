#pragma once

#include "core/frames/display_times.h"
#include "core/frames/packed_values.h"

#include "core/frames/logged_loop.h"
#include <span>
#include <string>

namespace loopscope {

using Deltas = std::vector<Nanoseconds>;

/// A column of numbers that a capture has beside its frame times.
struct Channel {
    /// Recordings store these, so add new ones at the end.
    enum class Role {
        Other,
        Cost,    ///< the time that one part of the game took in the frame
        Wait,    ///< time spent waiting, as in the present call
        CpuBusy, ///< all of the frame but the present call, so it includes any other waiting
        GameThread,
        RenderThread,
        GpuBusy,
        CpuLoad, ///< in percent
        GpuLoad,
        // What `record` measures of the thread that presents. The first four add up to the frame.
        Running,
        Blocked,
        Preempted,
        Presenting,
        PageFaults,
        DiskRead, ///< in kB
    };
    static constexpr Role lastRole = Role::DiskRead;

    std::string name;
    std::string unit;
    Role role = Role::Other;
    PackedValues values; ///< empty if the reader was asked only for the sums below
    std::int64_t count = 0;
    double sum = 0;
    double max = std::numeric_limits<double>::lowest();

    void tally(double value)
    {
        ++count;
        sum += value;
        max = std::max(max, value);
    }
    double mean() const { return sum / static_cast<double>(count); }
    /// Whether the game itself timed it, as a part of each frame.
    bool isTimedPart() const
    {
        return (role == Role::Cost || role == Role::Wait) && name.ends_with("_ms") && values.size() > 0;
    }
};

/// Words of the game's that came during a frame.
struct FrameText {
    std::int64_t frame = 0; ///< its index
    std::string text;
};

/// Those of `texts`, which are in order, that belong to the frames from index `begin` up to `end`.
std::span<const FrameText> textsIn(std::span<const FrameText> texts, std::int64_t begin, std::int64_t end);

/// All that was measured of another program's frames.
struct Measurements {
    Deltas deltas;
    DisplayTimes times; ///< empty unless the capture says when frames began
    std::vector<Channel> channels;
    std::vector<std::string> warnings;
    bool isSampled = false; ///< the frames were picked by a timer, and do not follow one another
    bool isGameLog = false; ///< the game wrote it for us, so each of its channels was meant to be seen
    LoggedLoop loop;
    std::vector<FrameText> marks;
    std::vector<FrameText> printed; ///< the game's other output

    /// These two are for the newest frame. Past its limit a mark is left out, and the result is false.
    bool addMark(std::string text);
    /// At its limit, the lines beside the quicker frames make room.
    void addPrinted(std::string text);

    /// A game that logs a frame only when the next begins prints its other lines one frame early.
    std::span<const FrameText> printedAround(std::int64_t index) const
    {
        return textsIn(printed, index - 1, index + 1);
    }

    /// Of those that have one of `roles`, and have values above 0, the greatest. Null if there is none.
    const Channel* channelFor(std::initializer_list<Channel::Role> roles) const;

    /// The time from the CPU's start of one frame to the next, which is what a game's loop reads. A frame
    /// for which that is unknown has its ordinary delta.
    Nanoseconds startDelta(std::int64_t index) const;
    Deltas startDeltas() const;

    /// Adds the frames of `other` from index `begin` up to `end`. Channels are matched by name.
    /// Findings need only those that have a role, so the others can be left out.
    void append(const Measurements& other, std::int64_t begin, std::int64_t end, bool withAllChannels = true);
    Measurements slice(std::int64_t begin, std::int64_t end, bool withAllChannels = true) const;
};

} // namespace loopscope
