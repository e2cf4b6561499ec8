#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace loopscope {

/// A line that a game printed for us: "loopscope raw_dt_ms=16.7 steps=1", or "loopscope mark=Level 2".
/// Anything may stand before the word. The views point into the line.
struct GameLogLine {
    struct Value {
        std::string_view key;
        std::string_view text;
        std::optional<double> number;
    };

    /// The key that makes a line a frame.
    static constexpr std::string_view deltaKey = "raw_dt_ms";
    /// `record` begins its log with this, and puts it before each of its own remarks.
    static constexpr std::string_view remarkPrefix = "# loopscope record:";

    std::vector<Value> values;
    std::optional<std::string_view> mark;

    /// False if `line` is not one of these.
    bool read(std::string_view line);
    /// Null if the line is not a frame.
    const Value* delta() const;
};

} // namespace loopscope
