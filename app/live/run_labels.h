#pragma once

#include "app/graphs/graph_data.h"

namespace loopscope {

class Run;
class World;

enum class LaneNameLength {
    Whole,
    Short, ///< without the options that all lanes have
};

/// Its loop, and its frames too where the lanes' differ.
QString laneName(const World& world, int lane, LaneNameLength length = LaneNameLength::Whole);

/// A run as the graphs need it, with its lanes named as they are in the frame shown.
GraphData graphDataOf(const Run& run, const World& shown, const FrameCosts* costs = nullptr);

} // namespace loopscope
