#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace loopscope {

/// The simplest scene: a box at a steady speed, in pixels. Judder that hides in a level is plain on it.
class MovingBox {
public:
    static constexpr double size = 32;
    static constexpr double track = 800;
    static constexpr double usualSpeed = 120;
    static constexpr std::size_t strobeLength = 60;

    explicit MovingBox(double speed, bool roundsToPixels = false)
        : m_speed(speed), m_roundsToPixels(roundsToPixels)
    {
    }

    double positionAt(double seconds) const { return m_speed * seconds; }

    /// Where it was drawn in the last frames, the latest last, not wrapped.
    const std::vector<double>& drawn() const { return m_drawn; }

    void drawAt(double seconds)
    {
        if (m_drawn.size() == strobeLength)
            m_drawn.erase(m_drawn.begin());
        const double position = positionAt(std::max(seconds, 0.0));
        m_drawn.push_back(m_roundsToPixels ? std::round(position) : position);
    }

    void restart() { m_drawn.clear(); }

private:
    double m_speed;
    bool m_roundsToPixels;
    std::vector<double> m_drawn;
};

} // namespace loopscope
