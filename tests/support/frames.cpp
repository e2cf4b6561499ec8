#include "tests/support/frames.h"

#include "core/frames/simulated_display.h"
#include "core/run/run.h"
#include "tests/support/paths.h"

namespace loopscope::test {

Deltas deltasFromMs(const std::vector<double>& milliseconds)
{
    Deltas deltas(milliseconds.size());
    std::ranges::transform(milliseconds, deltas.begin(), fromMs);
    return deltas;
}

Deltas referenceTrace(const QString& name)
{
    Deltas deltas;
    for (const QByteArray& line :
         readBytes(dataPath("reference/traces/" + name + ".txt")).trimmed().split('\n'))
        deltas.push_back(fromMs(line.toDouble()));
    return deltas;
}

Deltas simulatedFrames(const QString& settings, int count)
{
    Settings parsed(SimulatedDisplay::options());
    parsed.read(settings.toStdString(), {}, "the display");
    SimulatedDisplay display(parsed);
    Deltas deltas(count);
    std::ranges::generate(deltas, [&] { return display.next({}); });
    return deltas;
}

Smoothness totalsOf(const QString& loop, const Deltas& deltas, double displayHz)
{
    Run run({.lanes = {{loop.toStdString()}}, .frames = {.givenDisplayHz = displayHz}}, {},
            Run::History::None);
    for (const Nanoseconds delta : deltas)
        run.advance(delta);
    return run.now().lanes().front().totals();
}

} // namespace loopscope::test
