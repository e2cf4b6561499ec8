#pragma once

#include "core/time/units.h"

#include <algorithm>

namespace loopscope {

/// Simulated time. Equal steps are counted, not summed, so that the same step starts at the same time on
/// every display; unequal ones are summed with their rounding errors carried.
class StepClock {
public:
    void add(double length)
    {
        if (length != m_length) {
            const double counted = m_count * m_length + m_carry;
            const double sum = m_base + counted;
            m_carry = counted - (sum - m_base);
            m_base = sum;
            m_length = length;
            m_count = 0;
        }
        m_count += 1;
    }

    double seconds() const { return m_base + (m_count * m_length + m_carry); }
    Nanoseconds now() const { return fromSeconds(std::min(seconds(), 9e9)); }

    /// The length of the latest step.
    double lastStep() const { return m_length; }

private:
    double m_base = 0;
    double m_carry = 0;
    double m_length = 0;
    double m_count = 0;
};

} // namespace loopscope
