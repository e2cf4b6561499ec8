#include "app/check/check_job.h"

#include "app/check/file_check.h"
#include "core/game/step.h"
#include "core/time/units.h"

#include <cmath>

namespace loopscope {
namespace {

QPolygonF pathOfRoute(const Level& level, const CheckResult& result, double rate)
{
    const double dt = 1.0 / rate;
    const std::int64_t steps = std::llround(result.seconds * rate);
    const std::int64_t stride = std::max<std::int64_t>(1, std::llround(rate / 60));
    Player player = State(level).player;
    QPolygonF path;
    for (std::int64_t index = 0; index <= steps; ++index) {
        const QPointF centre(player.box().centre().x, player.box().centre().y);
        const bool isDue = index % stride == 0 || index == steps || player.velocity.y == 0;
        if (isDue && (path.isEmpty() || path.last() != centre))
            path << centre;
        movePlayer(level, player, dt, result.route->at(fromSeconds(static_cast<double>(index) * dt)));
    }
    return path;
}

} // namespace

void CheckJob::run()
{
    if (stage == Ready && !cancelled) {
        CheckOptions own = options;
        own.shouldStop = [this] { return cancelled.load(); };
        FileCheck check = checkLevelOfFile(file, 0, own);
        if (check.result.route) {
            path = pathOfRoute(*check.level, check.result, options.rate);
            for (const Coin& coin : check.level->coins())
                coins.push_back(coin.cell);
        }
        result = std::move(check.result);
        wasSearched = check.level != nullptr;
    }
    stage = Done;
}

} // namespace loopscope
