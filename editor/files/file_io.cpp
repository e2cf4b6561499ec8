#include "editor/files/file_io.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

#include <cstdio>

namespace loopscope {
namespace {

struct FileIo {
    Q_DECLARE_TR_FUNCTIONS(FileIo)
};

/// When a disk fills in the middle of a write, Qt reports a short count and no error. Trying the rest brings
/// the error out.
class WholeWriteFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

protected:
    qint64 writeData(const char* data, qint64 size) override
    {
        for (qint64 done = 0; done < size;) {
            const qint64 written = QSaveFile::writeData(data + done, size - done);
            if (written <= 0)
                return -1;
            done += written;
        }
        return size;
    }
};

} // namespace

std::string nameInMessages(const QString& path)
{
    return path == "-" ? "standard input" : path.toStdString();
}

InputError fileError(const QString& path, const QString& cause)
{
    return {{nameInMessages(path)}, cause.toStdString()};
}

void openForReading(QFile& file, const QString& path)
{
    if (path != "-" && QFileInfo(path).isDir())
        throw fileError(path, FileIo::tr("this is a folder; name a file in it"));
    if (path != "-")
        file.setFileName(path);
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        throw fileError(path, FileIo::tr("cannot read it: %1").arg(file.errorString()));
}

QByteArray readFile(const QString& path, qint64 byteLimit)
{
    QFile file;
    openForReading(file, path);
    const auto refuseOverLimit = [&](qint64 size) {
        if (size > byteLimit)
            throw fileError(path, FileIo::tr("the file is over the limit of %1 MiB").arg(byteLimit >> 20));
    };
    refuseOverLimit(file.size());
    QByteArray bytes = file.read(file.size());
    // A pipe has no size, and may have no end.
    for (QByteArray more; !(more = file.read(1 << 18)).isEmpty();) {
        refuseOverLimit(bytes.size() + more.size());
        bytes += more;
    }
    if (file.error() != QFile::NoError)
        throw fileError(path, FileIo::tr("cannot read it: %1").arg(file.errorString()));
    return bytes;
}

QByteArray toPlainUtf8(const QByteArray& bytes)
{
    auto encoding = QStringConverter::encodingForData(bytes);
    if (!encoding && bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0))
        encoding = bytes[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    if (!encoding && bytes.isValidUtf8())
        return bytes;
    QStringDecoder decoder(encoding.value_or(QStringConverter::Latin1));
    return QString(decoder(bytes)).toUtf8();
}

void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write)
{
    WholeWriteFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        // Qt 6.4's commit() does not notice that its own last flush failed.
        if (file.flush() && file.commit())
            return;
    }
    throw fileError(path, FileIo::tr("cannot write it: %1").arg(file.errorString()));
}

void writeAtomically(const QString& path, const QByteArray& bytes)
{
    writeAtomically(path, [&](QIODevice& device) { device.write(bytes); });
}

} // namespace loopscope
