#include "core/run/lane.h"

#include "core/limits.h"
#include "core/text/phrase.h"

namespace loopscope {

Lane::Lane(const LaneChoice& choice, const Scenario& scenario) : m_hasOwnFrames(choice.ownFrames.has_value())
{
    setFrames(choice.ownFrames ? *choice.ownFrames : scenario.frames);
    if (choice.loop.empty())
        m_givenSteps = choice.givenSteps;
    else
        m_stepper.emplace(choice.loop);
    if (hasLoop() && choice.hasScene)
        m_scene.emplace(scenario.boxSpeed);
}

FrameSteps Lane::stepsFor(Nanoseconds delta, Unlogged& unlogged)
{
    if (m_stepper)
        return m_stepper->advance(delta);
    if (!m_givenSteps || m_lastFrame.number >= m_givenSteps->frames.size()) {
        unlogged = {true, true, true, true, true};
        return {.raw = delta};
    }
    // They come from outside, and are held to the limits that every stepper keeps.
    const GivenFrame frame = m_givenSteps->frames[m_lastFrame.number];
    unlogged = frame.unlogged;
    FrameSteps given = frame.stepping;
    given.raw = delta;
    given.steps = std::clamp(given.steps, 0, limits::stepsPerFrame);
    given.blend = std::clamp(given.blend, 0.0, 2.0);
    for (double* length : {&given.step, &given.lastStep})
        *length = std::clamp(*length, 0.0, toSeconds(limits::delta));
    return given;
}

void Lane::advance(Nanoseconds delta, const Scene::Input& input)
{
    FrameRecord& frame = m_lastFrame;
    frame.stepping = stepsFor(delta, frame.unlogged);
    const FrameSteps& stepping = frame.stepping;
    ++frame.number;
    frame.time += stepping.raw;
    if (!hasLoop())
        return;

    const int steps = std::min(stepping.steps, input.mostSteps);
    for (int index = 0; index < steps; ++index) {
        const double length = stepping.lengthOf(index);
        if (m_scene)
            m_scene->step(length, input, index + 1 == steps);
        m_clock.add(length);
    }
    const double blend = input.mostSteps <= stepping.steps ? 1 : stepping.blend;
    const double behind = (1 - blend) * (stepping.step > 0 ? stepping.step : m_clock.lastStep());
    frame.simulated = m_clock.seconds();
    frame.shown = frame.simulated - behind;
    frame.animationError = m_totals.add(frame, m_display);
    if (m_scene)
        m_scene->show(blend, behind, input);
}

void Lane::setLoop(const std::string& spec)
{
    if (!m_stepper)
        throw InputError(Phrase::tr("only a lane that has a stepper can change it in the middle of a run"));
    m_stepper = Stepper(spec);
    m_stepper->inherit(m_lastFrame.stepping.accumulator);
}

void Lane::setFrames(const Frames& frames)
{
    m_frames = std::make_shared<const Frames>(frames);
    m_display = frames.shownOn();
}

void Lane::refocus()
{
    if (m_stepper)
        m_stepper->refocus();
}

const std::string& Lane::loopName() const
{
    static const std::string none;
    return m_stepper ? m_stepper->spec() : m_givenSteps ? m_givenSteps->name : none;
}

StepperTraits Lane::traits() const
{
    return m_stepper ? m_stepper->traits() : m_givenSteps ? m_givenSteps->traits : StepperTraits();
}

std::size_t Lane::heapBytes() const
{
    constexpr std::size_t largestStepper = 640;
    return (m_stepper ? largestStepper : 0) + (m_scene ? m_scene->heapBytes() : 0);
}

} // namespace loopscope
