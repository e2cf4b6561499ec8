#pragma once

#include "core/qt/system_calls.h"

#include <QStringList>

// All that differs between operating systems.
namespace loopscope::platform {

/// The arguments after the program's name. Call it before there is an application object.
QStringList commandWords(int argc, char** argv);

bool errorsGoToTerminal();

/// False where opening a window is sure to fail.
bool hasDisplay();

/// Makes a closed pipe or a file size limit a failed write, which is reported, not a silent death.
void reportFailedWrites();

/// Makes Ctrl+C, a request to terminate or a hang-up wait until no half-written file is left. The program
/// then ends by that signal, as a shell expects. A second Ctrl+C does not wait.
void endCleanlyOnInterruption();

/// Names the one scratch file that an interruption is to remove. The text must last until null is given.
void removeOnInterruption(const char* path);

/// Names the one process that is to be interrupted when we are; 0 for none.
void passOnInterruptionTo(std::int64_t process);

/// The memory that this process is using; 0 where that is not known.
std::int64_t residentBytes();

/// The path of one of the programs that are installed with this one.
QString helperPath(const QString& name);

/// Hands freed memory back to the system. glibc keeps what one thread frees from every other thread.
void releaseFreedMemory();

/// Asks the system to wake this thread on time, at some cost in power.
void requestPreciseSleep();

#ifdef _WIN32
inline constexpr bool openFilesCannotBeRenamed = true;
#else
inline constexpr bool openFilesCannotBeRenamed = false;
#endif

/// False once `path` leads to another file than the open one, or to none.
bool isOpenAt(int descriptor, const char* path);

/// Has `command`, whose first word is a path, take the place of this program. Returns only if that fails,
/// with errno set.
void replaceProgram(const QList<QString>& command);

/// Opens a pipe for reading even if it has no writer yet. Returns its descriptor, or -1 with errno set.
int openPipe(const QString& path);

/// A pipe that this program and those that it starts can open by name. It works on Linux only.
class NamedPipe {
public:
    /// Throws InputError.
    NamedPipe();
    NamedPipe(const NamedPipe&) = delete;
    NamedPipe& operator=(const NamedPipe&) = delete;
    ~NamedPipe();

    QString path() const;
    /// Its readers see its end once this has been called and its writers have gone.
    void expectNoMoreWriters();

private:
    int m_readEnd = -1;
    int m_writeEnd = -1;
};

/// Gives a new file, which is open for writing, the owner, group, permissions and extended attributes of the
/// one at `path`. Returns whether it can now be renamed over that one with nothing lost, which is never so if
/// that one has hard links.
bool takeAttributesOf(const QString& path, int descriptor);

/// All the bits of a file's permissions. Empty where the system has none.
std::optional<unsigned> modeOf(int descriptor);
void setMode(const QString& path, unsigned mode);

/// Lets those who may use the file at `path` use a new one too, as far as the system allows.
void shareAccessOf(const QString& path, int descriptor);

/// Returns once the file would survive a loss of power; false if it would not.
bool syncToDisk(int descriptor);

} // namespace loopscope::platform
