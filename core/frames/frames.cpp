#include "core/frames/frames.h"

#include "core/text/text.h"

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
