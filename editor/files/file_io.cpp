#include "editor/files/file_io.h"

#include "editor/files/interrupted_writes.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

#include <atomic>
#include <cstdio>
#include <optional>

namespace loopscope {
namespace {

struct FileIo {
    Q_DECLARE_TR_FUNCTIONS(FileIo)
};

// Global, because a signal handler can reach nothing else.
std::atomic<int> writesUnderWay = 0;
std::atomic<void (*)()> afterLastWrite = nullptr;

void endIfNoWriteIsLeft()
{
    if (const auto end = writesUnderWay == 0 ? afterLastWrite.exchange(nullptr) : nullptr)
        end();
}

/// Puts off an interruption for as long as a temporary file exists.
class WriteUnderWay {
public:
    WriteUnderWay() { ++writesUnderWay; }
    WriteUnderWay(const WriteUnderWay&) = delete;
    WriteUnderWay& operator=(const WriteUnderWay&) = delete;
    ~WriteUnderWay()
    {
        --writesUnderWay;
        endIfNoWriteIsLeft();
    }
};

/// When a disk fills in the middle of a write, Qt reports a short count and no error. Trying the rest brings
/// the error out.
class WholeWriteFile : public QSaveFile {
public:
    WholeWriteFile(const QString& path, std::optional<WriteUnderWay>& underWay)
        : QSaveFile(path), m_underWay(underWay)
    {
    }

    /// Removes the temporary file and lets the program end, if it was asked to.
    bool yieldToInterruption()
    {
        if (m_underWay && afterLastWrite != nullptr) {
            cancelWriting();
            commit();
            m_underWay.reset();
        }
        return !m_underWay;
    }

protected:
    qint64 writeData(const char* data, qint64 size) override
    {
        if (yieldToInterruption())
            return -1;
        for (qint64 done = 0; done < size;) {
            const qint64 written = QSaveFile::writeData(data + done, size - done);
            if (written <= 0)
                return -1;
            done += written;
        }
        return size;
    }

private:
    std::optional<WriteUnderWay>& m_underWay;
};

} // namespace

void abandonWritesThen(void (*end)()) noexcept
{
    afterLastWrite = end;
    endIfNoWriteIsLeft();
}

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
    std::optional<WriteUnderWay> underWay(std::in_place);
    WholeWriteFile file(path, underWay);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        // Qt 6.4's commit() does not notice that its own last flush failed.
        if (!file.yieldToInterruption() && file.flush() && file.commit())
            return;
    }
    throw fileError(path, FileIo::tr("cannot write it: %1").arg(file.errorString()));
}

void writeAtomically(const QString& path, const QByteArray& bytes)
{
    writeAtomically(path, [&](QIODevice& device) { device.write(bytes); });
}

} // namespace loopscope
