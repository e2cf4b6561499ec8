#pragma once

#include "app/graphs/run_graphs.h"
#include "app/panels/statistics_panel.h"
#include "core/run/run.h"
#include "core/time/units.h"

namespace loopscope::test {

inline void showFrames(StatisticsPanel& panel, const Deltas& deltas, const QString& caption)
{
    Clock clock;
    for (Nanoseconds time{}; const Nanoseconds delta : deltas)
        clock.append(time += delta);
    panel.setFrames(clock, 0, clock.size(), caption);
}

/// A run of the moving box, fed by hand, with what the graphs need to show it.
class SampleRun {
public:
    static constexpr Nanoseconds frame{16'666'667};

    explicit SampleRun(const std::vector<std::string>& loops = {"fixed:rate=50,interpolate=on"})
        : run(scenarioOf(loops))
    {
    }

    void add(std::int64_t count, Nanoseconds delta = frame)
    {
        for (; count > 0; --count)
            run.advance(delta);
    }

    GraphData graphData() const { return graphDataOf(run, laneNames(run.now())); }

    Run run;

private:
    static Scenario scenarioOf(const std::vector<std::string>& loops)
    {
        Scenario scenario;
        scenario.boxSpeed = 100;
        scenario.lanes.clear();
        for (const std::string& loop : loops)
            scenario.lanes.push_back({loop});
        return scenario;
    }
};

} // namespace loopscope::test
