#include "app/captures/suspect_frames.h"

#include "app/captures/capture_text.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <algorithm>

namespace loopscope {

UnitDoubt doubtAboutUnit(const std::vector<Nanoseconds>& deltas, TimeUnit unit, bool namesFlags)
{
    if (deltas.empty())
        return {};
    std::vector<Nanoseconds> head(deltas.begin(),
                                  deltas.begin() + std::min<std::ptrdiff_t>(999, std::ssize(deltas)));
    const bool rises =
        head.size() >= 10 && std::ranges::adjacent_find(head, std::greater_equal()) == head.end();
    std::ranges::sort(head);
    const double medianMs = toMs(head[(head.size() - 1) / 2]);
    if (rises && medianMs > 250)
        return {namesFlags ? CaptureText::tr("the numbers only rise, like timestamps; each must be one "
                                             "frame's length (or needs another --unit)")
                           : CaptureText::tr(
                                 "the numbers only rise, like timestamps; each must be one frame's length")};
    if (medianMs <= 0 || (medianMs >= 0.11 && medianMs <= 1000))
        return {};
    const double number = medianMs * 1e6 / nanosecondsIn(unit);
    const TimeUnit likely = number < 0.5       ? TimeUnit::Second
                            : number < 500     ? TimeUnit::Millisecond
                            : number < 500'000 ? TimeUnit::Microsecond
                                               : TimeUnit::Nanosecond;
    if (likely == unit)
        return {};
    if (!namesFlags) {
        const std::array advice{
            CaptureText::tr("the frame rate is unlikely; the numbers look like seconds"),
            CaptureText::tr("the frame rate is unlikely; the numbers look like milliseconds"),
            CaptureText::tr("the frame rate is unlikely; the numbers look like microseconds"),
            CaptureText::tr("the frame rate is unlikely; the numbers look like nanoseconds")};
        return {advice[static_cast<std::size_t>(likely)], likely};
    }
    return {CaptureText::tr("read in %1, these frames come at %2 fps; if they are in %3, add --unit %3")
                .arg(timeUnitSymbol(unit),
                     QString::fromStdString(formatRounded(1000 / medianMs, medianMs < 1 ? 0 : 6)),
                     timeUnitSymbol(likely)),
            likely};
}

bool hasPairedPresents(const std::vector<Nanoseconds>& deltas)
{
    std::size_t pairs = 0;
    for (std::size_t index = 3; index < deltas.size(); ++index) {
        const Nanoseconds brief = std::max(deltas[index], deltas[index - 2]);
        pairs += brief * 20 < std::min(deltas[index - 1], deltas[index - 3]) ? 1 : 0;
    }
    return pairs >= 10 && pairs * 50 > deltas.size();
}

} // namespace loopscope
