#pragma once

#include "core/frames/measurements.h"

#include <map>
#include <span>

namespace loopscope {

/// What a row of a capture from PresentMon, or from a tool built on it, says of its frame's way to the
/// screen.
struct Presentation {
    /// The other two count from the frame's CPU start. If false, they count from its present call.
    bool countsFromStart = false;
    double msUntilNextStart = 0;
    double msUntilShown = 0; ///< 0 or NaN for a frame that was never shown
};

/// What a game said since its last frame.
struct GameWords {
    std::vector<std::string> marks;
    std::vector<std::string> printed;

    /// Gives them to the newest frame of `to`.
    void addTo(Measurements& to) const;
};

/// One frame, as a reader finds it.
struct FrameRow {
    Nanoseconds delta{};
    std::optional<Presentation> presentation;
    std::span<const double> values; ///< by column, and NaN where there is none
};

/// What a row says of the game's own loop, by the names of its columns.
class LoopColumns {
public:
    void name(std::size_t column, std::string_view name);

    /// Empty unless one of the columns is `steps`, or may yet be.
    std::optional<LoggedFrame> frameIn(std::span<const double> values, bool mayGainColumns) const;
    /// Whether that column belongs to the loop, and so is no channel.
    bool takes(std::string_view name) const;

private:
    std::map<std::size_t, LoggedField> m_fields;
    bool m_hasSteps = false;
};

/// Adds the rows of one stream to its measurements. It keeps the stream's clock.
class RowCollector {
public:
    enum class Keep { AllValues, ValuesWithARole, Sums };

    /// `columns` name the row's values, and get a channel each, in their order.
    void add(const FrameRow& row, const std::vector<Channel>& columns, Keep keep, Measurements& to);

private:
    FrameTimes timesOf(Nanoseconds delta, const Presentation& presentation);

    Nanoseconds m_present{};
    Nanoseconds m_nextStart = FrameTimes::none;
};

/// A channel with no values yet. Its unit and role come from its name, and from the capture's `format`.
Channel channelNamed(std::string name, std::string_view format);

} // namespace loopscope
