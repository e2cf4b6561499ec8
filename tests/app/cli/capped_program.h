#pragma once

#include "tests/support/program.h"

#include <QProcess>

#ifdef Q_OS_LINUX
#include <csignal>
#include <sys/resource.h>
#endif

namespace loopscope::test {

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define LOOPSCOPE_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LOOPSCOPE_SANITIZED
#endif

/// The real executable, with little memory and, since a busy machine stretches wall time, little CPU time.
/// The caps hold on Linux only.
class CappedProgram : public QProcess {
public:
    /// `fileBytes`, if given, stands in for the room that is left on the disk.
    explicit CappedProgram(const QString& folder, [[maybe_unused]] qint64 fileBytes = 0,
                           [[maybe_unused]] qint64 memoryBytes = 1 << 30)
    {
        setProgram(programPath());
        setWorkingDirectory(folder);
#ifdef Q_OS_LINUX
        setChildProcessModifier([=] {
            const auto cap = [](auto resource, rlim_t most) {
                const rlimit limit{most, most};
                setrlimit(resource, &limit);
            };
#ifdef LOOPSCOPE_SANITIZED
            cap(RLIMIT_CPU, 120); // a sanitizer is slow, and reserves terabytes
#else
            cap(RLIMIT_CPU, 10);
            cap(RLIMIT_DATA, memoryBytes);
#endif
            if (fileBytes > 0)
                cap(RLIMIT_FSIZE, fileBytes);
            std::signal(SIGINT, SIG_DFL); // a background job inherits it ignored
        });
#endif
    }

    void begin(const QString& words)
    {
        setArguments(splitCommand(words));
        start();
        waitForStarted();
    }

    ProgramResult result()
    {
        closeWriteChannel();
        waitForFinished(300'000);
        const bool ended = state() == NotRunning && exitStatus() == NormalExit;
        return {ended ? exitCode() : -1, readAllStandardOutput(), QString::fromUtf8(readAllStandardError())};
    }

    ProgramResult run(const QString& words)
    {
        begin(words);
        return result();
    }
};

} // namespace loopscope::test
