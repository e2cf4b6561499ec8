#include "tests/bench/processes.h"
#include "tests/support/frames.h"
#include "tests/support/paths.h"

#include <loopscope/stepper.h>

namespace loopscope::bench {

LOOPSCOPE_BENCH_ROW(loops)
{
    constexpr int frames = 1'000'000; // so that milliseconds for all are nanoseconds for one
    const Deltas deltas = test::simulatedFrames("hz=60,noise=0.5,hitch-chance=1", frames);
    const auto stepThrough = [&] {
        Stepper stepper("smooth");
        std::int64_t steps = 0;
        for (const Nanoseconds delta : deltas)
            steps += stepper.advance(delta).steps;
        require(steps > frames, "smooth took too few steps");
    };
    report({"A frame of smooth", "ns", timed(9, stepThrough), {}, {Target::Below, 1000}});

    const QString script = "script:file=" + test::sourcePath("resources/scripts/1-accumulator.js");
    Samples each =
        race({ourCommand({"run", "--last", "--loop", script, "--hz", "60", "--frames", "100000"})}, 5)
            .front()
            .ms;
    for (double& value : each.values)
        value /= 100;
    report({"A frame of the accumulator script, through run", "µs", each});
}

} // namespace loopscope::bench
