#include "core/solve/route.h"

#include "core/game/step.h"
#include "core/time/units.h"

#include <utility>

namespace loopscope {

KeyScript scriptOf(const Route& route, double rate)
{
    KeyScript script;
    for (std::size_t index = 0; index <= route.size(); ++index) {
        const Keys keys = index < route.size() ? route[index] : Keys{};
        if (index > 0 && index < route.size() && keys == route[index - 1])
            continue;
        // In whole microseconds, which keeps the text short.
        const double microseconds = index == 0 ? 0 : (static_cast<double>(index) - 0.5) / rate * 1e6;
        script.lines.push_back({std::chrono::microseconds(roundToWhole(microseconds)), keys});
    }
    return script;
}

std::optional<Route> playToWin(const Level& level, const KeyScript& script, double rate, Effort& effort)
{
    const double dt = 1.0 / rate;
    const double end = (script.lines.empty() ? 0 : toSeconds(script.lines.back().time)) + 3;
    State state(level);
    Route route;
    while (state.status == Status::Playing) {
        const double time = static_cast<double>(route.size()) * dt;
        if (time > end || !effort.spend(stepWork(level) + 2))
            return std::nullopt;
        route.push_back(script.at(fromSeconds(time)));
        step(level, state, dt, route.back());
    }
    return state.status == Status::Won ? std::optional(std::move(route)) : std::nullopt;
}

} // namespace loopscope
