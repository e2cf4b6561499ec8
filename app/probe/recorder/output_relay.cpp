#include "app/probe/recorder/output_relay.h"

#include "app/probe/recorder/system.h"

#include <array>
#include <fcntl.h>
#include <pty.h>
#include <utility>

namespace loopscope::probe {
namespace {

using RelayBuffer = std::array<char, 1 << 16>;

/// Our end and the game's of a terminal like `model`. It changes no bytes, since the real one will.
bool openTerminalLike(int model, std::array<int, 2>& ends)
{
    termios settings{};
    winsize size{};
    if (tcgetattr(model, &settings) != 0 || ioctl(model, TIOCGWINSZ, &size) != 0)
        return false;
    settings.c_oflag &= ~static_cast<tcflag_t>(OPOST);
    if (openpty(ends.data(), &ends[1], nullptr, &settings, &size) != 0)
        return false;
    for (const int end : ends)
        fcntl(end, F_SETFD, FD_CLOEXEC);
    return true;
}

} // namespace

OutputRelay::OutputRelay(int destination) : m_destination(destination)
{
    std::array<int, 2> ends{};
    if (!openTerminalLike(destination, ends)) {
        orFail(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
        fcntl(ends[0], F_SETPIPE_SZ, 1 << 20); // room for a burst while our thread waits for a processor
    }
    m_ourEnd = ends[0];
    m_gamesEnd = ends[1];
}

OutputRelay::~OutputRelay()
{
    stop();
    close(m_ourEnd);
}

void OutputRelay::closeGamesEnd()
{
    close(std::exchange(m_gamesEnd, -1));
}

void OutputRelay::start()
{
    closeGamesEnd();
    m_thread = std::thread([this] {
        while (!m_isStopping && !m_hasEnded)
            relayWhatIsThere(50);
        constexpr int enoughToEmptyThePipe = 300;
        for (int reads = 0; reads < enoughToEmptyThePipe && relayWhatIsThere(0); ++reads) {
        }
        keepLinesOf("\n");
    });
}

void OutputRelay::stop()
{
    m_isStopping = true;
    if (m_thread.joinable())
        m_thread.join();
}

bool OutputRelay::relayWhatIsThere(int waitMs)
{
    if (pollfd ready{m_ourEnd, POLLIN, 0}; m_hasEnded || poll(&ready, 1, waitMs) <= 0)
        return false;
    RelayBuffer buffer;
    const ssize_t count = read(m_ourEnd, buffer.data(), buffer.size());
    m_hasEnded = count <= 0;
    if (m_hasEnded)
        return false;
    const std::string_view bytes(buffer.data(), static_cast<std::size_t>(count));
    keepLinesOf(bytes);
    writeAll(m_destination, bytes); // if nobody reads it any more, the game need not know
    return true;
}

void OutputRelay::keepLinesOf(std::string_view bytes)
{
    constexpr std::size_t longestLine = 1 << 16;
    constexpr std::size_t mostWaiting = 200'000;
    const Nanoseconds now = SteadyTime().now();
    const std::scoped_lock lock(m_mutex);
    for (;;) {
        const std::size_t end = bytes.find_first_of("\r\n");
        m_partial += bytes.substr(0, std::min(end, longestLine - m_partial.size()));
        if (end == std::string_view::npos)
            return;
        if (!m_partial.empty() && m_lines.size() < mostWaiting)
            m_lines.push_back({now, m_partial});
        m_partial.clear();
        bytes.remove_prefix(end + 1);
    }
}

std::vector<PrintedLine> OutputRelay::takeLines()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_lines, {});
}

void OutputRelay::leaveRelayBehind() const
{
    if (m_hasEnded || fork() != 0)
        return;
    unblockSignals();
    RelayBuffer buffer;
    for (ssize_t count = 0; (count = read(m_ourEnd, buffer.data(), buffer.size())) > 0;)
        writeAll(m_destination, {buffer.data(), static_cast<std::size_t>(count)});
    _exit(0);
}

} // namespace loopscope::probe
