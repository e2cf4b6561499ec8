#include <loopscope/loop.h>

#include "core/time/units.h"

#include "core/text/text.h"
#include <ostream>
#include <utility>

namespace loopscope {

Loop::Loop(std::function<void(double)> step, LoopOptions options)
    : m_step(std::move(step)), m_options(std::move(options)), m_stepper(m_options.spec)
{
    if (m_stepper.traits().baselineAtCreation)
        m_baseline = readClock();
}

Loop::~Loop()
{
    stop();
}

Nanoseconds Loop::readClock() const
{
    return m_options.time != nullptr ? m_options.time->now() : SteadyTime().now();
}

int Loop::advance()
{
    return advanceTo(readClock());
}

int Loop::advanceTo(Nanoseconds now)
{
    const auto before = std::exchange(m_baseline, now);
    if (!before)
        return 0;
    const FrameSteps frame = m_stepper.advance(now - *before);
    m_lastFrame = frame;
    const bool isLogged = m_options.log != nullptr;
    if (isLogged)
        writeToLog(frame);
    const Nanoseconds began = isLogged ? readClock() : Nanoseconds(0);
    for (int index = 0; index < frame.steps && m_step; ++index)
        m_step(frame.lengthOf(index));
    if (isLogged)
        m_lastUpdate = readClock() - began;
    for (auto& [scheduler, handler, owed] : m_driven) {
        owed += frame.simulated();
        const Nanoseconds whole = fromSeconds(owed);
        owed -= toSeconds(whole);
        scheduler->advance(whole, handler);
    }
    if (m_options.onFrame)
        m_options.onFrame(frame);
    return frame.steps;
}

/// A frame's delta measures the work of the frame before, so that is the update which goes on its line.
void Loop::writeToLog(const FrameSteps& frame)
{
    m_simulated += frame.simulated();
    std::string line = "loopscope";
    const auto add = [&](const char* key, double value) { line.append(key).append(formatRounded(value, 6)); };
    add(" raw_dt_ms=", toMs(frame.raw));
    add(" dt_ms=", frame.dt * 1000);
    add(" steps=", frame.steps);
    if (m_stepper.traits().accumulates)
        add(" accumulator_ms=", frame.accumulator * 1000);
    if (m_stepper.traits().interpolates)
        add(" alpha=", frame.alpha);
    add(" dropped_ms=", frame.dropped * 1000);
    add(" sim_time_ms=", m_simulated * 1000);
    add(" update_ms=", toMs(m_lastUpdate));
    *m_options.log << line + '\n' << std::flush;
}

void Loop::start(FrameSource& source)
{
    if (isRunning())
        return;
    m_source = &source;
    try {
        source.start([this](Nanoseconds timestamp) {
            if (isRunning())
                advanceTo(timestamp);
        });
    } catch (...) {
        m_source = nullptr;
        throw;
    }
}

void Loop::stop()
{
    if (isRunning())
        std::exchange(m_source, nullptr)->stop();
}

void Loop::drive(Scheduler& scheduler, Scheduler::Handler handler)
{
    m_driven.push_back({&scheduler, std::move(handler)});
}

} // namespace loopscope
