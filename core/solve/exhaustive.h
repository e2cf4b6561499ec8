#pragma once

#include "core/solve/reach.h"

namespace loopscope {

/// Tries every key on every step, with moving lava and monsters in play, and merges only states that are the
/// same to the last bit. Fills in `touched` and `missed`. Empty if every coin can be touched, or if the
/// states outlast the ration or the memory, as they do in all but small or cramped levels.
std::optional<Reach> exhaustStates(const Level& level, double dt, std::size_t memoryBytes, Ration& ration);

} // namespace loopscope
