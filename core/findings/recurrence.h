#pragma once

#include <span>
#include <vector>

namespace loopscope {

/// Something that happened in a run. Work can be on a timer or on a count of frames, so it has a place by
/// both. All are seconds; a count of frames is given as that many usual ones.
struct Occurrence {
    struct Place {
        double begin = 0;
        double end = 0; ///< later than `begin` if several were close enough to count as one
    };

    Place byTime;
    Place byFrames;
};

struct Recurrence {
    std::vector<std::size_t> members; ///< indexes, in order. None is a member of two recurrences
    std::size_t times = 0; ///< more than the members, where it fell together with another recurrence
    double period = 0;     ///< in seconds
};

/// Those of `all`, which are in order, that come at steady periods more often than chance would have it.
/// `frame` is the usual frame's length.
std::vector<Recurrence> findRecurrences(std::span<const Occurrence> all, double frame);

} // namespace loopscope
