#pragma once

#include "app/graphs/run_lanes.h"
#include "core/run/run.h"
#include "core/time/units.h"

namespace loopscope::test {

/// A run of the moving box, fed by hand, with what the graphs need to show it.
class SampleRun {
public:
    static constexpr Nanoseconds frame{16'666'667};

    explicit SampleRun(const std::vector<std::string>& loops = {"fixed:rate=50,interpolate=on"})
        : run(setupOf(loops))
    {
    }

    void add(std::int64_t count, Nanoseconds delta = frame)
    {
        for (; count > 0; --count)
            run.advance(delta);
    }

    GraphData graphData() const { return {graphLanesOf(run)}; }

    Run run;

private:
    static Setup setupOf(const std::vector<std::string>& loops)
    {
        Setup setup;
        setup.boxSpeed = 100;
        setup.frames.nominalHz = 60;
        setup.lanes.clear();
        for (const std::string& loop : loops)
            setup.lanes.push_back({loop});
        return setup;
    }
};

} // namespace loopscope::test
