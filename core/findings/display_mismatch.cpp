#include "core/findings/findings.h"

#include "core/findings/wording.h"

#include <complex>
#include <numbers>

namespace loopscope {
namespace {

/// Whether the timestamps gather at one point of the refresh, as they do under vsync whatever the frame rate.
bool gatherAtRefreshes(DeltaSpan deltas, double displayHz)
{
    // A long run is sampled, at uneven gaps so that no slip can keep in step with them.
    const std::size_t widestGap = deltas.size() / 2000 + 1;
    std::complex<double> sum;
    double samples = 0;
    Nanoseconds clock{};
    for (std::size_t index = 0, next = 0; index < deltas.size(); ++index) {
        clock += deltas[index];
        if (index < next)
            continue;
        sum += std::polar(1.0, 2 * std::numbers::pi * toSeconds(clock) * displayHz);
        samples += 1;
        const double spread = std::fmod(samples * std::numbers::phi, 1.0);
        next += 1 + static_cast<std::size_t>(spread * static_cast<double>(widestGap));
    }
    return std::abs(sum) > samples / 2;
}

std::string describeSlip(double frameHz, double displayHz, double slipHz)
{
    const std::string period = wording::duration(1 / std::abs(slipHz));
    if (frameHz > 1.1 * displayHz)
        return Phrase::tr("%1 of the frames are never shown.", wording::percent(1 - displayHz / frameHz));
    if (frameHz > displayHz)
        return Phrase::tr("Every %1, a frame is never shown.", period);
    return slipHz > 0 ? Phrase::tr("Every %1, a picture stays for one refresh more than the others.", period)
                      : Phrase::tr("Every %1, a picture stays for one refresh less than the others.", period);
}

} // namespace

std::optional<Finding> displayMismatchFinding(DeltaSpan deltas, double displayHz)
{
    const double frameHz =
        displayHz > 0 && !gatherAtRefreshes(deltas, displayHz) ? steadyFrameRate(deltas) : 0;
    if (frameHz <= 0)
        return std::nullopt;
    // The refreshes a second that are left over when each frame has had the same whole number.
    const double slipHz = displayHz - frameHz * std::max(std::round(displayHz / frameHz), 1.0);
    if (std::abs(slipHz) * static_cast<double>(deltas.size()) / frameHz < 1)
        return std::nullopt;
    return Finding{.id = "display-mismatch",
                   .lastFrame = std::ssize(deltas),
                   .message = Phrase::tr("Frames come at %1, but the display is taken to refresh at %2.",
                                         wording::rate(frameHz), wording::rate(displayHz)),
                   .evidence = describeSlip(frameHz, displayHz, slipHz),
                   .remedy =
                       Phrase::tr("Turn on vsync, so that each frame waits for a refresh; no loop replaces "
                                  "it. If it is already on, the display has another rate.")};
}

} // namespace loopscope
