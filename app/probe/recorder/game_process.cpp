#include "app/probe/recorder/game_process.h"

#include "app/probe/present_ring.h"
#include "app/probe/recorder/system.h"

#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <sys/prctl.h>
#include <sys/wait.h>

namespace loopscope::probe {
namespace {

struct Process {
    int id = 0;
    int parent = 0;
    int session = 0;
};

std::vector<Process> descendants()
{
    std::vector<Process> all;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        Process process;
        std::string line;
        std::ifstream file(entry.path() / "stat");
        if (std::isdigit(entry.path().filename().string().front()) == 0 || !(file >> process.id) ||
            !std::getline(file, line, '\0'))
            continue;
        // The name comes first, in brackets, and can hold anything.
        std::istringstream fields(line.substr(line.rfind(')') + 1));
        std::string unused;
        if (fields >> unused >> process.parent >> unused >> process.session)
            all.push_back(process);
    }
    std::vector<Process> found{{getpid()}};
    for (std::size_t next = 0; next < found.size() && next < all.size(); ++next) {
        std::ranges::copy_if(all, std::back_inserter(found),
                             [parent = found[next].id](const Process& one) { return one.parent == parent; });
    }
    found.erase(found.begin());
    return found;
}

void signalAll(int number)
{
    for (const Process& process : descendants()) {
        kill(process.id, number);
        kill(process.id, SIGCONT); // a stopped process hears nothing else
    }
}

/// LD_PRELOAD cannot hold a space or a colon, so a folder that has one is named by a descriptor of ours.
std::string folderOfLibrary()
{
    std::string folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    if (folder.find_first_of(" :") == std::string::npos)
        return folder;
    const int opened = orFail(open(folder.c_str(), O_RDONLY | O_CLOEXEC), folder + ": cannot open it");
    return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(opened);
}

void prepareEnvironment(const std::string& ringPath)
{
    const auto prepend = [](const char* name, const std::string& value, const char* usual = nullptr) {
        const char* before = std::getenv(name);
        before = before != nullptr && *before != '\0' ? before : usual;
        setenv(name, (before != nullptr ? value + ':' + before : value).c_str(), 1);
    };
    const std::string folder = folderOfLibrary();
    const std::string library = folder + "/libloopscope-probe.so";
    orFail(access(library.c_str(), R_OK), library + ": this part of Loopscope is missing");
    setenv(ringVariable, ringPath.c_str(), 1);
    prepend("LD_PRELOAD", library);
    prepend("XDG_DATA_DIRS", folder, "/usr/local/share:/usr/share"); // where Vulkan looks for layers
    prepend("ASAN_OPTIONS", "verify_asan_link_order=0"); // or a sanitized build refuses any preloaded library
    setenv("PYTHONUNBUFFERED", "1", 0);                  // so that its lines come when they are printed
}

} // namespace

GameProcess::GameProcess(char* const* command, const std::string& ringPath, int output, int errors)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1UL);
    prepareEnvironment(ringPath);
    std::array<int, 2> failure{};
    orFail(pipe2(failure.data(), O_CLOEXEC), "cannot make a pipe");
    // Not posix_spawn, which will not run a launcher script that lacks its #! line, as a shell does.
    m_id = orFail(fork(), "cannot start a process");
    if (m_id == 0) {
        dup2(output, STDOUT_FILENO);
        dup2(errors, STDERR_FILENO);
        for (const int number : {SIGPIPE, SIGXFSZ})
            std::signal(number, SIG_DFL);
        unblockSignals();
        execvp(command[0], command);
        const auto cause = static_cast<char>(errno);
        writeAll(failure[1], {&cause, 1});
        _exit(127);
    }
    close(failure[1]);
    unsigned char cause = 0;
    const bool hasFailed = read(failure[0], &cause, 1) == 1;
    close(failure[0]);
    if (hasFailed)
        throw InputError(std::string(command[0]) + ": cannot start it: " + std::strerror(cause));
}

void GameProcess::endAt(Nanoseconds when)
{
    m_endAt = std::min(when, m_endAt.value_or(when));
}

void GameProcess::update(Nanoseconds now)
{
    int status = 0;
    int ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
        if (ended == m_id)
            m_status = status;
    }
    m_isAnyLeft = ended == 0;
    if (!m_isAnyLeft || !m_endAt || now < *m_endAt)
        return;
    if (!m_wasAsked) {
        m_wasAsked = true;
        m_endAt = now;
        signalAll(SIGTERM);
    } else if (now - *m_endAt >= std::chrono::seconds(2)) {
        m_wasKilled = true;
        signalAll(SIGKILL);
    }
}

bool GameProcess::areOnlyDaemonsLeft()
{
    return std::ranges::count(descendants(), getsid(0), &Process::session) == 0;
}

} // namespace loopscope::probe
