#include "core/run/press_journey.h"

namespace loopscope {
namespace {

Keys heldInOnly(Keys one, Keys other)
{
    return {.left = one.left && !other.left, .right = one.right && !other.right, .up = one.up && !other.up};
}

} // namespace

std::optional<KeyPress> latestPress(const Run& run, Moment moment)
{
    std::optional<KeyPress> latest;
    Keys held;
    for (const auto& [when, event] : run.log().events) {
        const auto* change = std::get_if<event::KeysChanged>(&event);
        if (change == nullptr)
            continue;
        if (latest && !latest->released && heldInOnly(latest->pressed, change->keys) == latest->pressed)
            latest->released = when;
        if (const Keys pressed = heldInOnly(change->keys, std::exchange(held, change->keys));
            pressed != Keys() && when < moment && when >= run.earliest())
            latest = {when, pressed};
    }
    return latest;
}

PressJourney followPress(const Run& run, int lane, const KeyPress& press)
{
    constexpr int mostFrames = 2000;
    World world = run.at(press.moment);
    const Lane& own = world.lanes()[lane];
    const FrameRecord& frame = own.lastFrame();
    const std::int64_t last = std::min(run.now().lanes()[lane].lastFrame().number, frame.number + mostFrames);
    PressJourney journey;
    double readAt = NAN;
    double stepEnd = 0;
    for (std::int64_t number = frame.number + 1; number <= last; ++number) {
        if (journey.usedIn == 0 && press.released && *press.released <= world.moment()) {
            journey.isLost = true;
            break;
        }
        run.replayTo(world, run.momentOf(lane, number));
        const FrameOnDisplay seen = own.display().timesOf(frame.number, frame.time);
        journey.seenIn = journey.seenIn > 0 ? journey.seenIn : number;
        readAt = std::isnan(readAt) ? seen.keysRead : readAt;
        if (journey.usedIn == 0 && frame.stepping.steps > 0) {
            journey.usedIn = number;
            stepEnd = frame.firstStepEnd;
        }
        if (journey.usedIn > 0 && !std::isnan(seen.displayed) && stepEnd <= frame.shownWhole) {
            journey.shownIn = number;
            journey.latency = seen.displayed - readAt;
            break;
        }
    }
    return journey;
}

} // namespace loopscope
