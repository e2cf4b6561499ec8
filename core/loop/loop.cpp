#include <loopscope/loop.h>

#include "core/time/units.h"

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
    for (int index = 0; index < frame.steps && m_step; ++index)
        m_step(frame.lengthOf(index));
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
