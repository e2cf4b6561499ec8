#include "app/probe/recorder/log_file.h"

#include "app/probe/recorder/system.h"

#include <fcntl.h>
#include <utility>

namespace loopscope::probe {

int LogFile::opened(const std::string& path)
{
    const int descriptor = path == "-" ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                       : open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return orFail(descriptor, path + ": cannot write it");
}

LogFile::LogFile(int descriptor) : m_file(descriptor), m_thread(&LogFile::writeUntilClosed, this) {}

LogFile::~LogFile()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isClosing = true;
    }
    m_changed.notify_one();
    m_thread.join();
    close(m_file);
}

bool LogFile::write(const std::string& text)
{
    constexpr std::size_t mostWaiting = 64 << 20;
    const std::scoped_lock lock(m_mutex);
    if (m_waiting.size() > mostWaiting)
        return false;
    if (m_failure == 0 && !text.empty()) {
        m_waiting += text;
        m_changed.notify_one();
    }
    return true;
}

bool LogFile::isIdle()
{
    const std::scoped_lock lock(m_mutex);
    return m_waiting.empty() && !m_isWriting;
}

int LogFile::failure()
{
    const std::scoped_lock lock(m_mutex);
    return m_failure;
}

void LogFile::writeUntilClosed()
{
    std::unique_lock lock(m_mutex);
    while (m_failure == 0) {
        m_changed.wait(lock, [this] { return m_isClosing || !m_waiting.empty(); });
        if (m_waiting.empty())
            return;
        const std::string text = std::exchange(m_waiting, {});
        m_isWriting = true;
        lock.unlock();
        const int failure = writeAll(m_file, text) ? 0 : errno;
        lock.lock();
        m_isWriting = false;
        m_failure = failure;
    }
    m_waiting.clear();
}

} // namespace loopscope::probe
