#pragma once

#include "core/frames/simulated_display.h"

#include <functional>
#include <memory>
#include <optional>

namespace loopscope {

using Deltas = std::vector<Nanoseconds>;

/// Made-up work for each frame.
struct Load {
    Nanoseconds step{};
    Nanoseconds draw{};

    Nanoseconds of(int steps) const { return step * steps + draw; }
    bool operator==(const Load&) const = default;
};

/// Gives the next frame's delta, given how long the last frame's work took, and is empty when there are no
/// more for now. It needs no real clock. A copy goes on from the same place.
using FrameFeed = std::function<std::optional<Nanoseconds>(Nanoseconds work)>;

/// A way to decide when live frames happen.
struct PacerInfo {
    std::string id;
    Phrase summary;
    std::string origin;
};

/// The first is the default.
const std::vector<PacerInfo>& allPacers();
/// Throws InputError, which lists the pacers.
const PacerInfo& pacerNamed(std::string_view id);

/// Where a lane's frames come from. The window, the commands and the stored formats all describe that with
/// one of these. Only code that chooses or stores a source looks at its kind; the rest asks what it can do.
struct Frames {
    enum Kind {
        Live,      ///< from a pacer
        Simulated, ///< from a model of a display
        Listed,    ///< from a list of shortest lengths, which a load can add to
        Captured,  ///< from another program's run, which is over
        Followed,  ///< from another program, which is still adding to the list
    };

    Kind kind = Live;
    std::string pacer = allPacers().front().id;
    Settings display{SimulatedDisplay::options()}; ///< its rate is the pacer's too
    std::shared_ptr<const Deltas> deltas;
    std::string name;               ///< of a list
    std::vector<std::string> notes; ///< what reading a capture had to say
    /// The rate of the display that shows them, if someone has said; 0 for a variable one.
    std::optional<double> givenDisplayHz;
    /// The rate that was asked for when a list was recorded, if that is known.
    std::optional<double> recordedHz;

    /// They take a real clock, and so cannot be had in advance.
    bool needsPacer() const { return kind == Live; }
    /// They come from a model, whose settings are `display`.
    bool isModelled() const { return kind == Simulated; }
    /// They go on for as long as they are wanted, and a hitch or a hidden window can stall them.
    bool isEndless() const { return kind == Live || kind == Simulated; }
    /// All are known already, so they end, and can come again.
    bool hasEnd() const { return kind == Listed || kind == Captured; }
    bool takesLoad() const { return kind != Captured && kind != Followed; }
    /// They are run to their end at once, and then looked through.
    bool runsAtOnce() const { return kind == Captured; }
    /// Each has happened by the time that it is known, so none is waited for.
    bool arrivesLate() const { return kind == Followed; }

    std::string label() const;
    /// The rate that the frames aim at, which gives their budget; 0 if there is none.
    double nominalHz() const;
    /// The rate at which pictures appear; 0 if each appears at its frame's time.
    double displayHz() const;
    /// A list starts at index `first`. Null for frames that need a pacer, or that are only described.
    FrameFeed makeFeed(std::int64_t first = 0) const;

    bool operator==(const Frames&) const = default;
};

} // namespace loopscope
