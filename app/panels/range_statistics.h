#pragma once

#include "app/panels/live_panel.h"

namespace loopscope {

class GraphPanel;
class StatisticsPanel;

/// The statistics of the selected lane's frames: those selected on the graphs, or else all.
class RangeStatistics : public LivePanel {
    Q_OBJECT

public:
    RangeStatistics(Session& session, const GraphPanel& graphs);

private:
    void refresh() override;

    const GraphPanel& m_graphs;
    StatisticsPanel* m_statistics;
    std::array<std::int64_t, 3> m_shown{-1, 0, 0}; ///< the lane, and the range of its frames
};

} // namespace loopscope
