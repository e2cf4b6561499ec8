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
        m_scene.emplace(scenario.boxSpeed, scenario.roundsToPixels);
    if (scenario.roundsToPixels && std::abs(scenario.boxSpeed.value_or(0)) > 1e-6)
        m_pixelTime = 1 / std::abs(*scenario.boxSpeed);
}

GivenFrame Lane::stepsFor(Nanoseconds delta)
{
    if (m_stepper)
        return {m_stepper->advance(delta)};
    if (!m_givenSteps || m_lastFrame.number >= m_givenSteps->frames.size())
        return {{.raw = delta}, {true, true, true, true, true}};
    // They come from outside, and are held to the limits that every stepper keeps.
    GivenFrame frame = m_givenSteps->frames[m_lastFrame.number];
    FrameSteps& given = frame.stepping;
    given.raw = delta;
    given.steps = frame.lengths ? static_cast<int>(frame.lengths->size())
                                : std::clamp(given.steps, 0, limits::stepsPerFrame);
    given.blend = std::clamp(given.blend, 0.0, 2.0);
    for (double* length : {&given.step, &given.lastStep})
        *length = std::clamp(*length, 0.0, toSeconds(limits::delta));
    return frame;
}

void Lane::advance(Nanoseconds delta, const Scene::Input& input)
{
    const GivenFrame given = stepsFor(delta);
    const FrameSteps& stepping = given.stepping;
    FrameRecord& frame = m_lastFrame;
    frame.stepping = stepping;
    frame.unlogged = given.unlogged;
    ++frame.number;
    frame.time += stepping.raw;
    if (!hasLoop())
        return;

    const bool isHalted = input.mostSteps <= stepping.steps;
    const int steps = std::min(stepping.steps, input.mostSteps);
    const bool drawsLast = isHalted || given.drawnAfter == GivenFrame::afterAllSteps;
    if (m_scene)
        m_scene->beginFrame(!drawsLast && input.isDrawn);
    for (int index = 0; index < steps; ++index) {
        if (!drawsLast && index == given.drawnAfter)
            draw(stepping.blend, m_clock.lastStep() > 0 ? m_clock.lastStep() : stepping.step, input);
        const double length = given.lengths
                                  ? std::clamp((*given.lengths)[index], 0.0, toSeconds(limits::delta))
                                  : stepping.lengthOf(index);
        if (m_scene)
            m_scene->step(length, input, index + 1 == steps || index + 1 == given.drawnAfter);
        m_clock.add(length);
        if (index == 0)
            frame.firstStepEnd = m_clock.seconds();
    }
    if (drawsLast || given.drawnAfter == steps)
        draw(isHalted ? 1 : stepping.blend,
             stepping.step > 0 && (drawsLast || steps == 0) ? stepping.step : m_clock.lastStep(), input);
    frame.simulated = m_clock.seconds();
    frame.animationError = m_totals.add(frame, m_display);
    frame.latency = m_totals.latency().latest();
    if (m_scene)
        m_scene->endFrame(input);
}

void Lane::draw(double blend, double step, const Scene::Input& input)
{
    const double behind = (1 - blend) * step;
    const double shown = m_lastFrame.shown = m_clock.seconds() - behind;
    constexpr double rounding = 1e-7;
    m_lastFrame.shownWhole =
        blend < 1 ? std::min(shown + rounding, m_clock.seconds() - rounding) : m_clock.seconds();
    if (m_pixelTime > 0)
        m_lastFrame.roundedBy = std::round(shown / m_pixelTime) * m_pixelTime - shown;
    if (m_scene)
        m_scene->draw(blend, behind, input);
}

void Lane::setLoop(const std::string& spec)
{
    if (!m_stepper)
        throw InputError(
            Phrase::tr("only a lane that has a built-in loop can change it in the middle of a run"));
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
    return m_stepper ? m_stepper->traits() : m_givenSteps ? m_givenSteps->traits() : StepperTraits();
}

std::size_t Lane::heapBytes() const
{
    constexpr std::size_t largestStepper = 640;
    return (m_stepper ? largestStepper : 0) + (m_scene ? m_scene->heapBytes() : 0);
}

} // namespace loopscope
