#pragma once

#include "core/solve/errand.h"
#include "core/solve/key_table.h"
#include "core/solve/work.h"

namespace loopscope {

/// One way through the air. Its steps count from the one after the take-off.
struct Flight {
    std::vector<Vec> places; ///< of the player, after each step
    std::vector<int> airJumps;
};

/// When a flight may jump again in the air.
struct AirPlan {
    std::vector<int> fixed; ///< the steps of its first air jumps
    bool allowsMore = false;
};

/// Looks, depth first and in the game's own steps, for keys that take a player who has left the ground
/// through an errand. It remembers dead ends from one search to the next.
class FlightSearch {
public:
    FlightSearch(const Level& level, double rate, const Errand& errand, AirPlan plan, WorkCounter& counter);

    /// Steers as near to `like` as it can, so a flight much like that one is found at once. It gives up after
    /// about `seconds` of the game have been tried.
    std::optional<Flight> find(const State& start, const Flight& like, double seconds);

private:
    enum class Outcome { Flying, Done, Failed };
    struct Choice {
        int heading = 0;
        bool jumps = false;
    };
    struct Frame {
        State state;
        std::uint64_t key = 0;
        std::size_t steps = 0;
        std::array<Choice, 6> choices;
        int choiceCount = 0;
        int tried = 0;
    };

    void listChoices(Frame& frame, const Flight& like) const;
    double aimOf(const State& state) const;
    Outcome hold(State& state, Choice choice);
    bool hasDoneErrand(const State& state) const;
    bool canStillReach(const Player& player, double left, double right, double lowestY) const;
    bool isHopeless(const State& state) const;
    std::uint64_t keyOf(const State& state) const;

    const Level& m_level;
    double m_rate;
    const Errand& m_errand;
    AirPlan m_plan;
    WorkCounter& m_counter;
    int m_hold;
    std::vector<Cell> m_finish;
    KeyTable m_closed;
    std::vector<Frame> m_stack;
    Flight m_flight;
};

} // namespace loopscope
