#pragma once

#include "core/trace/smoothness.h"

#include <QString>

namespace loopscope {

struct LoopScore;

/// One figure of a loop on some frames. The commands, the window and reports all take them from here.
struct LoopFigure {
    QString key; ///< in JSON and --fail-if
    QString title;
    QString unit; ///< "ms", "%" or none. A share is from 0 to 1 in JSON, and in percent for people
    QString help;
    int decimals = 0;
    /// From this far off `ideal`, it is plainly bad.
    double bad = 0;
    double ideal = 0;
    double value = 0; ///< NaN if it is not known

    /// For people, without the unit.
    QString text() const;
    QString textWithUnit() const;
};

/// All that a lane's totals give.
std::vector<LoopFigure> loopFiguresOf(const Smoothness& totals);
/// The same, with the speed and the count of findings.
std::vector<LoopFigure> loopFiguresOf(const LoopScore& score);

} // namespace loopscope
