#pragma once

#include "core/pacing/simulated_display.h"
#include "core/run/setup.h"

#include <QStringList>

namespace loopscope {

struct RunLog;

/// Where frames come from, as the user chose it.
struct FramesChoice {
    enum Kind {
        Live,
        Simulated,
        Listed,   ///< a list that plays out frame by frame
        Captured, ///< a list that is run to its end at once, and then looked through
        Followed, ///< a list that another program is still adding to
    };

    Kind kind = Live;
    QString pacer = "deadline";
    Settings display{SimulatedDisplay::options()}; ///< its rate is the live pacer's too
    std::shared_ptr<const Deltas> deltas;
    QString name;
    QStringList notes;        ///< what reading a capture had to say
    double listDisplayHz = 0; ///< of the display that a list was shown on; 0 for a variable one

    double hz() const { return display["hz"]; }
    bool isList() const { return kind >= Listed; }
    /// A list that will not grow, so its frames can come again.
    bool isWholeList() const { return kind == Listed || kind == Captured; }
    /// Frames that another program made, which no load can lengthen.
    bool isFromFile() const { return kind == Captured || kind == Followed; }
    bool endsBy(std::int64_t frame) const { return isWholeList() && frame >= std::ssize(*deltas); }
    FramesInfo info() const;
    /// Null for live frames. A list starts at index `first`.
    std::shared_ptr<FrameFeed> makeFeed(std::int64_t first = 0) const;

    bool operator==(const FramesChoice&) const = default;
};

struct LaneChoice {
    std::string loop;
    std::optional<FramesChoice> ownFrames;

    bool hasOwnPacer() const { return ownFrames && ownFrames->kind == FramesChoice::Live; }
    bool operator==(const LaneChoice&) const = default;
};

/// All that the user sets about a run, but for its levels.
struct Scenario {
    /// 50 steps on 60 frames make a clear sawtooth, and interpolation keeps the picture smooth.
    std::vector<LaneChoice> lanes{{"fixed:rate=50,interpolate=on"}};
    FramesChoice frames;
    Load load;
    std::optional<double> boxSpeed;

    /// A recording's, with each clock as a capture. The first is called `name`.
    static Scenario ofRecording(const RunLog& log, const QString& name);

    const FramesChoice& framesOf(int lane) const
    {
        return lanes[lane].ownFrames ? *lanes[lane].ownFrames : frames;
    }
    LaneSetup laneSetup(int lane) const;
    /// With no levels yet.
    Setup setup() const;

    bool operator==(const Scenario&) const = default;
};

} // namespace loopscope
