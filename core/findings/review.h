#pragma once

#include "core/findings/findings.h"
#include "core/trace/statistics.h"

namespace loopscope {

/// All that there is to say of some frames, and of the game's own loop if its log has that. The commands, the
/// window and the reports all show one of these, so that they agree. docs/captures.md defines the figures.
struct Review {
    FrameStatistics statistics;
    std::optional<DisplayStatistics> displayed; ///< empty without sound display times
    double budgetMs = 0;
    bool isBudgetGiven = false;
    double lateMsPerS = 0;
    std::size_t hitches = 0;
    bool isUneven = false;
    bool isSampled = false;
    std::optional<PaceRange> unsteadyPace;

    std::vector<Finding> findings;
    /// So many of the first findings are about the game's own loop. Empty unless its log describes that.
    std::optional<std::size_t> ownLoopFindings;
    std::string behavesAs;                ///< see LoopReview
    std::vector<std::string> notChecked;  ///< the ids that the frames are too few or too coarse to look for
    std::vector<std::string> notMeasured; ///< the ids that need columns which the capture lacks
    std::vector<std::string> warnings;    ///< what reading the capture had to say

    /// Whether nothing was found, by checks that could have found it.
    bool isClear() const;
    /// A sentence or two on what is wrong, or why that cannot be said.
    std::string verdict() const;
    /// The few figures that go with the verdict, as sentences.
    std::string headline() const;
    /// What was not looked for; empty if all was.
    std::string gaps() const;
};

/// `stretch` has the frames as a loop would read them. If they are a capture's, `capture` has the same ones.
/// Without a `budgetMs`, it is the 10th percentile.
Review reviewFrames(const LaneStretch& stretch, const Measurements* capture = nullptr,
                    std::optional<double> budgetMs = {});

std::vector<Finding> worstFirst(std::vector<Finding> findings);

} // namespace loopscope
