#include "core/run/lane.h"

#include "core/game/step.h"

#include <new>

namespace loopscope {

Lane::Lane(const LaneSetup& lane, const Setup& run)
    : m_stepper(lane.loop), m_hasOwnFrames(lane.ownFrames.has_value())
{
    setFrames(lane.ownFrames.value_or(run.frames));
    if (run.boxSpeed)
        m_box.emplace(*run.boxSpeed);
}

void Lane::advance(Nanoseconds delta, const Input& input)
{
    FrameRecord& frame = m_lastFrame;
    // Made in place: copying what was written a moment ago, field by field, stalls the processor.
    ::new (&frame.stepping) FrameSteps(m_stepper.advance(delta));
    const FrameSteps& stepping = frame.stepping;
    const int steps = std::min(stepping.steps, input.mostSteps);
    for (int index = 0; index < steps; ++index) {
        const double length = stepping.lengthOf(index);
        stepScene(length, input, index + 1 == steps);
        m_sceneClock.add(length);
        m_clock.add(length);
    }
    m_blend = input.mostSteps <= stepping.steps ? 1 : stepping.blend;

    const double behind = (1 - m_blend) * (stepping.step > 0 ? stepping.step : m_clock.lastStep());
    ++frame.number;
    frame.time += stepping.raw;
    frame.simulated = m_clock.seconds();
    frame.shown = frame.simulated - behind;
    frame.animationError = m_totals.add(frame, m_frames->displayHz);
    m_peak = std::min(m_peak, m_state.player.position.y);
    if (m_box && input.isDrawn)
        m_box->drawAt(sceneTime() - behind);
}

void Lane::stepScene(double length, const Input& input, bool isLast)
{
    if (input.level == nullptr)
        return;
    if (isLast && input.isDrawn)
        m_previous = m_state;
    if (!input.waitsAtEnd || m_state.status == Status::Playing)
        step(*input.level, m_state, length,
             input.script != nullptr ? scriptedKeys(*input.script) : input.keys);
}

Keys Lane::scriptedKeys(const KeyScript& script)
{
    while (m_scriptLinesSeen < script.lines.size() &&
           script.lines[m_scriptLinesSeen].time <= m_sceneClock.now())
        ++m_scriptLinesSeen;
    return m_scriptLinesSeen > 0 ? script.lines[m_scriptLinesSeen - 1].keys : Keys{};
}

void Lane::setLoop(const std::string& spec)
{
    m_stepper = Stepper(spec);
    m_stepper.inherit(m_lastFrame.stepping.accumulator);
}

void Lane::restart(const State& state)
{
    m_state = state;
    m_previous = state;
    m_peak = state.player.position.y;
    m_sceneClock = {};
    m_scriptLinesSeen = 0;
    if (m_box)
        m_box->restart();
}

void Lane::carryOver(const Level& before, const Level& after)
{
    m_state = carriedOver(before, m_state, after);
    m_previous = m_state;
}

Box Lane::drawnPlayer() const
{
    return {blended(m_previous.player.position, m_state.player.position, m_blend), playerSize};
}

std::size_t Lane::heapBytes() const
{
    constexpr std::size_t largestStepper = 640;
    return largestStepper + 2 * m_state.heapBytes() + (m_box ? MovingBox::strobeLength * sizeof(double) : 0);
}

} // namespace loopscope
