#include "app/store/loop_figures.h"

#include "core/findings/loop_score.h"
#include "core/text/text.h"

#include <QCoreApplication>

namespace loopscope {
namespace {

struct LoopFigureText {
    Q_DECLARE_TR_FUNCTIONS(LoopFigureText)
};

} // namespace

QString LoopFigure::text() const
{
    return std::isnan(value)
               ? QString("–")
               : QString::fromStdString(formatFixed(unit == "%" ? value * 100 : value, decimals));
}

QString LoopFigure::textWithUnit() const
{
    return std::isnan(value) || unit.isEmpty()
               ? text()
               : (unit == "%" ? LoopFigureText::tr("%1%") : LoopFigureText::tr("%1 ms")).arg(text());
}

std::vector<LoopFigure> loopFiguresOf(const Smoothness& totals)
{
    const auto ms = [](std::optional<double> seconds) { return seconds.value_or(NAN) * 1000; };
    return {
        {.key = "steps",
         .title = LoopFigureText::tr("Steps"),
         .help = LoopFigureText::tr("How many steps were run"),
         .value = static_cast<double>(totals.steps())},
        {.key = "dropped_ms",
         .title = LoopFigureText::tr("Dropped"),
         .unit = "ms",
         .help = LoopFigureText::tr("Game time thrown away by a clamp, a cap or a reset"),
         .decimals = 1,
         .bad = 500,
         .value = totals.knowsDropped() ? ms(totals.dropped()) : NAN},
        {.key = "drift_ms",
         .title = LoopFigureText::tr("Drift"),
         .unit = "ms",
         .help = LoopFigureText::tr("Simulated time, accumulator and dropped time together, less the clock"),
         .decimals = 1,
         .bad = 200,
         .value = ms(totals.drift())},
        {.key = "animation_error_ms",
         .title = LoopFigureText::tr("Animation error"),
         .unit = "ms",
         .help = LoopFigureText::tr(
             "How far the picture's step in time differs from the display's, on average. 0 is smooth"),
         .decimals = 3,
         .bad = 4,
         .value = ms(totals.animationError())},
        {.key = "irregular_frames",
         .title = LoopFigureText::tr("Irregular frames"),
         .help = LoopFigureText::tr("Frames whose animation error is over a quarter of their time on screen"),
         .bad = 100,
         .value = static_cast<double>(totals.irregularFrames())},
        {.key = "latency_ms",
         .title = LoopFigureText::tr("Latency"),
         .unit = "ms",
         .help = LoopFigureText::tr(
             "From a key press until the screen shows the whole step that used it, on average"),
         .decimals = 1,
         .bad = 70,
         .value = ms(totals.latency().mean())},
        {.key = "lost_presses",
         .title = LoopFigureText::tr("Lost presses"),
         .unit = "%",
         .help = LoopFigureText::tr("The share of the time in frames of no step. A game that clears “just "
                                    "pressed” once a frame misses so many presses"),
         .decimals = 1,
         .bad = 0.4,
         .value = totals.lostPresses().value_or(NAN)},
        {.key = "doubled_presses",
         .title = LoopFigureText::tr("Doubled presses"),
         .unit = "%",
         .help = LoopFigureText::tr("The share of the time in frames of several steps. A game that clears "
                                    "“just pressed” once a frame repeats so many presses"),
         .decimals = 1,
         .bad = 0.4,
         .value = totals.doubledPresses().value_or(NAN)}};
}

std::vector<LoopFigure> loopFiguresOf(const LoopScore& score)
{
    std::vector<LoopFigure> figures = loopFiguresOf(score.totals);
    figures.insert(figures.begin() + 3,
                   {.key = "speed",
                    .title = LoopFigureText::tr("Speed"),
                    .help = LoopFigureText::tr("Game time over the clock's time. 1 is right"),
                    .decimals = 3,
                    .bad = 0.1,
                    .ideal = 1,
                    .value = score.speed.value_or(NAN)});
    figures.push_back({.key = "finding_count",
                       .title = LoopFigureText::tr("Findings"),
                       .help = LoopFigureText::tr("How many things are wrong with the loop"),
                       .bad = 2,
                       .value = static_cast<double>(score.review.findings.size())});
    return figures;
}

} // namespace loopscope
