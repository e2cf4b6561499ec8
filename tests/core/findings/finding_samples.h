#pragma once

#include "core/findings/findings.h"
#include "core/findings/review.h"
#include "core/text/text.h"
#include "core/time/units.h"
#include "tests/support/frames.h"

#include <QStringList>

#include <functional>

namespace loopscope::test {

/// A steady display whose timestamps are late by `errorMs()`, read with a clock of that tick.
inline Deltas displayFrames(double hz, int count, const std::function<double()>& errorMs = {},
                            Nanoseconds tick = std::chrono::microseconds(1))
{
    Deltas deltas;
    Nanoseconds before{};
    for (int frame = 1; frame <= count; ++frame) {
        const Nanoseconds time = fromMs(frame * 1000 / hz + (errorMs ? errorMs() : 0)) + tick / 2;
        deltas.push_back(time / tick * tick - before);
        before += deltas.back();
    }
    return deltas;
}

/// Frames that last as long as their steps cost.
inline Deltas underLoad(const char* spec, Nanoseconds stepCost)
{
    Stepper stepper(spec);
    Deltas deltas{fromMs(16.7)};
    for (int frame = 1; frame < 120; ++frame)
        deltas.push_back(std::max(fromMs(16.7), stepper.advance(deltas.back()).steps *
                                                    (frame > 60 ? stepCost : Nanoseconds())));
    return deltas;
}

inline std::vector<Finding> frameFindings(const LaneStretch& stretch)
{
    return reviewFrames(stretch).findings;
}

/// On the display that the frames reveal, as `stats` and the window take it for a capture.
inline std::vector<Finding> frameFindings(const Deltas& deltas, const std::string& spec = "fixed")
{
    return frameFindings(wholeLane(deltas, spec, guessDisplay(deltas)));
}

inline std::vector<Finding> loopFindings(const Deltas& deltas, const std::string& spec,
                                         Nanoseconds stepCost = {})
{
    LaneStretch stretch = wholeLane(deltas, spec, guessDisplay(deltas));
    stretch.stepCost = stepCost;
    return loopscope::loopFindings(stretch);
}

inline QString idsOf(const std::vector<Finding>& findings)
{
    QStringList list;
    for (const Finding& finding : findings)
        list << QString::fromStdString(finding.id);
    list.removeDuplicates();
    return list.join(' ');
}

inline QString textOf(const Finding& finding)
{
    return QString::fromStdString(joined({finding.message, finding.evidence, finding.remedy}, " "));
}

} // namespace loopscope::test
