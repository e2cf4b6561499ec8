#include "core/qt/platform.h"

#include "core/qt/file_io.h"

#include <loopscope/error.h>

#include <QCoreApplication>
#include <QDir>
#include <QFile>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <map>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef Q_OS_LINUX
#include <linux/limits.h>
#include <sys/prctl.h>
#include <sys/xattr.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace loopscope::platform {
namespace {

std::atomic<const char*> scratchFile = nullptr;
std::atomic<std::int64_t> dependentProcess = 0;

#ifdef Q_OS_UNIX
std::atomic<int> interruptingSignal = 0;

void endByInterruptingSignal()
{
    if (const char* path = scratchFile)
        unlink(path);
    std::raise(interruptingSignal);
}

void onInterruption(int number)
{
    interruptingSignal = number;
    if (const std::int64_t process = dependentProcess; process > 0)
        kill(static_cast<pid_t>(process), number);
    std::signal(number, SIG_DFL);
    abandonWritesThen(endByInterruptingSignal);
}
#endif

} // namespace

QStringList commandWords(int argc, char** argv)
{
#ifdef Q_OS_WIN
    // There argv has lost whatever the code page lacks. An application object asks the system again.
    const QCoreApplication brief(argc, argv);
    return QCoreApplication::arguments().mid(1);
#else
    QStringList words;
    for (int index = 1; index < argc; ++index)
        words << QString::fromLocal8Bit(argv[index]);
    return words;
#endif
}

bool errorsGoToTerminal()
{
#ifdef Q_OS_WIN
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

bool hasDisplay()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

void reportFailedWrites()
{
#ifdef Q_OS_UNIX
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void endCleanlyOnInterruption()
{
#ifdef Q_OS_UNIX
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, onInterruption) == SIG_IGN)
            std::signal(number, SIG_IGN); // as nohup, or a shell that started us in the background, asked
    }
#endif
}

void replaceProgram([[maybe_unused]] const QStringList& command)
{
    errno = ENOSYS;
#ifdef Q_OS_UNIX
    QByteArrayList words;
    for (const QString& word : command)
        words << QFile::encodeName(word);
    std::vector<char*> pointers;
    for (QByteArray& word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    execv(pointers.front(), pointers.data());
#endif
}

NamedPipe::NamedPipe()
{
    errno = ENOSYS;
    std::array ends{-1, -1};
#ifdef Q_OS_LINUX
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        ends = {-1, -1};
#endif
    if (ends[0] < 0)
        throw InputError(QCoreApplication::translate("Platform", "cannot make a pipe: %1")
                             .arg(qt_error_string(errno))
                             .toStdString());
    m_readEnd = ends[0];
    m_writeEnd = ends[1];
}

NamedPipe::~NamedPipe()
{
    expectNoMoreWriters();
#ifdef Q_OS_LINUX
    close(m_readEnd);
#endif
}

QString NamedPipe::path() const
{
    return QString("/proc/%1/fd/%2").arg(QCoreApplication::applicationPid()).arg(m_readEnd);
}

void NamedPipe::expectNoMoreWriters()
{
#ifdef Q_OS_LINUX
    if (m_writeEnd >= 0)
        close(std::exchange(m_writeEnd, -1));
#endif
}

void passOnInterruptionTo(std::int64_t process)
{
    dependentProcess = process;
}

void removeOnInterruption(const char* path)
{
    scratchFile = path;
}

std::int64_t residentBytes()
{
#ifdef Q_OS_LINUX
    if (QFile file("/proc/self/statm"); file.open(QIODevice::ReadOnly))
        return file.readAll().split(' ').value(1).toLongLong() * sysconf(_SC_PAGESIZE);
#endif
    return 0;
}

QString helperPath(const QString& name)
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../" LOOPSCOPE_HELPER_DIR "/" + name);
}

void releaseFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void requestPreciseSleep()
{
#ifdef Q_OS_LINUX
    prctl(PR_SET_TIMERSLACK, 1UL); // the default lets every sleep run 50 microseconds over
#endif
}

bool isOpenAt([[maybe_unused]] int descriptor, [[maybe_unused]] const char* path)
{
#ifdef Q_OS_WIN
    return true;
#else
    struct stat open{};
    struct stat named{};
    return fstat(descriptor, &open) == 0 && stat(path, &named) == 0 && open.st_dev == named.st_dev &&
           open.st_ino == named.st_ino;
#endif
}

