#include "core/run/measured_loop.h"

#include "core/limits.h"
#include "core/text/text.h"
#include "core/time/units.h"

namespace loopscope {
namespace {

using LoggedFrames = std::span<const LoggedFrame>;

/// A log's numbers come from outside, so each is held to a sane range.
double loggedOr(double value, double otherwise, double most = toMs(limits::delta))
{
    return std::isfinite(value) ? std::clamp(value, -most, most) : otherwise;
}

int stepsOf(const LoggedFrame& frame)
{
    return static_cast<int>(std::max(loggedOr(frame.steps, 0, limits::stepsPerFrame), 0.0));
}

/// 0 if there is none.
double middleOfPositive(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return !(value > 0); });
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.empty() ? 0 : *middle;
}

int fieldsIn(const LoggedLoop& log)
{
    return static_cast<int>(
        std::ranges::count_if(loggedFields, [&](const auto& field) { return log.has(field.second); }));
}

/// Whether it says nothing in frames of no step, as a game does that logs from inside its step.
bool omitsIdleFrames(LoggedFrames frames)
{
    std::size_t logged = 0;
    std::size_t gaps = 0;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        if (frames[index].steps == 0)
            return false;
        logged += frames[index].steps > 0 ? 1 : 0;
        gaps += frames[index].steps > 0 && std::isnan(frames[index - 1].steps) ? 1 : 0;
    }
    return gaps > 1 && gaps * 100 > logged;
}

/// What the accumulator lost in a frame, apart from the part of its delta that it kept.
double accumulatorLoss(const Measurements& log, std::size_t index)
{
    return index > 0 ? log.loop[index - 1].accumulator + toMs(log.deltas[index]) - log.loop[index].accumulator
                     : NAN;
}

/// The step of a round rate, if that gives each game time to the last digit that `run` writes. Else 0.
double exactStep(LoggedFrames frames, double usual)
{
    const double step = usual > 0 ? 1000 / (std::round(1e5 / usual) / 100) : 0;
    double steps = 0;
    const auto fits = [&](const LoggedFrame& frame) {
        steps += stepsOf(frame);
        return std::abs(steps * step - frame.simTime) < 6e-7;
    };
    return std::ranges::all_of(frames, fits) ? step : 0;
}

/// The mean step, if the game times have few decimals and that is all that makes the `lengths` differ. Else
/// 0.
double stepBehindRounding(LoggedFrames frames, std::span<const double> lengths)
{
    double time = 0;
    double steps = 0;
    std::size_t coarse = 0;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        time += lengths[index] > 0 ? lengths[index] * stepsOf(frames[index]) : 0;
        steps += lengths[index] > 0 ? stepsOf(frames[index]) : 0;
        coarse += std::abs(std::remainder(frames[index].simTime, 0.01)) < 1e-7 ? 1 : 0;
    }
    // With one step in every frame, the steps may as well be the frames' own lengths.
    if (steps <= 0 || coarse * 4 < frames.size() * 3 ||
        std::ranges::all_of(frames, [](const LoggedFrame& frame) { return stepsOf(frame) == 1; }))
        return 0;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        if (lengths[index] > 0 && std::abs(lengths[index] - time / steps) > 1 + 2e-5 * frames[index].simTime)
            return 0;
    }
    return time / steps;
}

} // namespace

Phrase measuredSummary()
{
    return Phrase::trLater("The steps that a game really took, as its log tells them");
}

Settings measuredSettings(std::string_view spec, const LoggedLoop& log)
{
    const auto optionsFor = [](bool interpolates) {
        Option rate = Option::number("rate", 0, 0, limits::highestRate, "Hz",
                                     Phrase::trLater("Steps a second; 0 takes their length from the log"));
        rate.leastCaption = Phrase::trLater("As logged");
        return std::vector{rate, Option::toggle("interpolate", interpolates,
                                                Phrase::trLater("The game draws between steps"))};
    };
    static const std::array options{optionsFor(false), optionsFor(true)};
    Settings settings(options[!log.isTable && log.has(&LoggedFrame::alpha) ? 1 : 0]);
    if (const auto colon = spec.find(':'); colon != std::string_view::npos)
        settings.read(spec.substr(colon + 1),
                      {Phrase::tr("loop %1", inQuotes(spec)), 0, static_cast<std::int64_t>(colon) + 2},
                      measuredId);
    return settings;
}

