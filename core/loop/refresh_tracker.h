#pragma once

#include "core/loop/refresh_fit.h"

#include <loopscope/time.h>

#include <array>

namespace loopscope {

/// Finds out from frame deltas alone whether a display with a steady refresh is behind them, and follows its
/// period and phase with a Kalman filter for as long as that explains the timestamps best.
class RefreshTracker {
public:
    /// In seconds.
    struct Reading {
        bool locked = false;
        double interval = 0; ///< whole refreshes when locked, else the raw delta
        double offset = 0;   ///< the refresh's estimated time, less the timestamp
        double noise = 0;    ///< the timestamps' standard deviation
    };

    Reading read(Nanoseconds delta);

private:
    void remember(Nanoseconds delta);
    void search();
    Reading follow(double delta);
    void correct(double refreshes, double surprise);
    void startNewPhase();
    void unlock();

    std::array<std::uint32_t, 96> m_deltas{}; ///< the latest first
    std::size_t m_remembered = 0;
    std::optional<RefreshFit> m_fit;
    double m_doubt = 0; ///< the evidence that a lock needs; false locks and variable frames raise it
    int m_framesLocked = 0;
    double m_outliers = 0;   ///< a fading count
    double m_lineError = 0;  ///< the recent mean square error of predicting from the line
    double m_deltaError = 0; ///< and of predicting from the last timestamp
};

} // namespace loopscope
