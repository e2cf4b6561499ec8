#pragma once

#include "core/frames/frames.h"
#include "core/time/units.h"
#include "core/trace/press_latency.h"
#include "core/trace/trace.h"

#include <cmath>
#include <optional>
#include <utility>

namespace loopscope {

/// A lane's totals. docs/loops.md defines them. The doubles are seconds.
class Smoothness {
public:
    /// Returns the frame's animation error, with its sign. The first frame that is added has none, and for
    /// one that was never shown it is NaN.
    double add(const FrameRecord& frame, const LaneDisplay& display)
    {
        const FrameSteps& stepping = frame.stepping;
        m_knowsDropped = m_knowsDropped || !frame.unlogged.dropped;
        if (frame.unlogged.steps) {
            m_isEmpty = true;
            m_keysRead = NAN;
            m_unlogged += toSeconds(stepping.raw);
            return std::nan("");
        }
        m_steps += stepping.steps;
        m_dropped += stepping.dropped;
        const double clock = toSeconds(frame.time);
        m_drift = frame.simulated + stepping.accumulator + m_dropped - (clock - m_unlogged);

        const double raw = toSeconds(stepping.raw);
        m_clock += raw;
        m_lost += stepping.steps == 0 ? raw : 0;
        m_doubled += stepping.steps > 1 ? raw : 0;

        const FrameOnDisplay seen = display.timesOf(frame.number, frame.time);
        if (!std::isnan(seen.keysRead)) {
            const double before = std::exchange(m_keysRead, seen.keysRead);
            m_latency.read(std::isnan(before) ? seen.keysRead - raw : std::min(before, seen.keysRead),
                           seen.keysRead);
        }
        if (stepping.steps > 0)
            m_latency.use(frame.firstStepEnd);
        if (std::isnan(seen.displayed))
            return std::nan("");
        m_latency.show(frame.shownWhole, seen.displayed);

        const double displayed = seen.displayed;
        const double shown = frame.shown + frame.roundedBy;
        const double interval = displayed - m_displayed;
        const bool isFirst = std::exchange(m_isEmpty, false);
        const double error = isFirst ? 0 : shown - m_shown - interval;
        m_displayed = displayed;
        m_shown = shown;
        if (!isFirst && stepping.raw <= display.longestFrame) {
            ++m_measured;
            m_error += std::abs(error);
            m_irregular += std::abs(error) > interval / 4 + 1e-12 ? 1 : 0;
        }
        return error;
    }

    std::int64_t steps() const { return m_steps; }
    double dropped() const { return m_dropped; }
    /// False for a log that says nothing from which that can be told.
    bool knowsDropped() const { return m_knowsDropped || m_steps == 0; }
    /// The time in frames for which a log has no steps, which no total counts.
    double unlogged() const { return m_unlogged; }
    double drift() const { return m_drift; }
    std::int64_t irregularFrames() const { return m_irregular; }

    const PressLatency& latency() const { return m_latency; }
    /// The shares of the clock in frames of no step, and of several. Empty before any time has passed.
    std::optional<double> lostPresses() const { return shareOfClock(m_lost); }
    std::optional<double> doubledPresses() const { return shareOfClock(m_doubled); }

    /// The mean; empty if no frame counts.
    std::optional<double> animationError() const
    {
        return m_measured > 0 ? std::optional(m_error / static_cast<double>(m_measured)) : std::nullopt;
    }

private:
    std::optional<double> shareOfClock(double time) const
    {
        return m_clock > 0 ? std::optional(time / m_clock) : std::nullopt;
    }

    PressLatency m_latency;
    double m_keysRead = NAN;
    double m_clock = 0;
    double m_lost = 0;
    double m_doubled = 0;
    std::int64_t m_steps = 0;
    std::int64_t m_measured = 0;
    std::int64_t m_irregular = 0;
    double m_dropped = 0;
    double m_drift = 0;
    double m_error = 0;
    double m_displayed = 0;
    double m_shown = 0;
    double m_unlogged = 0;
    bool m_isEmpty = true;
    bool m_knowsDropped = false;
};

} // namespace loopscope
