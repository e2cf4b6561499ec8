#pragma once

#include <loopscope/time.h>

#include <optional>
#include <string>
#include <vector>

namespace loopscope::probe {

/// The recorded command, and every process that it starts, even one that outlives its launcher.
class GameProcess {
public:
    /// Starts it with our library loaded, which finds the ring at `ringPath`. Throws InputError.
    GameProcess(char* const* command, const std::string& ringPath, int output, int errors);

    /// Asks them all to end at `when`. Those that are left two seconds later are killed.
    void endAt(Nanoseconds when);
    /// Call often: it notes who has ended, and sends the signals that are due.
    void update(Nanoseconds now);

    bool isAnyLeft() const { return m_isAnyLeft; }
    /// Whether all that are left have detached themselves, as a sound server or a session bus does.
    static bool areOnlyDaemonsLeft();
    /// The command's own, as waitpid() gives it. Empty while that runs.
    const std::optional<int>& status() const { return m_status; }
    bool wasAskedToEnd() const { return m_wasAsked; }
    bool wasKilled() const { return m_wasKilled; }

private:
    int m_id = 0;
    bool m_isAnyLeft = true;
    std::optional<int> m_status;
    std::optional<Nanoseconds> m_endAt;
    bool m_wasAsked = false;
    bool m_wasKilled = false;
};

} // namespace loopscope::probe
