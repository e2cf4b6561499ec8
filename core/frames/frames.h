#pragma once

#include "core/frames/measurements.h"
#include "core/frames/simulated_display.h"

#include <functional>
#include <memory>
#include <optional>

namespace loopscope {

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

/// Seconds on one clock, which is the capture's own if it has display times.
struct FrameOnDisplay {
    double keysRead = 0;  ///< NaN if that is not known
    double displayed = 0; ///< NaN if it was never shown
};

/// When a lane's pictures are taken to appear, which is what its smoothness is measured against.
struct LaneDisplay {
    /// How that is known.
    enum Basis { Assumed, Given, Measured };

    /// Longer frames are hitches, which no loop can hide, and are left out of the animation error.
    static constexpr Nanoseconds usualLongestFrame = std::chrono::milliseconds(45);

    double hz = 0; ///< each appears on the nearest refresh; if 0, at its frame's time
    std::shared_ptr<const DisplayTimes> times; ///< if set, these say when
    Nanoseconds longestFrame = usualLongestFrame;
    Basis basis = Assumed;

    /// For the frame of that number, which ends at `time` on the lane's clock.
    FrameOnDisplay timesOf(std::int64_t number, Nanoseconds time) const
    {
        const double clock = toSeconds(time);
        if (!times)
            return {clock, hz > 0 ? static_cast<double>(roundToWhole(clock * hz)) / hz : clock};
        const FrameTimes frame = (*times)[number - 1];
        if (!frame.hasStart())
            return {NAN, NAN};
        return {basis == Measured ? toSeconds(frame.start) : clock,
                frame.isShown() ? toSeconds(frame.shown) : NAN};
    }

    /// "assumed", "given" or "measured".
    std::string basisId() const;
    /// For a table's caption: "given, 60 Hz".
    std::string text() const;
};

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
    std::string name; ///< of a list
    /// The rate of the display that shows them, if it was said or guessed; 0 for a variable one.
    std::optional<double> givenDisplayHz;
    /// The rate that was asked for when a list was recorded, if that is known.
    std::optional<double> recordedHz;
    bool isDisplayGuessed = false;
    /// When each frame really appeared, if that is known and is to be used.
    std::shared_ptr<const DisplayTimes> displayTimes;
    Nanoseconds longestScored = LaneDisplay::usualLongestFrame;

    std::shared_ptr<const Measurements> measured; ///< of a capture
    /// Its frames by their CPU starts. If set, these are the `deltas` for as long as a loop reads them.
    std::shared_ptr<const Deltas> starts;
    std::optional<Nanoseconds> budget; ///< the frame time that counts as on time, if someone has said

    /// A capture's frames, scored against its display times if those are sound.
    static Frames of(Kind kind, std::string name, const std::shared_ptr<const Measurements>& measured);
    /// Scores loops against this rate and not against any display times. 0 is a variable one.
    void giveDisplay(double hz);
    /// Scores them against a capture's display times. False, and nothing changes, if it has no sound ones.
    bool useMeasuredDisplay();
    /// Has a capture's loops read its CPU starts.
    void useStarts();
    /// Chooses between a capture's `starts` and its own deltas.
    void chooseDeltas(bool isReadByLoop);

    /// They take a real clock, and so cannot be had in advance.
    bool needsPacer() const { return kind == Live; }
    /// They come from a model, whose settings are `display`.
    bool isModelled() const { return kind == Simulated; }
    /// They go on for as long as they are wanted, and a hitch or a hidden window can stall them.
    bool isEndless() const { return kind == Live || kind == Simulated; }
    /// All are known already, so they end, and can come again.
    bool hasEnd() const { return kind == Listed || kind == Captured; }
    bool isOfAnotherProgram() const { return kind == Captured || kind == Followed; }
    bool takesLoad() const { return !isOfAnotherProgram(); }
    /// They are run to their end at once, and then looked through.
    bool runsAtOnce() const { return kind == Captured; }
    /// Each has happened by the time that it is known, so none is waited for.
    bool arrivesLate() const { return kind == Followed; }

    std::string label() const;
    /// The rate that the frames aim at, which gives their budget; 0 if there is none.
    double nominalHz() const;
    /// The rate at which pictures appear; 0 if each appears at its frame's time.
    double displayHz() const;
    LaneDisplay shownOn() const;
    /// A list starts at index `first`. Null for frames that need a pacer, or that are only described.
    FrameFeed makeFeed(std::int64_t first = 0) const;

    bool operator==(const Frames&) const = default;
};

} // namespace loopscope
