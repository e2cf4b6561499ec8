#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace loopscope::probe {

/// Writes on a thread of its own, since the file may be a pipe whose reader has stalled.
class LogFile {
public:
    /// "-" is standard output. Throws InputError.
    static int opened(const std::string& path);

    explicit LogFile(int descriptor);
    ~LogFile();

    /// False if too much is waiting already, and the text was left out.
    bool write(const std::string& text);
    /// Whether all has been written, or never will be.
    bool isIdle();
    /// The errno of the write that failed, or 0.
    int failure();

private:
    void writeUntilClosed();

    int m_file;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::string m_waiting;
    bool m_isWriting = false;
    bool m_isClosing = false;
    int m_failure = 0;
    std::thread m_thread;
};

} // namespace loopscope::probe
