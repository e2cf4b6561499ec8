#include "core/run/measured_loop.h"

#include "core/limits.h"
#include "core/loop/options.h"
#include "core/run/scenario.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <array>

namespace loopscope {
namespace {

using LoggedFrames = std::span<const LoggedFrame>;

Settings measuredSettings(std::string_view spec, const LoggedLoop& log)
{
    const auto optionsFor = [](bool interpolates) {
        return std::vector{
            Option::number("rate", 0, limits::lowestRate, limits::highestRate, "Hz",
                           Phrase::trLater("Steps a second, for a log that does not say")),
            Option::toggle("interpolate", interpolates, Phrase::trLater("The game draws between steps"))};
    };
    static const std::array options{optionsFor(false), optionsFor(true)};
    Settings settings(options[!log.isTable && log.has(&LoggedFrame::alpha) ? 1 : 0]);
    if (const auto colon = spec.find(':'); colon != std::string_view::npos)
        settings.read(spec.substr(colon + 1),
                      {Phrase::tr("loop %1", inQuotes(spec)), 0, static_cast<std::int64_t>(colon) + 2},
                      "measured");
    return settings;
}

/// A log's numbers come from outside, so each is held to a sane range.
double loggedOr(double value, double otherwise, double most = toMs(limits::delta))
{
    return std::isfinite(value) ? std::clamp(value, -most, most) : otherwise;
}

int stepsOf(const LoggedFrame& frame)
{
    return static_cast<int>(std::max(loggedOr(frame.steps, 0, limits::stepsPerFrame), 0.0));
}

double middleOf(std::vector<double> values)
{
    std::erase_if(values, [](double value) { return !(value > 0); });
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.empty() ? 0 : *middle;
}

/// The length of each frame's steps; NaN where the log does not show it, as when its game time starts again.
std::vector<double> loggedStepLengths(LoggedFrames frames)
{
    std::vector<double> lengths;
    lengths.reserve(frames.size());
    double step = NAN;
    for (double before = 0; const LoggedFrame& frame : frames) {
        step = std::isnan(frame.step) ? step : frame.step;
        const double simulated = frame.simTime - std::exchange(before, frame.simTime);
        const double length = std::isnan(frame.simTime) ? step : simulated / std::max(stepsOf(frame), 1);
        const bool isSound = stepsOf(frame) > 0 && length >= 0 && length <= toMs(limits::delta);
        lengths.push_back(isSound ? length : NAN);
    }
    return lengths;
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

/// For a log with no accumulator: the time that a frame at the most steps had left over, where that is a
/// whole step and the next frame does not catch up.
std::vector<double> dropsAtTheCap(LoggedFrames frames, std::span<const Nanoseconds> deltas, double step)
{
    const int most = stepsOf(std::ranges::max(frames, {}, stepsOf));
    const auto excess = [&](std::size_t index) {
        return index < frames.size() ? toMs(deltas[index]) - step * stepsOf(frames[index]) : 0;
    };
    std::vector<double> drops(frames.size());
    for (std::size_t index = 0; index < frames.size() && most >= 2 && step > 0; ++index) {
        if (stepsOf(frames[index]) == most && excess(index) > 0.99 * step && excess(index + 1) > -1.01 * step)
            drops[index] = excess(index);
    }
    return drops;
}

/// What the accumulator lost in each frame, apart from the part of `deltas` that it kept.
std::vector<double> accumulatorLosses(LoggedFrames frames, std::span<const Nanoseconds> deltas)
{
    std::vector<double> losses(frames.size(), NAN);
    for (std::size_t index = 1; index < frames.size(); ++index)
        losses[index] = frames[index - 1].accumulator + toMs(deltas[index]) - frames[index].accumulator;
    return losses;
}

/// For a log that has an accumulator but does not say what it threw away: what is missing from that.
std::vector<double> inferredDrops(LoggedFrames frames, std::span<const Nanoseconds> deltas)
{
    std::vector<double> losses = accumulatorLosses(frames, deltas);
    std::vector<double> perStep(frames.size());
    for (std::size_t index = 0; index < frames.size(); ++index)
        perStep[index] = stepsOf(frames[index]) > 0 ? losses[index] / stepsOf(frames[index]) : 0;
    const double drained = middleOf(std::move(perStep));
    for (std::size_t index = 0; index < frames.size(); ++index) {
        // A frame of no steps may be a paused one, and a little may be the log's rounding or smoothing.
        const double missing = losses[index] - drained * stepsOf(frames[index]);
        losses[index] = stepsOf(frames[index]) > 0 && missing > drained / 4 ? missing : 0;
    }
    return losses;
}

} // namespace

double LoggedFrame::* loggedField(std::string_view column)
{
    constexpr std::array fields{std::pair("steps", &LoggedFrame::steps),
                                std::pair("dt_ms", &LoggedFrame::dt),
                                std::pair("accumulator_ms", &LoggedFrame::accumulator),
                                std::pair("alpha", &LoggedFrame::alpha),
                                std::pair("dropped_ms", &LoggedFrame::dropped),
                                std::pair("sim_time_ms", &LoggedFrame::simTime),
                                std::pair("step_ms", &LoggedFrame::step)};
    const auto found = std::ranges::find_if(fields, [&](const auto& field) { return column == field.first; });
    return found != fields.end() ? found->second : nullptr;
}

bool LoggedLoop::has(double LoggedFrame::* field) const
{
    return std::ranges::any_of(frames, [&](const LoggedFrame& frame) { return !std::isnan(frame.*field); });
}

bool LoggedLoop::isComplete() const
{
    return has(&LoggedFrame::steps) && std::ranges::any_of(frames, [](const LoggedFrame& frame) {
               return frame.simTime > 0 || frame.step > 0;
           });
}

bool isMeasuredSpec(std::string_view spec)
{
    return equalsIgnoringCase(trimmed(spec.substr(0, spec.find(':'))), "measured");
}

std::shared_ptr<const GivenSteps> measuredSteps(std::string_view spec, const LoggedLoop& log,
                                                std::span<const Nanoseconds> deltas)
{
    const Settings settings = measuredSettings(spec, log);
    const Location where{Phrase::tr("loop %1", inQuotes(spec))};
    if (!log.has(&LoggedFrame::steps) || log.frames.size() != deltas.size())
        throw InputError(where, Phrase::tr("it needs a game's log that has steps, with lines such as "
                                           "'loopscope raw_dt_ms=16.7 steps=1 step_ms=16.667'"));
    if (!log.isComplete() && settings["rate"] == 0)
        throw InputError(where, Phrase::tr("the log does not say how long a step is; log sim_time_ms or "
                                           "step_ms, or write measured:rate=N"));

    std::vector<double> lengths = loggedStepLengths(log.frames);
    double usual = settings["rate"] > 0 ? 1000 / settings["rate"] : middleOf(lengths);
    if (const double exact = settings["rate"] > 0 ? usual : exactStep(log.frames, usual); exact > 0)
        std::ranges::fill(lengths, usual = exact);
    else if (const double mean = stepBehindRounding(log.frames, lengths); mean > 0)
        std::ranges::replace_if(lengths, [](double length) { return length > 0; }, usual = mean);
    // A log that begins in the middle of a game has all the time before that in its first frame.
    if (lengths.front() > 2 * std::max(usual, toMs(deltas.front())))
        lengths.front() = usual;
    const auto varies = [&](double length) {
        return length > 0 && std::abs(length - usual) > 0.002 + usual / 1000;
    };
    const bool isFixed = std::ranges::count_if(lengths, varies) * 20 <= std::ssize(lengths);
    const std::vector<double> drops = log.has(&LoggedFrame::dropped) ? std::vector<double>()
                                      : log.has(&LoggedFrame::accumulator)
                                          ? inferredDrops(log.frames, deltas)
                                          : dropsAtTheCap(log.frames, deltas, isFixed ? usual : 0);

    const auto given = std::make_shared<GivenSteps>();
    given->name = settings.text().empty() ? "measured" : "measured:" + settings.text();
    StepperTraits& traits = given->traits = {.step = isFixed ? usual / 1000 : 0,
                                             .accumulates = log.has(&LoggedFrame::accumulator),
                                             .interpolates = settings.isOn("interpolate")};
    for (std::size_t index = 0; index < log.frames.size(); ++index) {
        const LoggedFrame& logged = log.frames[index];
        FrameSteps frame{.raw = deltas[index], .steps = stepsOf(logged)};
        frame.step = frame.lastStep = loggedOr(lengths[index], usual) / 1000;
        frame.dropped = loggedOr(drops.empty() ? logged.dropped : drops[index], 0) / 1000;
        frame.dt = loggedOr(logged.dt, toMs(frame.raw) - frame.dropped * 1000) / 1000;
        frame.accumulator = loggedOr(logged.accumulator, 0) / 1000;
        const double carried = index > 0 ? given->frames[given->frames.size() - 1].accumulator : 0;
        frame.accumulatorBefore = traits.accumulates ? carried + frame.dt : 0;
        const double share = traits.interpolates && usual > 0 ? frame.accumulator * 1000 / usual : 0;
        frame.alpha = loggedOr(logged.alpha, std::clamp(share, 0.0, 1.0));
        frame.blend = traits.interpolates ? frame.alpha : 1;
        traits.maxSteps = std::max(traits.maxSteps, frame.steps);
        given->frames.append(frame);
    }
    return given;
}

} // namespace loopscope
