#include "core/run/lane_names.h"

#include "core/loop/registry.h"
#include "core/run/world.h"
#include "core/text/text.h"

namespace loopscope {
namespace {

/// What a lane's name is made of.
struct NameParts {
    std::string loop;
    std::vector<std::string> options; ///< "max=8", for each that is not at its default
    std::string defaultRate;          ///< "rate=60", if it has a rate and that is not among the options
    bool setsRate = false;
    bool hasLoop = false;
    std::string frames;
    std::pair<double, double> rates; ///< frames with one label can still differ in these
};

NameParts partsOf(const Lane& lane)
{
    const Frames& frames = lane.frames();
    NameParts parts{.loop = lane.hasLoop() ? lane.loopName() : Phrase::tr("no loop"),
                    .hasLoop = lane.hasLoop(),
                    .frames = frames.label(),
                    .rates = {frames.nominalHz(), frames.displayHz()}};
    if (const std::string_view prefix = "simulated "; parts.frames.starts_with(prefix))
        parts.frames.erase(0, prefix.size());
    if (!lane.stepper())
        return parts;
    const LoopSpec spec = LoopSpec::parse(lane.loopName());
    parts.loop = spec.info->id;
    for (const Option& option : spec.info->options) {
        const double value = spec.settings[option.key];
        const std::string text = option.key + '=' + option.text(value);
        if (value != option.initial)
            parts.options.push_back(text);
        if (option.key == "rate" && value == option.initial)
            parts.defaultRate = text;
        parts.setsRate = parts.setsRate || (option.key == "rate" && value != option.initial);
    }
    return parts;
}

std::string nameAmong(const std::vector<NameParts>& all, const NameParts& own, bool isBrief)
{
    const auto any = [&](const auto& holds) { return std::ranges::any_of(all, holds); };
    std::vector<std::string> options = own.options;
    // A spec leaves the default rate out, but beside another rate it is the point.
    if (!own.defaultRate.empty() &&
        any([&](const NameParts& other) { return other.loop == own.loop && other.setsRate; }))
        options.insert(options.begin(), own.defaultRate);
    if (isBrief && all.size() > 1) {
        std::erase_if(options, [&](const std::string& option) {
            return !any(
                [&](const NameParts& other) { return std::ranges::count(other.options, option) == 0; });
        });
    }
    std::string loop = options.empty() ? own.loop : own.loop + ':' + joined(options, ",");
    if (!any([](const NameParts& other) { return other.hasLoop; }))
        return own.frames;
    if (!any([&](const NameParts& other) { return other.frames != own.frames || other.rates != own.rates; }))
        return loop;
    // What tells the lanes apart comes first, since a long name is cut short.
    const bool loopsDiffer =
        any([&](const NameParts& other) { return other.loop != own.loop || other.options != own.options; });
    return loopsDiffer ? loop + " · " + own.frames : own.frames + " · " + loop;
}

} // namespace

std::vector<LaneName> laneNames(const World& world)
{
    std::vector<NameParts> all;
    std::ranges::transform(world.lanes(), std::back_inserter(all), partsOf);
    std::vector<LaneName> names;
    names.reserve(all.size());
    for (const NameParts& own : all)
        names.push_back({nameAmong(all, own, false), nameAmong(all, own, true)});
    return names;
}

std::vector<LaneName> laneNames(const Scenario& scenario)
{
    return laneNames(World(scenario, {}));
}

} // namespace loopscope
