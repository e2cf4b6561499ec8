#include "core/frames/simulated_display.h"

#include "core/limits.h"
#include "core/random.h"
#include "core/time/units.h"

#include <algorithm>
#include <cmath>

namespace loopscope {

const std::vector<Option>& SimulatedDisplay::options()
{
    const double longest = toMs(limits::delta);
    static const std::vector<Option> list{
        Option::number("hz", 60, limits::lowestRate, limits::highestRate, "Hz",
                       Phrase::trLater("The refresh rate")),
        Option::number("vrr", 0, 0, limits::highestRate, "Hz",
                       Phrase::trLater("Variable refresh: frames vary between hz and this rate; 0 for vsync"))
            .captioned(Phrase::trLater("variable down to")),
        Option::number("noise", 0, 0, 1000, "ms",
                       Phrase::trLater("The standard deviation of the error in each timestamp"))
            .captioned(Phrase::trLater("clock noise")),
        Option::number("clock", 0, 0, 1000, "ms", Phrase::trLater("The clock's resolution; 0 for exact"))
            .captioned(Phrase::trLater("clock tick")),
        Option::number("hitch", 100, 0, longest, "ms", Phrase::trLater("How long a hitch lasts"))
            .captioned(Phrase::trLater("hitches last")),
        Option::number("hitch-every", 0, 0, longest, "ms",
                       Phrase::trLater("The time from one hitch to the next; 0 for none"))
            .captioned(Phrase::trLater("and come every")),
        Option::number("hitch-chance", 0, 0, 100, "%",
                       Phrase::trLater("The chance that any one frame hitches"))
            .captioned(Phrase::trLater("or by chance")),
        Option::whole("display-seed", 1, 0, 1'000'000'000,
                      Phrase::trLater("Picks the noise, the variation and the random hitches"))
            .captioned(Phrase::trLater("seed")),
    };
    return list;
}

SimulatedDisplay::SimulatedDisplay(const Settings& settings)
    : m_hz(settings["hz"]),
      m_lowestHz(settings.isOn("vrr") ? std::max(settings["vrr"], limits::lowestRate) : 0),
      m_noiseMs(settings["noise"]),
      m_tick(fromMs(settings["clock"])),
      m_hitch(fromMs(settings["hitch"])),
      m_hitchChance(settings["hitch-chance"] / 100),
      m_random(static_cast<std::uint64_t>(settings.whole("display-seed")))
{
    // Hitches cannot come closer together than frames do.
    if (settings.isOn("hitch-every"))
        m_periodicHitch.every(0, fromMs(std::max({settings["hitch-every"], 1000 / m_hz, settings["hitch"]})));
}

bool SimulatedDisplay::hidesItsRefreshes() const
{
    const double worstErrorMs = 6 * m_noiseMs + toMs(m_tick);
    return worstErrorMs > (m_lowestHz > 0 ? 0 : 500 / m_hz);
}

bool SimulatedDisplay::hitchesNow()
{
    bool hitches = m_hitchChance > 0 && uniform(m_random) < m_hitchChance;
    if (!m_periodicHitch.isEmpty())
        m_periodicHitch.advance(m_presented - m_periodicHitch.now(), [&](Scheduler::Id) { hitches = true; });
    return hitches;
}

void SimulatedDisplay::present(Nanoseconds work)
{
    if (m_lowestHz > 0) {
        m_presented += std::max(work, fromSeconds(std::lerp(1 / m_hz, 1 / m_lowestHz, uniform(m_random))));
        return;
    }
    // Work that misses a refresh waits for the next.
    const double missed = work.count() > 0 ? std::ceil(toSeconds(work) * m_hz - 1e-6) - 1 : 0;
    m_refreshes += 1 + static_cast<std::int64_t>(std::max(missed, 0.0));
    m_presented = Nanoseconds(roundToWhole(static_cast<double>(m_refreshes) * 1e9 / m_hz));
}

Nanoseconds SimulatedDisplay::readClock()
{
    Nanoseconds reading = m_presented;
    if (m_noiseMs > 0) {
        // Twelve uniform numbers add up to nearly a normal one, with no library function to differ by
        // platform.
        double normal = -6;
        for (int count = 0; count < 12; ++count)
            normal += uniform(m_random);
        reading += fromMs(normal * m_noiseMs);
    }
    return m_tick.count() > 0 ? reading - reading % m_tick : reading;
}

Nanoseconds SimulatedDisplay::next(Nanoseconds work)
{
    present(std::min(hitchesNow() ? std::max(work, m_hitch) : work, limits::delta));
    const Nanoseconds delta = std::clamp(readClock() - m_timestamp, Nanoseconds(0), limits::delta);
    m_timestamp += delta;
    return delta;
}

} // namespace loopscope
