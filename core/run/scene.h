#pragma once

#include "core/game/moving_box.h"
#include "core/game/state.h"
#include "core/run/key_script.h"
#include "core/time/units.h"

#include <loopscope/stepper.h>

#include <limits>
#include <optional>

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

/// What a lane's steps move: a game of the level, or the box.
class Scene {
public:
    /// What a frame's steps run on.
    struct Input {
        const Level* level = nullptr;
        const KeyScript* script = nullptr;
        Keys keys;
        bool waitsAtEnd = false;                         ///< stop at a win or a loss
        bool isDrawn = true;                             ///< false spares what only a picture needs
        int mostSteps = std::numeric_limits<int>::max(); ///< fewer stop the scene part-way through the frame
    };

    explicit Scene(std::optional<double> boxSpeed, bool roundsToPixels = false);

    /// With `keepsPicture`, steps may follow the frame's draw, or it may have none.
    void beginFrame(bool keepsPicture);
    /// `isLast` before a draw, so that the picture is drawn from the state before it.
    void step(double length, const Input& input, bool isLast);
    /// The picture is `behind` seconds older than the state.
    void draw(double blend, double behind, const Input& input);
    void endFrame(const Input& input);
    void restart(const State& state);
    /// Plays the first steps of `input`'s script at once, before any frame.
    void skip(std::int64_t steps, double length, const Input& input);
    void carryOver(const Level& before, const Level& after);

    const State& state() const { return m_state; }
    /// The picture is `blend()` of the way from one of these to the other.
    const State& drawnFrom() const { return m_picture ? m_picture->first : m_previous; }
    const State& drawnTo() const { return m_picture ? m_picture->second : m_state; }
    double blend() const { return m_blend; }
    Box drawnPlayer() const;
    /// The least y that the player has had after a frame since the scene last started.
    double peak() const { return m_peak; }
    /// Game time since the scene last started, in seconds.
    double time() const { return m_clock.seconds(); }
    const std::optional<MovingBox>& box() const { return m_box; }

    std::size_t heapBytes() const;

private:
    Keys scriptedKeys(const KeyScript& script);

    StepClock m_clock;
    std::size_t m_scriptLinesSeen = 0;
    State m_state;
    State m_previous;
    std::optional<std::pair<State, State>> m_picture; ///< unless that is of the latest two
    double m_drawnTime = 0;
    double m_blend = 1;
    double m_peak = 0;
    std::optional<MovingBox> m_box;
};

} // namespace loopscope
