#include "app/store/review_figures.h"

#include "core/text/text.h"

#include <QCoreApplication>

#include <cmath>

namespace loopscope {
namespace {

struct FigureText {
    Q_DECLARE_TR_FUNCTIONS(FigureText)
};

} // namespace

QString ReviewFigure::text() const
{
    return std::isfinite(value) ? QString::fromStdString(formatFixed(value, decimals)) : QString("-");
}

std::vector<ReviewFigure> figuresOf(const Review& review)
{
    using enum ReviewFigure::Better;
    const FrameStatistics& made = review.statistics;
    const DisplayStatistics shown = review.displayed.value_or(DisplayStatistics());
    const auto ifShown = [&](auto value) {
        return review.displayed ? static_cast<double>(value) : std::nan("");
    };
    return {{"frames", FigureText::tr("Frames"), static_cast<double>(made.frames), 0, Neither},
            {"duration_s", FigureText::tr("Duration, s"), made.durationS, 3, Neither},
            {"fps", FigureText::tr("Average, fps"), made.fps, 3, Higher},
            {"mean_ms", FigureText::tr("Mean frame, ms"), made.meanMs},
            {"min_ms", FigureText::tr("Shortest frame, ms"), made.minMs, 3, Neither},
            {"max_ms", FigureText::tr("Longest frame, ms"), made.maxMs},
            {"p50_ms", FigureText::tr("Median frame, ms"), made.p50Ms},
            {"p95_ms", FigureText::tr("95th percentile, ms"), made.p95Ms},
            {"p99_ms", FigureText::tr("99th percentile, ms"), made.p99Ms},
            {"low_1_fps", FigureText::tr("1% low, fps"), made.low1Fps, 3, Higher},
            {"low_0_1_fps", FigureText::tr("0.1% low, fps"), made.low01Fps, 3, Higher},
            {"budget_ms", FigureText::tr("Budget, ms"), review.budgetMs, 3, Neither},
            {"late_ms_per_s", FigureText::tr("Late, ms a second"), review.lateMsPerS},
            {"hitches", FigureText::tr("Hitches"), static_cast<double>(review.hitches), 0},
            {"finding_count", FigureText::tr("Findings"), static_cast<double>(review.findings.size()), 0,
             Neither},
            {"displayed.frames", FigureText::tr("Frames shown"), ifShown(shown.frames), 0, Neither},
            {"displayed.dropped", FigureText::tr("Never shown"), ifShown(shown.dropped), 0},
            {"displayed.fps", FigureText::tr("On the screen, fps"), ifShown(shown.fps), 3, Higher},
            {"displayed.max_ms", FigureText::tr("Longest picture, ms"), ifShown(shown.maxMs)},
            {"displayed.latency_ms", FigureText::tr("Latency, ms"), ifShown(shown.latencyMs)},
            {"displayed.animation_error_ms", FigureText::tr("Animation error, ms"),
             ifShown(shown.animationErrorMs)}};
}

double changeInPercent(double before, double after)
{
    if (!std::isfinite(before) || !std::isfinite(after))
        return std::nan("");
    if (before == after)
        return 0;
    return before == 0 ? std::copysign(HUGE_VAL, after) : 100 * (after - before) / std::abs(before);
}

QString FigureChange::text() const
{
    if (!std::isfinite(percent()))
        return std::isnan(percent()) ? QString("-") : FigureText::tr("from 0");
    return FigureText::tr("%1%").arg((percent() >= 0.05 ? "+" : "") +
                                     QString::fromStdString(formatFixed(percent(), 1)));
}

std::optional<bool> FigureChange::isBetter() const
{
    if (before.better == ReviewFigure::Neither || !(std::abs(percent()) >= 1))
        return std::nullopt;
    return (percent() > 0) == (before.better == ReviewFigure::Higher);
}

QString FigureChange::judgement() const
{
    const std::optional<bool> better = isBetter();
    return !better ? QString() : *better ? FigureText::tr("better") : FigureText::tr("worse");
}

std::vector<FigureChange> changesBetween(const Review& before, const Review& after)
{
    std::vector<FigureChange> changes;
    std::ranges::transform(
        figuresOf(before), figuresOf(after), std::back_inserter(changes),
        [](const ReviewFigure& one, const ReviewFigure& other) { return FigureChange{one, other}; });
    // Slow frames among others like them are no hitches, so a lower count can mean worse stutter.
    FigureChange& hitches = *std::ranges::find_if(
        changes, [](const FigureChange& change) { return change.before.key == "hitches"; });
    for (const auto& [figure, review] : {std::pair(&hitches.before, &before), {&hitches.after, &after}}) {
        if (review->isUneven || std::ranges::count(review->notChecked, "hitch") > 0)
            figure->value = std::nan("");
    }
    std::erase_if(changes, [](const FigureChange& change) {
        return std::isnan(change.before.value) && std::isnan(change.after.value);
    });
    return changes;
}

} // namespace loopscope
