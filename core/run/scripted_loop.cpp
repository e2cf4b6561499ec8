#include "core/run/scripted_loop.h"

#include "core/limits.h"

#include <numeric>

namespace loopscope {

ScriptedLoop::ScriptedLoop(const GivenSteps& recipe)
    : m_steps(std::make_shared<GivenSteps>(GivenSteps{.name = recipe.name, .script = recipe.script}))
{
    m_steps->watched = m_watched;
    m_steps->traitsSoFar.shareWhileGrowing();
    m_steps->frames.shareWhileGrowing();
}

/// A script cannot be taken back in time, so a new run of it is brought up to the frames that were kept.
void ScriptedLoop::restart()
{
    m_engine = m_steps->script->start(*m_steps->script);
    std::vector<Nanoseconds> times(m_watched->deltas.size());
    std::inclusive_scan(m_watched->deltas.begin(), m_watched->deltas.end(), times.begin());
    m_time = times.empty() ? Nanoseconds(0) : times.back();
    m_engine->run(times, [](const ScriptCalls&) {});
}

void ScriptedLoop::extend(std::span<const Nanoseconds> deltas)
{
    if (m_failure)
        return;
    try {
        if (!m_engine)
            restart();
        std::vector<Nanoseconds> times;
        for (const Nanoseconds delta : deltas)
            times.push_back(m_time += delta);
        m_engine->run(times, [&](const ScriptCalls& calls) { add(calls, deltas[m_new.size()]); });
    } catch (const InputError& error) {
        m_failure = error;
        m_engine.reset();
    }
    giveIdleFramesTheStep();
    if (const StepperTraits known = m_steps->traits();
        std::tie(known.step, known.maxSteps, known.accumulates, known.interpolates) !=
        std::tie(m_traits.step, m_traits.maxSteps, m_traits.accumulates, m_traits.interpolates))
        m_steps->traitsSoFar.append(m_traits);
    for (const GivenFrame& frame : m_new)
        m_steps->frames.append(frame);
    m_new.clear();
}

void ScriptedLoop::truncate(std::int64_t frames)
{
    if (frames >= size())
        return;
    m_steps->frames.truncate(frames);
    *m_watched = m_watched->slice(0, frames);
    m_accumulator = frames > 0 ? m_steps->frames[frames - 1].stepping.accumulator : 0;
    m_engine.reset();
    m_failure.reset();
}

void ScriptedLoop::add(const ScriptCalls& calls, Nanoseconds delta)
{
    const std::vector<double>& steps = calls.steps;
    learnFrom(calls);
    GivenFrame& given = m_new.emplace_back();
    FrameSteps& frame = given.stepping = {.raw = delta,
                                          .dt = NAN,
                                          .steps = static_cast<int>(steps.size()),
                                          .step = steps.empty() ? m_lastStep : steps.front(),
                                          .lastStep = m_lastStep,
                                          .alpha = calls.alpha.value_or(0),
                                          .blend = calls.alpha.value_or(1)};
    if (steps.size() > 2 && std::count(steps.begin(), steps.end() - 1, frame.step) < frame.steps - 1) {
        given.lengths = std::make_shared<const std::vector<double>>(steps);
        frame.step = frame.lastStep = std::reduce(steps.begin(), steps.end()) / frame.steps;
    }
    given.drawnAfter = calls.drawnAfter ? static_cast<int>(*calls.drawnAfter) : GivenFrame::never;

    const std::int64_t index = size();
    m_watched->deltas.push_back(delta);
    for (const auto& [name, value] : calls.watched)
        watch(name, value, frame);
    for (Channel& channel : m_watched->channels) {
        if (channel.values.size() == index) // a value stays until it is watched again
            channel.values.set(index, channel.values[index - 1]);
    }
    for (const std::string& text : calls.logged)
        m_watched->addMark(text);
    frame.dt = std::isnan(frame.dt) ? std::max(toSeconds(delta) - frame.dropped, 0.0) : frame.dt;
    frame.accumulator = m_accumulator;
    frame.accumulatorBefore = m_traits.accumulates ? m_accumulator + frame.simulated() : 0;
}

void ScriptedLoop::watch(const std::string& name, double value, FrameSteps& frame)
{
    const double seconds = std::clamp(value / 1000, -toSeconds(limits::delta), toSeconds(limits::delta));
    if (name == "accumulator_ms") {
        m_accumulator = seconds;
        m_traits.accumulates = true;
    } else if (name == "dt_ms") {
        frame.dt = seconds;
    } else if (name == "dropped_ms") {
        frame.dropped = seconds;
    } else {
        std::vector<Channel>& channels = m_watched->channels;
        auto channel = std::ranges::find(channels, name, &Channel::name);
        if (channel == channels.end())
            channel = channels.insert(channel, {name, name.ends_with("_ms") ? "ms" : ""});
        constexpr double largest = 1e30; // so that it fits a float
        channel->values.set(size() - 1, static_cast<float>(std::clamp(value, -largest, largest)));
        channel->tally(value);
    }
}

void ScriptedLoop::learnFrom(const ScriptCalls& calls)
{
    for (const double length : calls.steps) {
        m_changesOfStep += m_stepCount++ > 0 && length != m_lastStep ? 1 : 0;
        m_lastStep = length;
    }
    // A fixed step may be changed now and then, as by a slow-motion key.
    m_traits.step = m_changesOfStep * 20 < m_stepCount ? m_lastStep : 0;
    m_traits.maxSteps = std::max(m_traits.maxSteps, static_cast<int>(calls.steps.size()));
    m_traits.interpolates = m_traits.interpolates || calls.alpha.value_or(1) != 1;
}

/// Before its first step, a picture that is drawn by alpha is behind by a share of a step that is still to
/// come.
void ScriptedLoop::giveIdleFramesTheStep()
{
    const auto first =
        std::ranges::find_if(m_new, [](const GivenFrame& given) { return given.stepping.step > 0; });
    for (GivenFrame& given : std::span(m_new.begin(), first)) {
        FrameSteps& frame = given.stepping;
        if (frame.steps == 0)
            frame.step = frame.lastStep = first != m_new.end() ? first->stepping.step
                                          : frame.alpha > 1e-6
                                              ? std::clamp(frame.accumulator / frame.alpha, 0.0, 1.0)
                                              : 0;
    }
}

} // namespace loopscope
