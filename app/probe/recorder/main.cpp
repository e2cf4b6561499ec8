// The program behind `loopscope record`. It is apart from Loopscope itself, so that the game's output goes on
// flowing, and the game is still ended on time, whatever becomes of the window.
//
// Usage: loopscope-recorder OUTPUT SECONDS COMMAND [ARG...], where a SECONDS of 0 is no limit.
#include "app/probe/recorder/game_process.h"
#include "app/probe/recorder/log_file.h"
#include "app/probe/recorder/output_relay.h"
#include "app/probe/recorder/system.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <list>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <utility>

namespace loopscope::probe {
namespace {

using namespace std::chrono_literals;

constexpr int failedStatus = 2;

void say(const std::string& text)
{
    writeAll(STDERR_FILENO, "loopscope: " + text + '\n');
}

/// The requests to end, taken one at a time between two pieces of work.
class EndRequests {
public:
    /// Make it before any thread, since those inherit the blocking of the signals.
    EndRequests()
    {
        sigemptyset(&m_signals);
        for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
            struct sigaction now{};
            if (sigaction(number, nullptr, &now) == 0 && now.sa_handler != SIG_IGN) // as under nohup
                sigaddset(&m_signals, number);
        }
        sigprocmask(SIG_BLOCK, &m_signals, nullptr);
    }

    /// Waits a moment. Returns the signal that came, or 0.
    int wait() const
    {
        const timespec moment{0, Nanoseconds(25ms).count()};
        return std::max(sigtimedwait(&m_signals, nullptr, &moment), 0);
    }

private:
    sigset_t m_signals{};
};

class RingReader {
public:
    RingReader() : m_file(orFail(memfd_create("loopscope", MFD_CLOEXEC), "cannot share memory"))
    {
        orFail(ftruncate(m_file, sizeof(PresentRing)), "cannot share memory");
        void* memory = mmap(nullptr, sizeof(PresentRing), PROT_READ | PROT_WRITE, MAP_SHARED, m_file, 0);
        orFail(memory == MAP_FAILED ? -1 : 0, "cannot share memory");
        m_ring = static_cast<PresentRing*>(memory);
        m_ring->layout = PresentRing::currentLayout;
    }

    /// A path, since a launcher may close every descriptor that it inherits.
    std::string path() const { return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(m_file); }
    bool wasJoined() const { return m_ring->processes > 0; }
    std::uint64_t lost() const { return m_lost; }

    void readInto(PresentedFrames& frames)
    {
        const std::uint64_t written = m_ring->written;
        const std::uint64_t oldest = written - std::min(written, PresentRing::size);
        if (m_next < oldest)
            lose(oldest - m_next, frames);
        for (Present present{}; m_next < written;) {
            constexpr int patience = 20; // a process can be killed in the middle of its write
            if (m_ring->read(m_next, present)) {
                frames.add(present);
                ++m_next;
            } else if (written - m_next > PresentRing::size / 2 || ++m_waits > patience) {
                lose(1, frames);
            } else {
                return;
            }
            m_waits = 0;
        }
    }

private:
    void lose(std::uint64_t count, PresentedFrames& frames)
    {
        m_next += count;
        m_lost += count;
        frames.skipGap();
    }

