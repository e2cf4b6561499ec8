#include "core/solve/reach.h"

#include "core/solve/flight_sweep.h"
#include "core/solve/terrain.h"

namespace loopscope {
namespace {

bool canBeSwept(const Level& level, double dt)
{
    return Lattice::suits(level, dt) && !startsInWall(level);
}

} // namespace

std::optional<Reach> findReach(const Level& level, double dt, const ReachOptions& options, Ration& ration)
{
    if (!canBeSwept(level, dt))
        return std::nullopt;
    Lattice lattice(level, dt);
    FlightSweep sweep(level, dt, lattice, options);
    sweep.addStart();
    if (!sweep.run(ration))
        return std::nullopt;
    return sweep.reach();
}

std::optional<std::pair<std::size_t, std::size_t>> findRivalCoins(const Level& level, double dt,
                                                                  const ReachOptions& options, Ration& ration)
{
    const std::size_t count = level.coins().size();
    if (count < 2 || !canBeSwept(level, dt))
        return std::nullopt;
    const ReachOptions half{options.slices, options.memoryBytes / 2};
    Lattice lattice(level, dt);
    FlightSweep whole(level, dt, lattice, half);
    whole.recordContacts();
    whole.addStart();
    if (!whole.run(ration))
        return std::nullopt;

    // One step may take two coins together, and then it does not matter what comes after.
    const auto areNeighbours = [&](std::size_t one, std::size_t other) {
        const Cell a = level.coins()[one].cell;
        const Cell b = level.coins()[other].cell;
        return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 2;
    };
    std::vector<std::vector<bool>> follows;
    for (std::size_t coin = 0; coin < count && ration.spend(static_cast<std::int64_t>(count) * 8); ++coin) {
        FlightSweep after(level, dt, lattice, half);
        after.stopAtLastCoin();
        after.add(whole.contactsWith(coin));
        if (!after.run(ration))
            return std::nullopt;
        follows.emplace_back(count);
        for (std::size_t other = 0; other < count; ++other) {
            follows[coin][other] = after.touches(other);
            if (other < coin && !follows[coin][other] && !follows[other][coin] && !areNeighbours(coin, other))
                return std::pair(other, coin);
        }
    }
    return std::nullopt;
}

} // namespace loopscope
