#pragma once

#include <loopscope/error.h>

#include <QByteArray>
#include <QString>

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

/// The file appears whole or not at all. If `write` throws, the old file is left as it was.
void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write);
void writeAtomically(const QString& path, const QByteArray& bytes);

struct FileContent {
    QString path;
    QByteArray bytes;
};

/// Files that belong together: none takes its place until all are written in full. The first is put in place
/// last, so it never refers to one that is not there.
void writeTogether(const std::vector<FileContent>& files);

inline std::string_view viewOf(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

inline QByteArray bytesOf(std::string_view text)
{
    return {text.data(), static_cast<qsizetype>(text.size())};
}

} // namespace loopscope