MeasuredLoop::MeasuredLoop(std::string spec, const Measurements& log, bool isGrowing)
    : m_fieldsWhenLearnt(fieldsIn(log.loop))
{
    const Settings settings = measuredSettings(spec, log.loop);
    const Location where{Phrase::tr("loop %1", inQuotes(spec))};
    if (!log.loop.hasSteps())
        throw InputError(where, Phrase::tr("it needs a game's log that has steps, with lines such as "
                                           "'loopscope raw_dt_ms=16.7 steps=1 step_ms=16.667'"));
    if (!log.loop.isComplete() && settings["rate"] == 0)
        throw InputError(where, Phrase::tr("the log does not say how long a step is; log sim_time_ms or "
                                           "step_ms, or write measured:rate=N"));
    m_steps->name = std::move(spec);
    m_traits = {.maxSteps = std::max(stepsOf(std::ranges::max(log.loop.frames(), {}, stepsOf)), 1),
                .accumulates = log.loop.has(&LoggedFrame::accumulator),
                .interpolates = settings.isOn("interpolate")};
    learnStep(log, settings["rate"]);
    learnDrain(log);
    m_omitsIdleFrames = omitsIdleFrames(log.loop.frames());
    m_steps->traitsSoFar.append(m_traits);
    catchUp(log);
    m_steppedWhenLearnt = m_steppedFrames;
    if (isGrowing)
        m_steps->frames.shareWhileGrowing();
}

/// NaN where the log does not show it, as when its game time starts again. Call it for each frame in turn.
double MeasuredLoop::lengthOfSteps(const Measurements& log, std::size_t index)
{
    const LoggedFrame frame = log.loop[index];
    m_latestStep = std::isnan(frame.step) && index > 0 ? m_latestStep : frame.step;
    const double simulated = frame.simTime - (index > 0 ? log.loop[index - 1].simTime : 0);
    const double length = std::isnan(simulated) ? m_latestStep : simulated / std::max(stepsOf(frame), 1);
    // A log that begins in the middle of a game has all the time before that in its first frame.
    const bool holdsThePast =
        index == 0 && m_usualStep > 0 && length > 2 * std::max(m_usualStep, toMs(log.deltas[0]));
    return stepsOf(frame) > 0 && length >= 0 && length <= toMs(limits::delta) && !holdsThePast ? length : NAN;
}

void MeasuredLoop::learnStep(const Measurements& log, double givenRate)
{
    const LoggedFrames frames = log.loop.frames();
    std::vector<double> lengths(frames.size());
    for (std::size_t index = 0; index < frames.size(); ++index)
        lengths[index] = lengthOfSteps(log, index);
    const double middle = middleOfPositive(lengths);
    double one = givenRate > 0 ? 1000 / std::max(givenRate, limits::lowestRate) : exactStep(frames, middle);
    one = one > 0 ? one : stepBehindRounding(frames, lengths);
    m_isEveryStepUsual = one > 0;
    m_usualStep = one > 0 ? one : middle;
    const auto isUsual = [&](double length) { return std::abs(length - middle) <= 0.002 + middle / 1000; };
    const auto varies = [&](double length) { return length > 0 && !isUsual(length); };
    const bool isFixed = m_isEveryStepUsual || std::ranges::count_if(lengths, varies) * 19 <=
                                                   std::ranges::count_if(lengths, isUsual) + 1;
    m_traits.step = isFixed ? m_usualStep / 1000 : 0;
}

