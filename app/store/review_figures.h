#pragma once

#include "core/findings/review.h"

#include <QString>

namespace loopscope {

/// One of a review's figures, as the commands, the window and the reports list them.
struct ReviewFigure {
    enum Better { Neither, Higher, Lower };

    QString key; ///< in JSON, with a dot where it is nested
    QString title;
    double value = 0; ///< not finite if it could not be measured
    int decimals = 3;
    Better better = Lower;

    QString text() const;
};

/// Always the same ones, in the same order.
std::vector<ReviewFigure> figuresOf(const Review& review);

/// In percent of `before`. It is infinite for a change from 0, and NaN if either is not finite.
double changeInPercent(double before, double after);

/// One figure of two captures.
struct FigureChange {
    ReviewFigure before;
    ReviewFigure after;

    double percent() const { return changeInPercent(before.value, after.value); }
    /// "+12.5%", or "from 0".
    QString text() const;
    /// Empty for a figure that is no better either way, and for a change of under 1%.
    std::optional<bool> isBetter() const;
    /// "better", "worse", or nothing.
    QString judgement() const;
};

/// It leaves out the figures that neither has.
std::vector<FigureChange> changesBetween(const Review& before, const Review& after);

} // namespace loopscope