int openPipe(const QString& path)
{
#ifdef Q_OS_WIN
    return _wopen(path.toStdWString().c_str(), _O_RDONLY | _O_BINARY);
#else
    return open(QFile::encodeName(path).constData(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
#endif
}

#ifdef Q_OS_UNIX
namespace {

#ifdef Q_OS_LINUX
/// Values by name. Access control lists and security labels are among them.
using ExtendedAttributes = std::map<QByteArray, QByteArray>;

/// Empty if one of them cannot be read.
template <typename File, typename List, typename Get>
std::optional<ExtendedAttributes> extendedAttributesOf(File file, List list, Get get)
{
    QByteArray names(XATTR_LIST_MAX, Qt::Uninitialized);
    names.truncate(std::max<ssize_t>(0, list(file, names.data(), names.size())));
    ExtendedAttributes attributes;
    for (const QByteArray& name : names.split('\0')) {
        if (name.isEmpty())
            continue;
        QByteArray value(XATTR_SIZE_MAX, Qt::Uninitialized);
        const ssize_t size = get(file, name.constData(), value.data(), value.size());
        if (size < 0)
            return std::nullopt;
        attributes[name] = value.left(size);
    }
    return attributes;
}

bool takeExtendedAttributesOf(const char* path, int descriptor)
{
    const auto wanted = extendedAttributesOf(path, listxattr, getxattr);
    auto present = extendedAttributesOf(descriptor, flistxattr, fgetxattr);
    if (!wanted || !present)
        return false;
    bool isWhole = true;
    for (const auto& [name, value] : *wanted) {
        const auto own = present->extract(name);
        if (!own || own.mapped() != value)
            isWhole =
                fsetxattr(descriptor, name.constData(), value.constData(), value.size(), 0) == 0 && isWhole;
    }
    // What is left came from the folder, such as its default access control list.
    for (const auto& entry : *present)
        isWhole = fremovexattr(descriptor, entry.first.constData()) == 0 && isWhole;
    return isWhole;
}
#else
bool takeExtendedAttributesOf(const char*, int)
{
    return true;
}
#endif

/// Only root can give a file away, but its owner can put it in any group of theirs.
bool takeOwnerOf(const struct stat& model, int descriptor)
{
    struct stat own{};
    if (fstat(descriptor, &own) == 0 && own.st_uid == model.st_uid && own.st_gid == model.st_gid)
        return true;
    const bool hasGroup = fchown(descriptor, static_cast<uid_t>(-1), model.st_gid) == 0;
    return fchown(descriptor, model.st_uid, static_cast<gid_t>(-1)) == 0 && hasGroup;
}

} // namespace

bool takeAttributesOf(const QString& path, int descriptor)
{
    const QByteArray name = QFile::encodeName(path);
    struct stat old{};
    if (stat(name.constData(), &old) != 0 || !S_ISREG(old.st_mode))
        return true;
    const bool hasOwner = takeOwnerOf(old, descriptor);
    const bool hasAttributes = takeExtendedAttributesOf(name.constData(), descriptor);
    // The mode is set last, because changing the owner or the attributes changes it. Some file systems have
    // one fixed mode and refuse the call, so it is the result that is checked.
    fchmod(descriptor, old.st_mode & 07777);
    struct stat own{};
    return fstat(descriptor, &own) == 0 && own.st_mode == old.st_mode && hasOwner && hasAttributes &&
           old.st_nlink == 1;
}

void shareAccessOf(const QString& path, int descriptor)
{
    struct stat model{};
    if (stat(QFile::encodeName(path).constData(), &model) != 0)
        return;
    takeOwnerOf(model, descriptor);
    fchmod(descriptor, (model.st_mode & 0666) | S_IRUSR | S_IWUSR);
}

std::optional<unsigned> modeOf(int descriptor)
{
    struct stat own{};
    return fstat(descriptor, &own) == 0 ? std::optional<unsigned>(own.st_mode & 07777) : std::nullopt;
}

void setMode(const QString& path, unsigned mode)
{
    chmod(QFile::encodeName(path).constData(), static_cast<mode_t>(mode));
}

bool syncToDisk(int descriptor)
{
    return fsync(descriptor) == 0;
}

#else

bool takeAttributesOf(const QString&, int)
{
    return true;
}

void shareAccessOf(const QString&, int) {}

std::optional<unsigned> modeOf(int)
{
    return std::nullopt;
}

void setMode(const QString&, unsigned) {}

bool syncToDisk(int descriptor)
{
    return _commit(descriptor) == 0;
}

#endif

} // namespace loopscope::platform
