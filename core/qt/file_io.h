#pragma once

#include <loopscope/error.h>

#include <QByteArray>
#include <QStringList>

#include <functional>
#include <string_view>
#include <vector>

class QFile;
class QIODevice;

// Whole files in and out. Every failure is an InputError that names the file and the cause.
namespace loopscope {

/// The file's name in messages. "-" is standard input.
std::string nameInMessages(const QString& path);

InputError fileError(const QString& path, const QString& cause);

void openForReading(QFile& file, const QString& path);

/// Refuses a file of more than `byteLimit` before reading it.
QByteArray readFile(const QString& path, qint64 byteLimit);

/// Text as people save it (a BOM, UTF-16, Latin-1), as plain UTF-8.
QByteArray toPlainUtf8(const QByteArray& bytes);

/// The file appears whole or not at all. If `write` throws, the old file is left as it was. Where a rename
/// would cost the old file its owner, attributes or hard links, the finished bytes are copied into it
/// instead.
void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write);
void writeAtomically(const QString& path, const QByteArray& bytes);

struct FileContent {
    QString path;
    QByteArray bytes;
};

/// Whether the file is there, with just these bytes.
bool holdsAlready(const FileContent& content);

enum class WriteMethod {
    Safest,  ///< by a rename, unless that would cost a file its owner, group, attributes or hard links
    InPlace, ///< into each file that exists, for a folder that takes no new ones
};

/// Files that belong together: all are written, or none. The first is renamed into place last, so it never
/// refers to one that is not there, and new ones get its owner and permissions. Returns the backups of
/// those that were written in place.
QStringList writeTogether(const std::vector<FileContent>& files, WriteMethod method = WriteMethod::Safest);

/// What to tell the user of these backups; nothing, if there are none.
QStringList notesOnBackups(const QStringList& backups);

/// For a signal handler that is about to end the program. Each atomic write that is under way gives up
/// and removes its temporary file; then `end` is called. With none under way it is called at once.
void abandonWritesThen(void (*end)()) noexcept;

inline std::string_view viewOf(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

inline QByteArray bytesOf(std::string_view text)
{
    return {text.data(), static_cast<qsizetype>(text.size())};
}

} // namespace loopscope