void MeasuredLoop::learnDrain(const Measurements& log)
{
    std::vector<double> perStep(m_traits.accumulates ? log.loop.frames().size() : 0);
    for (std::size_t index = 0; index < perStep.size(); ++index)
        perStep[index] =
            stepsOf(log.loop[index]) > 0 ? accumulatorLoss(log, index) / stepsOf(log.loop[index]) : 0;
    m_drain = middleOfPositive(std::move(perStep));
    // If nothing is ever left, what a step takes cannot be told from what is thrown away.
    const auto leavesNothing = [](const LoggedFrame& frame) {
        return stepsOf(frame) == 0 || frame.accumulator == 0;
    };
    if (m_traits.step > 0 && m_drain > 1.01 * m_usualStep &&
        std::ranges::all_of(log.loop.frames(), leavesNothing))
        m_drain = NAN;
}

/// For a log that does not say what it threw away. NaN if that cannot be told.
double MeasuredLoop::inferredDrop(const Measurements& log, std::size_t index) const
{
    const int steps = stepsOf(log.loop[index]);
    if (m_traits.accumulates) {
        // A frame of no steps may be a paused one, and a little may be the log's rounding or smoothing.
        const double missing = accumulatorLoss(log, index) - m_drain * steps;
        return std::isnan(m_drain) ? NAN : steps > 0 && missing > m_drain / 4 ? missing : 0;
    }
    // All that shows without the accumulator is a whole step that is left at the cap, and is not made up
    // next.
    const double step = m_traits.step * 1000;
    const auto excess = [&](std::size_t at) {
        return at < log.deltas.size() ? toMs(log.deltas[at]) - step * stepsOf(log.loop[at]) : 0;
    };
    const bool isAtCap = step > 0 && steps >= 2 && steps == m_traits.maxSteps;
    return isAtCap && excess(index) > 0.99 * step && excess(index + 1) > -1.01 * step ? excess(index) : NAN;
}

void MeasuredLoop::catchUp(const Measurements& log)
{
    for (std::int64_t index = m_steps->frames.size(); index < std::ssize(log.deltas); ++index) {
        const auto at = static_cast<std::size_t>(index);
        const LoggedFrame logged = log.loop[at];
        const double length = lengthOfSteps(log, at);
        const double dropped = log.loop.has(&LoggedFrame::dropped) ? logged.dropped : inferredDrop(log, at);
        FrameSteps frame{.raw = log.deltas[at], .steps = stepsOf(logged)};
        frame.step = frame.lastStep =
            (m_isEveryStepUsual ? m_usualStep : loggedOr(length, m_usualStep)) / 1000;
        frame.dropped = loggedOr(dropped, 0) / 1000;
        frame.dt = loggedOr(logged.dt, toMs(frame.raw) - frame.dropped * 1000) / 1000;
        frame.accumulator = loggedOr(logged.accumulator, 0) / 1000;
        const double carried = index > 0 ? loggedOr(log.loop[at - 1].accumulator, 0) / 1000 : 0;
        frame.accumulatorBefore = m_traits.accumulates ? carried + frame.dt : 0;
        const double share =
            m_traits.interpolates && m_usualStep > 0 ? frame.accumulator * 1000 / m_usualStep : 0;
        frame.alpha = loggedOr(logged.alpha, std::clamp(share, 0.0, 1.0));
        frame.blend = m_traits.interpolates ? frame.alpha : 1;

        // The accumulator bears out the delta that was used, and gives alpha.
        const bool lacksAccumulator = std::isnan(logged.accumulator);
        const bool lacksSteps = std::isnan(logged.steps) && !(m_omitsIdleFrames && m_steppedFrames > 0);
        m_steps->frames.append({frame,
                                {.steps = lacksSteps,
                                 .dt = std::isnan(logged.dt) && lacksAccumulator,
                                 .accumulator = lacksAccumulator,
                                 .alpha = std::isnan(logged.alpha) && lacksAccumulator,
                                 .dropped = std::isnan(dropped) || lacksSteps}});
        m_steppedFrames += frame.steps > 0 ? 1 : 0;
    }
}

bool MeasuredLoop::isOutdatedBy(const Measurements& log) const
{
    return m_steppedFrames > 2 * m_steppedWhenLearnt || fieldsIn(log.loop) != m_fieldsWhenLearnt;
}

} // namespace loopscope
