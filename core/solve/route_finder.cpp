#include "core/solve/route_finder.h"

#include <array>
#include <cmath>

namespace loopscope {
namespace {

struct SearchRung {
    bool resumes; ///< from the last attempt's foothold, not from the start
    double holdsPerSecond;
    double grainX;
    double grainY;
    double haste;
    double crowding;
    double sight;
};

constexpr std::array<SearchRung, 9> searchLadder{{
    {false, 15, 1.0 / 3, 1.0 / 3, 0.5, 0.25, 5},
    {true, 15, 1.0 / 3, 1.0 / 4, 0.05, 0.5, 5},
    {true, 30, 1.0 / 5, 1.0 / 16, 0.2, 0.25, 5},
    {false, 15, 1.0 / 3, 1.0 / 4, 0.1, 0.5, 5},
    {true, 8, 1.0 / 2, 1.0 / 2, 0.05, 0.03, 1e4},
    {true, 60, 1.0 / 10, 1.0 / 64, 0.05, 0.1, 5},
    {true, 10'000, 1.0 / 32, 1.0 / 512, 0.02, 0.02, 5},
    {false, 30, 1.0 / 5, 1.0 / 8, 0.1, 0.1, 5},
    {true, 20, 1.0 / 4, 1.0 / 8, 0.02, 0.02, 1e4},
}};

/// What a watcher minds, in seconds: the time that a route takes, and fidgeting.
double clumsinessOf(const Route& route, double rate)
{
    return static_cast<double>(route.size()) / rate +
           0.1 * static_cast<double>(scriptOf(route, rate).lines.size());
}

} // namespace

RouteFinder::RouteFinder(const Level& level, double rate, std::size_t memoryBytes, Effort& effort)
    : m_level(level), m_rate(rate), m_memoryBytes(memoryBytes), m_effort(effort), m_progress(level)
{
}

SearchStyle RouteFinder::nextStyle() const
{
    const SearchRung& rung = searchLadder[m_rung % searchLadder.size()];
    const std::size_t lap = m_rung / searchLadder.size();
    const Rules& rules = m_level.rules();
    const Rules usual;
    const double tempo = std::max({rules.runSpeed / usual.runSpeed, rules.jumpSpeed / usual.jumpSpeed,
                                   std::sqrt(rules.gravity / usual.gravity)});
    const double hold = std::clamp(std::round(m_rate / rung.holdsPerSecond / tempo), 1.0, 1000.0);
    // A grain longer than a hold's travel would merge every state with the one before it.
    const double travel = hold / m_rate * rules.runSpeed;
    SearchStyle style{.hold = static_cast<int>(hold),
                      .grainX = std::max(1e-9, std::min(rung.grainX, travel * 0.99)),
                      .grainY = rung.grainY,
                      .haste = rung.haste,
                      .crowding = rung.crowding,
                      .sight = rung.sight,
                      .patience = 2000 << std::min<std::size_t>(m_rung / 3, 4),
                      .shuffle = lap,
                      .memoryBytes = m_memoryBytes};
    // A foothold can be a trap, so every third lap does without.
    if (rung.resumes && lap % 3 != 2) {
        style.opening = m_progress.foothold;
    } else if (m_rung % 2 == 1) {
        // What one attempt left for last, this one fetches first.
        style.urgent.resize(m_level.coins().size());
        for (const std::size_t coin : m_progress.leftAtFoothold)
            style.urgent[coin] = true;
    }
    return style;
}

std::optional<Route> RouteFinder::attempt(const Reach* reach)
{
    // Now and then without the reach, since a fall through a floor is a way that its guide does not see.
    const Guide guide(m_level, m_rung % 4 == 3 ? nullptr : reach, m_effort);
    const SearchStyle style = nextStyle();
    const std::size_t leftBefore = m_progress.leftAtFoothold.size();

    const auto size = guide.workOfDistances() * (std::ssize(m_level.coins()) + 1);
    const std::int64_t share = 12'000'000 + 2 * size + 30'000 * stepWork(m_level) * std::min(style.hold, 20);
    Ration ration(m_effort, share * static_cast<std::int64_t>(std::min<std::size_t>(4 + m_rung, 80)) / 4);
    auto route = searchRoute(m_level, m_rate, guide, style, m_progress, ration);
    ++m_attempts;
    if (!route) {
        // A rung that got further is used again.
        const bool advanced = !style.opening.empty() && m_progress.leftAtFoothold.size() < leftBefore;
        m_rung += advanced ? 0 : 1;
        return std::nullopt;
    }
    route = tidied(m_level, std::move(*route), m_rate, m_effort);
    return m_attempts == 1 ? polished(std::move(*route), guide, style) : route;
}

/// Where a route came easily, a more careful search is cheap and often finds a neater one.
Route RouteFinder::polished(Route route, const Guide& guide, SearchStyle style)
{
    if (m_effort.spent() > 6'000'000)
        return route;
    style.crowding /= 4;
    for (const double haste : {0.8, 1.1}) {
        style.haste = haste;
        Ration ration(m_effort, 1'500'000);
        auto other = searchRoute(m_level, m_rate, guide, style, m_progress, ration);
        if (!other)
            continue;
        other = tidied(m_level, std::move(*other), m_rate, m_effort);
        if (clumsinessOf(*other, m_rate) < clumsinessOf(route, m_rate))
            route = std::move(*other);
    }
    return route;
}

} // namespace loopscope
