#pragma once

#include "app/probe/recorder/log_merger.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace loopscope::probe {

/// Passes what the game prints on to where it would have gone, byte for byte, and keeps a copy of each line.
/// If that place is a terminal, the game writes to a terminal too.
class OutputRelay {
public:
    /// A `destination` of -1 passes nothing on. Throws InputError.
    explicit OutputRelay(int destination);
    ~OutputRelay();

    /// For the game to write to.
    int gamesEnd() const { return m_gamesEnd; }
    void closeGamesEnd();
    /// Call once the game has its copy of that.
    void start();
    /// Passes on what has been printed so far, and stops.
    void stop();
    /// After stop(): if a process that the game left behind can still print, another process goes on relaying
    /// for it. No other thread may be running.
    void leaveRelayBehind() const;

    std::vector<PrintedLine> takeLines();

private:
    /// False if nothing came.
    bool relayWhatIsThere(int waitMs);
    void keepLinesOf(std::string_view bytes);

    int m_destination;
    int m_ourEnd = -1;
    int m_gamesEnd = -1;
    bool m_hasEnded = false;
    std::string m_partial;
    std::atomic<bool> m_isStopping = false;
    std::mutex m_mutex;
    std::vector<PrintedLine> m_lines;
    std::thread m_thread;
};

} // namespace loopscope::probe
