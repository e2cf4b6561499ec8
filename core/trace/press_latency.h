#pragma once

#include <cmath>
#include <optional>
#include <vector>

namespace loopscope {

/// How long a key press takes to reach the screen, over presses at all times. All is in seconds.
class PressLatency {
public:
    /// A frame has read the keys, and so has seen every press from `since` until `now`.
    void read(double since, double now)
    {
        m_unused.span += now - since;
        m_unused.times += (now - since) * (since + now) / 2;
    }

    /// A step that ends at this game time has used all that were seen.
    void use(double stepEnd)
    {
        // Only a loop that hardly ever draws has so many waiting, and it then shows them all at once.
        constexpr std::size_t mostWaiting = 64;
        if (m_waiting.size() < mostWaiting)
            m_waiting.emplace_back();
        Presses& last = m_waiting.back();
        last = {last.span + m_unused.span, last.times + m_unused.times, stepEnd};
        m_unused = {};
    }

    /// A picture that shows all the steps that end by this game time has appeared at `now`.
    void show(double shown, double now)
    {
        double span = 0;
        double delays = 0;
        auto next = m_waiting.begin();
        for (; next != m_waiting.end() && next->stepEnd <= shown; ++next) {
            span += next->span;
            delays += next->span * now - next->times;
        }
        m_waiting.erase(m_waiting.begin(), next);
        m_span += span;
        m_delays += delays;
        m_latest = span > 0 ? delays / span : m_latest;
    }

    /// Presses that have not been shown yet are left out. Empty if none has.
    std::optional<double> mean() const
    {
        return m_span > 0 ? std::optional(m_delays / m_span) : std::nullopt;
    }
    /// The mean for the presses that were shown last; NaN before any.
    double latest() const { return m_latest; }

private:
    /// All the presses in a span of the clock.
    struct Presses {
        double span = 0;
        double times = 0; ///< the integral of their times over the span
        double stepEnd = 0;
    };

    Presses m_unused;
    std::vector<Presses> m_waiting; ///< used, and not yet shown
    double m_span = 0;
    double m_delays = 0;
    double m_latest = NAN;
};

} // namespace loopscope
