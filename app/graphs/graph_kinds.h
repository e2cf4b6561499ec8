#pragma once

#include "core/trace/trace.h"

#include <QString>

namespace loopscope {

struct LaneSettings;

enum class GraphId { Dt, Accumulator, Steps, Error, Lag, Cost };

/// What one of the graphs is about.
struct GraphKind {
    struct Curve {
        Metric metric;
        QString name;
    };

    GraphId id;
    QString key; ///< its name in saved settings
    QString title;
    QString unit;
    QString help;
    std::vector<Curve> curves; ///< the first reaches furthest; the last stands for the lane
    QString guideName;

    bool isSigned() const { return id == GraphId::Error || id == GraphId::Lag; }
    /// The height of a lane's dashed line; 0 for none.
    double guideOf(const LaneSettings& settings) const;
};

/// In the order of GraphId, which is also their order on the screen.
const std::vector<GraphKind>& graphKinds();

} // namespace loopscope