    int m_file;
    PresentRing* m_ring = nullptr;
    std::uint64_t m_next = 0;
    std::uint64_t m_lost = 0;
    int m_waits = 0;
};

bool goToOnePlace(int one, int other)
{
    struct stat first{};
    struct stat second{};
    return fstat(one, &first) == 0 && fstat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

class Recording {
public:
    /// `file` is `output`, open for writing.
    Recording(std::string output, int file, std::list<OutputRelay>& relays, const EndRequests& requests)
        : m_output(std::move(output)), m_requests(requests), m_log(std::in_place, file), m_relays(relays)
    {
        m_merger.remark("");
    }

    /// Returns the exit status.
    int run(char* const* command, Nanoseconds limit)
    {
        try {
            GameProcess game(command, m_ring.path(), m_relays.front().gamesEnd(), m_relays.back().gamesEnd());
            if (limit > 0s)
                game.endAt(m_time.now() + limit);
            follow(game);
            explain(game);
        } catch (const InputError& error) {
            remark(error.what());
        }
        return finish();
    }

private:
    void follow(GameProcess& game)
    {
        for (OutputRelay& relay : m_relays)
            relay.start();
        for (Nanoseconds activeAt = m_time.now(); game.isAnyLeft();) {
            const int request = m_requests.wait();
            const Nanoseconds now = m_time.now();
            // Ctrl+C has reached the game too, which should have the chance to end by that.
            if (request != 0)
                game.endAt(request == SIGINT ? now + 500ms : now);
            m_wasInterrupted = m_wasInterrupted || request != 0;
            game.update(now);
            const std::int64_t before = m_merger.frames();
            collect();
            activeAt = m_merger.frames() > before || !game.status() ? now : activeAt;
            if (!game.wasAskedToEnd())
                m_lastSeenAt = now;
            if (!game.wasAskedToEnd() && isRestUnrelated(now - activeAt)) {
                break;
            }
        }
        for (OutputRelay& relay : m_relays)
            relay.stop();
        collect();
        m_frames.finish();
        collect();
        m_merger.finish();
    }

    /// The command has ended, and what it left running has made no frame for `quiet`. A game that a launcher
    /// has only just started may still be loading.
    bool isRestUnrelated(Nanoseconds quiet) const
    {
        if (quiet < 500ms || (m_frames.latest() && kill(m_frames.latest()->process, 0) == 0))
            return false;
        if (GameProcess::areOnlyDaemonsLeft())
            return m_merger.frames() > 0 || quiet >= 15s;
        return m_merger.frames() > 0 && quiet >= 15s;
    }

    void collect()
    {
        // The lines are taken first, so that every present that came before one of them is in the ring.
        std::vector<PrintedLine> lines;
        for (OutputRelay& relay : m_relays)
            std::ranges::move(relay.takeLines(), std::back_inserter(lines));
        std::ranges::stable_sort(lines, {}, &PrintedLine::time);
        m_ring.readInto(m_frames);
        const std::int64_t before = m_merger.frames();
        m_merger.add(m_frames.take(), std::move(lines));
        if (!m_log->write(m_merger.takeText()))
            m_unwritten += m_merger.frames() - before;
    }

    void remark(const std::string& text)
    {
        m_merger.remark(text);
        say(m_merger.frames() > 0 ? "warning: " + text : text);
    }

    /// Empty if it ended well, or as it was asked to.
    std::string howItEnded(const GameProcess& game) const
    {
        if (game.wasKilled())
            return "the program ignored the request to end, and was killed";
        const int status = game.status().value_or(0);
        if (game.wasAskedToEnd() || m_wasInterrupted || status == 0)
            return {};
        if (WIFEXITED(status))
            return "the program ended with status " + std::to_string(WEXITSTATUS(status));
        return "the program was ended by signal " + std::to_string(WTERMSIG(status)) + " (" +
               strsignal(WTERMSIG(status)) + ')';
    }

    std::string whyNoFrames(const GameProcess& game) const
    {
        if (!m_ring.wasJoined())
            return "Loopscope's library could not be loaded into the program, which may be statically "
                   "linked, "
                   "32-bit or setuid. Have it print its frames: see Help > Capture My Game";
        if (m_frames.latest())
            return "the program showed only one picture, and a frame is the time between two";
        if (!howItEnded(game).empty() && !game.wasKilled())
            return "see the program's own messages, and check that it runs by itself on this display";
        return "the program presented nothing through GLX, EGL, SDL or Vulkan. It may draw in another way, "
               "be statically linked or 32-bit, need longer to start, or hand the game to a sandbox or to a "
               "launcher that is already running, as Flatpak, Snap and Steam do. Record the game's own "
               "executable, or have it print its frames: see Help > Capture My Game";
    }

    void explain(const GameProcess& game)
    {
        if (const std::string ending = howItEnded(game); !ending.empty())
            remark(ending);
        if (!m_merger.lastPrinted().empty() && (m_merger.frames() == 0 || !howItEnded(game).empty()))
            m_merger.remark("the last that it printed was: " + m_merger.lastPrinted());
        if (m_merger.frames() == 0) {
            remark("no frames were recorded: " + whyNoFrames(game));
            return;
        }
        if (const auto& latest = m_frames.latest(); latest && (game.wasAskedToEnd() || m_wasInterrupted)) {
            if (const Nanoseconds silence = m_lastSeenAt - Nanoseconds(latest->after.clock); silence > 2s)
                remark("the program presented nothing in its last " + formatRounded(toSeconds(silence), 1) +
                       " s");
        }
        if (const auto lost = static_cast<std::int64_t>(m_ring.lost()) + m_unwritten; lost > 0)
            remark(std::to_string(lost) + " frames were lost, since they were not read in time");
        if (m_merger.hadLateLines())
            remark("the program's own frame lines came late, so some were left out; flush its output after "
                   "each");
        if (m_frames.leftOut() >= 10)
            remark("only one window at a time is recorded, and " + std::to_string(m_frames.leftOut()) +
                   " presents to others were left out");
    }

    int finish()
    {
        const std::string rest = m_merger.takeText();
        const Nanoseconds began = m_time.now();
        for (bool isQueued = false; !(isQueued = isQueued || m_log->write(rest)) || !m_log->isIdle();) {
            m_wasInterrupted = m_requests.wait() != 0 || m_wasInterrupted;
            if (m_wasInterrupted && m_time.now() - began > 3s && !m_log->isIdle())
                _exit(failedStatus); // its reader has stalled, and the user will wait no longer
        }
        const int failure = m_log->failure();
        m_log.reset();
        for (const OutputRelay& relay : m_relays)
            relay.leaveRelayBehind();
        if (failure != 0 && failure != EPIPE)
            say(m_output + ": cannot write it: " + std::strerror(failure));
        else if (struct stat file{}; m_merger.frames() > 0 && isatty(STDERR_FILENO) != 0 &&
                                     stat(m_output.c_str(), &file) == 0 && S_ISREG(file.st_mode))
            say("recorded " + std::to_string(m_merger.frames()) + " frames in " + m_output);
        return m_merger.frames() > 0 && failure == 0 ? 0 : failedStatus;
    }

    std::string m_output;
    const EndRequests& m_requests;
    std::optional<LogFile> m_log;
    SteadyTime m_time;
    RingReader m_ring;
    std::list<OutputRelay>& m_relays;
    PresentedFrames m_frames;
    LogMerger m_merger;
    std::int64_t m_unwritten = 0;
    Nanoseconds m_lastSeenAt{};
    bool m_wasInterrupted = false;
};

/// Waits for the process that records, and passes on requests to end. Should that one be killed, the game's
/// output is still relayed, so that the game goes on.
int standBy(int recorder, std::list<OutputRelay>& relays, const EndRequests& requests)
{
    for (OutputRelay& relay : relays)
        relay.closeGamesEnd();
    int status = 0;
    while (waitpid(recorder, &status, WNOHANG) == 0) {
        if (const int request = requests.wait(); request != 0)
            kill(recorder, request);
    }
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    for (const OutputRelay& relay : relays)
        relay.leaveRelayBehind();
    say("the recording was ended by signal " + std::to_string(WTERMSIG(status)));
    return failedStatus;
}

int record(const std::string& output, Nanoseconds limit, char* const* command)
{
    // Before signals are held back, since a pipe opens only once it has a reader.
    const int file = LogFile::opened(output);
    const EndRequests requests;
    // With one relay for both, the game's lines keep their order.
    std::list<OutputRelay> relays;
    relays.emplace_back(output == "-" ? -1 : STDOUT_FILENO);
    if (!goToOnePlace(STDOUT_FILENO, STDERR_FILENO))
        relays.emplace_back(STDERR_FILENO);
    // A new process has no children but the game, while this one may have inherited some that must not be
    // ended.
    std::signal(SIGCHLD, SIG_DFL);
    const int recorder = orFail(fork(), "cannot start a process");
    if (recorder == 0)
        return Recording(output, file, relays, requests).run(command, limit);
    close(file);
    return standBy(recorder, relays, requests);
}

} // namespace
} // namespace loopscope::probe

int main(int argc, char* argv[])
{
    using namespace loopscope;
    for (const int number : {SIGPIPE, SIGXFSZ})
        std::signal(number, SIG_IGN);
    try {
        const std::optional<double> seconds = argc > 3 ? parseNumber(argv[2]) : std::nullopt;
        if (!seconds)
            throw InputError("this is a part of loopscope record; see loopscope record --help");
        return probe::record(argv[1], fromSeconds(*seconds), argv + 3);
    } catch (const std::exception& failure) {
        probe::say(failure.what());
    }
    return probe::failedStatus;
}
