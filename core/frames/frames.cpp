#include "core/frames/frames.h"

#include "core/text/text.h"
#include "core/trace/statistics.h"

#include <algorithm>

namespace loopscope {

const std::vector<PacerInfo>& allPacers()
{
    static const std::vector<PacerInfo> pacers{
        {"deadline", Phrase::trLater("A precise timer aimed at absolute deadlines; a missed one is skipped"),
         "Loopscope"},
        {"qtimer", Phrase::trLater("A repeating QTimer of whole milliseconds, which runs fast"),
         "Most Qt programs"},
        {"poll", Phrase::trLater("Reads the clock whenever idle; runs a little slow and fills a core"),
         "cocos2d-x on Windows"},
        {"timeout", Phrase::trLater("Waits whole milliseconds after each frame's work"),
         "Browsers without animation frames"},
        {"vsync", Phrase::trLater("A frame for each buffer swap; timeout where swaps are not throttled"),
         "requestAnimationFrame"},
    };
    return pacers;
}

const PacerInfo& pacerNamed(std::string_view id)
{
    std::vector<std::string> ids;
    for (const PacerInfo& pacer : allPacers()) {
        if (pacer.id == id)
            return pacer;
        ids.push_back(pacer.id);
    }
    throw InputError(Phrase::tr("there is no pacer called %1; the pacers are %2", inQuotes(id), joined(ids)));
}

std::string LaneDisplay::basisId() const
{
    return basis == Measured ? "measured" : basis == Given ? "given" : "assumed";
}

std::string LaneDisplay::text() const
{
    const std::string rate = formatRounded(hz, 2);
    if (basis == Measured)
        return Phrase::tr("measured, from the capture's display times");
    if (basis == Given)
        return hz > 0 ? Phrase::tr("given, %1 Hz", rate) : Phrase::tr("given, variable refresh");
    return hz > 0 ? Phrase::tr("assumed, %1 Hz", rate)
                  : Phrase::tr("assumed, each picture appears at its frame's time");
}

Frames Frames::of(Kind kind, std::string name, const std::shared_ptr<const Measurements>& measured)
{
    Frames frames{
        .kind = kind, .deltas = {measured, &measured->deltas}, .name = std::move(name), .measured = measured};
    frames.useMeasuredDisplay();
    // In a game that is slow throughout, the usual cut-off would leave no frame to score.
    const auto isLong = [](Nanoseconds delta) { return delta > LaneDisplay::usualLongestFrame; };
    if (const Deltas& all = measured->deltas;
        !all.empty() && std::ranges::count_if(all, isLong) * 2 >= std::ssize(all)) {
        const double medianMs = percentileMs(all, 0.5);
        if (isLong(fromMs(medianMs)))
            frames.longestScored = fromMs(2.7 * medianMs);
    }
    return frames;
}

void Frames::giveDisplay(double hz)
{
    givenDisplayHz = hz;
    isDisplayGuessed = false;
    displayTimes.reset();
}

bool Frames::useMeasuredDisplay()
{
    if (!measured || !measured->times.isSound())
        return false;
    givenDisplayHz.reset();
    displayTimes = {measured, &measured->times};
    return true;
}

void Frames::useStarts()
{
    starts = std::make_shared<const Deltas>(measured->startDeltas());
}

void Frames::chooseDeltas(bool isReadByLoop)
{
    if (starts)
        deltas = isReadByLoop ? starts : std::shared_ptr<const Deltas>(measured, &measured->deltas);
}

LaneDisplay Frames::shownOn() const
{
    if (displayTimes && measured)
        return {0, displayTimes, Nanoseconds::max(), LaneDisplay::Measured};
    const bool hidesRefreshes =
        isModelled() && !displayTimes && SimulatedDisplay(display).hidesItsRefreshes();
    const bool isGiven = givenDisplayHz ? !isDisplayGuessed : isModelled() && !hidesRefreshes;
    return {displayHz(), displayTimes, longestScored, isGiven ? LaneDisplay::Given : LaneDisplay::Assumed};
}

std::string Frames::label() const
{
    if (!isEndless())
        return name;
    const std::string rate = formatRounded(nominalHz(), 3) + " Hz";
    if (needsPacer())
        return pacer + " " + rate;
    Settings faults = display;
    faults.set("hz", faults.find("hz")->initial);
    return std::string(trimmed("simulated " + rate + " " + faults.text()));
}

double Frames::nominalHz() const
{
    return isEndless() ? display["hz"] : recordedHz.value_or(displayHz());
}

double Frames::displayHz() const
{
    return givenDisplayHz.value_or(isModelled() && !display.isOn("vrr") ? display["hz"] : 0);
}

FrameFeed Frames::makeFeed(std::int64_t first) const
{
    if (isModelled())
        return [model = SimulatedDisplay(display)](Nanoseconds work) mutable { return model.next(work); };
    if (!deltas)
        return {};
    return [list = deltas, next = first,
            lengthens = takesLoad()](Nanoseconds work) mutable -> std::optional<Nanoseconds> {
        if (next >= std::ssize(*list))
            return std::nullopt;
        return std::max((*list)[next++], lengthens ? work : Nanoseconds(0));
    };
}

} // namespace loopscope
