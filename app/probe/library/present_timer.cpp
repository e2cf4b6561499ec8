#include "app/probe/library/present_timer.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace loopscope::probe {
namespace {

PresentRing* ring = nullptr;

struct PresentingThread {
    int process;
    int id;         ///< 0 until it has presented
    int statistics; ///< the descriptor of its schedstat file, or -1
    bool isInPresent;
};

thread_local PresentingThread thisThread{};

/// The file is never closed, since the game may have closed it first and reused its number. So only a few
/// threads get one.
int openSchedulerStatistics()
{
    constexpr int mostOpen = 16;
    constexpr int clearOfTheGames = 500; // so that the game's own files get their usual numbers
    static std::atomic<int> opened = 0;
    const int low = opened < mostOpen ? open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC) : -1;
    if (low < 0)
        return -1;
    ++opened;
    const int high = fcntl(low, F_DUPFD_CLOEXEC, clearOfTheGames);
    close(low);
    return high;
}

/// The second of the file's three numbers.
std::int64_t timeQueued(int statistics)
{
    std::array<char, 80> text{};
    if (statistics < 0 || pread(statistics, text.data(), text.size() - 1, 0) <= 0)
        return 0;
    std::int64_t queued = 0;
    if (const char* blank = std::strchr(text.data(), ' '))
        std::from_chars(blank + 1, text.data() + text.size(), queued);
    return queued;
}

std::int64_t nanosecondsOn(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

ThreadSample sampleThisThread()
{
    // Reading this can itself cost the thread its turn, so it comes before the time in the queue.
    const std::int64_t running = nanosecondsOn(CLOCK_THREAD_CPUTIME_ID);
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    const std::int64_t queued = timeQueued(thisThread.statistics);
    constexpr std::int64_t blockBytes = 512;
    return {
        nanosecondsOn(CLOCK_MONOTONIC), running, queued, usage.ru_nvcsw, usage.ru_minflt + usage.ru_majflt,
        usage.ru_inblock * blockBytes};
}

/// The first write to each page of the ring would otherwise count as a page fault of the game's.
void touchRing()
{
#ifdef MADV_POPULATE_WRITE
    madvise(ring, sizeof(PresentRing), MADV_POPULATE_WRITE);
#endif
}

PresentRing* mappedRing(const char* path)
{
    // The recorder may be gone, and another process have its number, so all is checked before any write.
    struct stat about{};
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size != sizeof(PresentRing))
        return nullptr;
    const int file = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return nullptr;
    void* memory = mmap(nullptr, sizeof(PresentRing), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    auto* mapped = static_cast<PresentRing*>(memory);
    return memory != MAP_FAILED && mapped->layout == PresentRing::currentLayout ? mapped : nullptr;
}

/// Runs in every process that the recorded command starts.
[[gnu::constructor]] void joinRecorder()
{
    const KeptErrno kept;
    const char* path = std::getenv(ringVariable);
    ring = path != nullptr ? mappedRing(path) : nullptr;
    if (ring == nullptr)
        return;
    ++ring->processes;
    pthread_atfork(nullptr, nullptr, [] { thisThread = {}; });
    // Into a pipe, lines would be held back for seconds, and be put beside the wrong frames.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

} // namespace

PresentTimer::PresentTimer(std::uint64_t surface) : m_isOutermost(ring != nullptr && !thisThread.isInPresent)
{
    if (!m_isOutermost)
        return;
    const KeptErrno kept;
    if (thisThread.id == 0) {
        thisThread = {getpid(), gettid(), openSchedulerStatistics(), false};
        touchRing();
    }
    thisThread.isInPresent = true;
    m_present = {thisThread.process, thisThread.id, surface, sampleThisThread(), {}};
}

PresentTimer::~PresentTimer()
{
    if (!m_isOutermost)
        return;
    const KeptErrno kept;
    m_present.after = sampleThisThread();
    ring->write(m_present);
    thisThread.isInPresent = false;
}

} // namespace loopscope::probe
