#pragma once

#include "core/game/rules.h"

#include <loopscope/time.h>

#include <string>
#include <vector>

namespace loopscope {

/// Keys by simulated time: lines of "MS KEYS", such as "412.5 RU".
struct KeyScript {
    struct Line {
        Nanoseconds time{};
        Keys keys;

        bool operator==(const Line&) const = default;
    };

    std::vector<Line> lines; ///< in order of time

    /// Throws InputError, which names `file`.
    static KeyScript parse(std::string_view text, const std::string& file = {});

    /// Text that parses back to the same script, to the nanosecond.
    std::string toText() const;

    /// What a step that starts at `time` sees: the last line whose time is at most that.
    Keys at(Nanoseconds time) const;

    bool operator==(const KeyScript&) const = default;
};

} // namespace loopscope
