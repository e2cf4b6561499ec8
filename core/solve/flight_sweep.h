#pragma once

#include "core/solve/lattice.h"
#include "core/solve/reach.h"

#include <deque>
#include <map>

namespace loopscope {

/// Finds everywhere that the player can get, a flight at a time.
///
/// Between two blocked vertical moves the keys have no say in the player's height. So a flight is one range
/// of heights, advanced by the game's own arithmetic, and the set of stops at which the player may be. Adding
/// doubles keeps their order, so the range's ends enclose every height between them. Each blocked move starts
/// new flights, and the sweep ends when none is new.
class FlightSweep {
public:
    /// The top of a slice of heights, and a vertical speed.
    using TakeOff = std::pair<double, double>;
    using Flights = std::map<TakeOff, Stops>;

    FlightSweep(const Level& level, double dt, Lattice& lattice, const ReachOptions& options);

    void addStart();
    void add(const Flights& flights);
    /// Keeps, for contactsWith(), the states in which each coin is touched.
    void recordContacts() { m_contacts.resize(m_level.coins().size()); }
    /// Ends the sweep as soon as no coin is missed.
    void stopAtLastCoin() { m_stopsAtLastCoin = true; }

    /// False if it gave up, and then its results bound nothing.
    bool run(Ration& ration);

    bool touches(std::size_t coin) const { return m_touchedCoins[coin]; }
    const Flights& contactsWith(std::size_t coin) const { return m_contacts[coin]; }
    Reach reach() const;
    std::size_t bytesUsed() const { return m_bytes; }

private:
    struct Heights {
        double top = 0;
        double bottom = 0; ///< included
    };
    struct Origin {
        Stops known;
        Stops waiting; ///< the part of `known` that has not been flown from
    };
    using Origins = std::map<TakeOff, Origin>;

    template <typename Action>
    void forEachSlice(Heights heights, Action action) const;
    void takeOff(Heights heights, double speed, const Stops& stops);
    bool fly(TakeOff from, Ration& ration);
    void moveBetween(int from, int to, Heights heights, double speed);
    void visit(int band, Heights heights, double speed, const Stops& stops);
    void touchCoins(int row, Heights heights, double speed, const Stops& stops);
    void grow(Stops& set, const Stops& more);

    const Level& m_level;
    double m_dt;
    Lattice& m_lattice;
    ReachOptions m_options;
    bool m_stopsAtLastCoin = false;

    Origins m_origins;
    std::deque<Origins::iterator> m_queue;
    std::vector<Stops> m_visited;                         ///< by band
    std::vector<Stops> m_climbed;                         ///< by the row that the feet rose into
    std::vector<std::vector<std::size_t>> m_watchedCoins; ///< by row
    std::vector<bool> m_touchedCoins;
    std::size_t m_missedCount;
    std::vector<Flights> m_contacts;
    std::size_t m_bytes = 0;
    std::int64_t m_work = 0;

    // Working memory, kept so that a step allocates nothing.
    Stops m_flying, m_next, m_steered, m_part, m_fresh, m_scratch;
};

} // namespace loopscope
