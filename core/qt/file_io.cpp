#include "core/qt/file_io.h"

#include "core/qt/file_identity.h"
#include "core/qt/platform.h"
#include "core/qt/text_encoding.h"
#include "core/text/phrase.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStandardPaths>
#include <QTemporaryFile>

#include <atomic>
#include <cstdio>
#include <list>
#include <optional>

namespace loopscope {
namespace {

/// Rewrites a file that has to stay the same file. That is not atomic, so the old bytes are backed up first.
class InPlaceWrite {
public:
    /// Makes the backup, and leaves the file as it is.
    InPlaceWrite(const QString& path, std::unique_ptr<QIODevice> content);

    void write();
    /// Puts the old bytes back, if writing has begun.
    void undo();

    const QString& backupPath() const { return m_backupPath; }

private:
    QFile m_file;
    std::unique_ptr<QIODevice> m_content;
    QString m_backupPath;
    bool m_hasBegun = false;
};

struct InPlaceText {
    Q_DECLARE_TR_FUNCTIONS(InPlaceText)
};

constexpr int backupsPerFile = 5;

/// Gives `to` the content of `from`, and returns once that is on the disk. An export may not fit in memory,
/// so it is copied in blocks.
bool copyContent(QIODevice& from, QFileDevice& to)
{
    if (!from.seek(0) || !to.seek(0))
        return false;
    for (QByteArray block; !(block = from.read(1 << 20)).isEmpty();) {
        if (to.write(block) != block.size())
            return false;
    }
    return to.flush() && to.pos() == from.size() && to.resize(to.pos()) && platform::syncToDisk(to.handle());
}

/// Falls back on the temporary folder, because an account that runs scripts often has no home to write to.
QDir backupFolder()
{
    const QString usual = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/backups";
    if (!QDir().mkpath(usual) || !QFileInfo(usual).isWritable())
        return QDir::temp();
    QFile::setPermissions(usual, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return usual;
}

/// Returns the path of the backup, which only the user can read.
QString makeBackup(QFile& file)
{
    const QString path = file.fileName();
    const QFileInfo original(path);
    const QString mark = QString::fromLatin1(
        QCryptographicHash::hash(original.canonicalFilePath().toUtf8(), QCryptographicHash::Md5)
            .toHex()
            .left(12));
    const QDir folder = backupFolder();
    const QStringList earlier = folder.entryList({"*-" + mark + "-*"}, QDir::Files, QDir::Time);
    QTemporaryFile backup(folder.filePath(QDateTime::currentDateTime().toString("yyyyMMdd-hhmmss-") + mark +
                                          "-XXXXXX-" + original.fileName().right(60)));
    if (!backup.open() || !copyContent(file, backup))
        throw fileError(path,
                        InPlaceText::tr("cannot write it: it needs a backup first, and that failed in %1: %2")
                            .arg(folder.path(), backup.errorString()));
    backup.setAutoRemove(false);
    for (const QString& name : earlier.mid(backupsPerFile - 1))
        QFile::remove(folder.filePath(name));
    return backup.fileName();
}

InPlaceWrite::InPlaceWrite(const QString& path, std::unique_ptr<QIODevice> content)
    : m_file(path), m_content(std::move(content))
{
    if (!m_file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly | QIODevice::Unbuffered))
        throw fileError(path, InPlaceText::tr("cannot write it: %1").arg(m_file.errorString()));
    m_backupPath = makeBackup(m_file);
}

void InPlaceWrite::write()
{
    m_hasBegun = true;
    if (!copyContent(*m_content, m_file))
        throw fileError(m_file.fileName(), InPlaceText::tr("cannot write it: %1; the old file is kept as %2")
                                               .arg(qt_error_string(), m_backupPath));
}

void InPlaceWrite::undo()
{
    QFile backup(m_backupPath);
    if (m_hasBegun && backup.open(QIODevice::ReadOnly))
        copyContent(backup, m_file);
}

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

/// A file that is being written beside its place. Unless it is committed, it leaves nothing behind.
class PendingFile {
public:
    explicit PendingFile(const QString& path)
        : m_path(path), m_file(namesThroughLinks(path).last(), m_underWay)
    {
        require(m_file.open(QIODevice::WriteOnly));
        m_keepsEverything = platform::takeAttributesOf(path, m_file.handle());
        if (QFileInfo(path).isFile())
            m_mode = platform::modeOf(m_file.handle());
    }

    /// Whether the file that it replaces would change in nothing but its bytes.
    bool keepsEverything() const { return m_keepsEverything; }
    void shareAccessOf(const QString& model)
    {
        platform::shareAccessOf(model, m_file.handle());
        if (QFileInfo(model).isFile())
            m_mode = platform::modeOf(m_file.handle());
    }

    void fill(const std::function<void(QIODevice&)>& write)
    {
        write(m_file);
        // Qt 6.4's commit() does not notice that its own last flush failed.
        require(!m_file.yieldToInterruption() && m_file.error() == QFile::NoError && m_file.flush());
    }

    void commit()
    {
        require(m_file.commit());
        // Newer versions of Qt have just set permissions of their own choice.
        if (m_mode)
            platform::setMode(m_path, *m_mode);
    }

    /// Reads back what fill() wrote. QSaveFile refuses to be read, but the temporary file behind it does not.
    std::unique_ptr<QIODevice> content() const
    {
        auto content = std::make_unique<QFile>();
        require(content->open(m_file.handle(), QIODevice::ReadOnly | QIODevice::Unbuffered));
        return content;
    }

private:
    void require(bool succeeded) const
    {
        if (!succeeded)
            throw fileError(m_path, FileIo::tr("cannot write it: %1").arg(m_file.errorString()));
    }

    std::optional<WriteUnderWay> m_underWay{std::in_place}; ///< first, so that it outlives the file
    QString m_path;
    WholeWriteFile m_file;
    bool m_keepsEverything = true;
    std::optional<unsigned> m_mode; ///< if it was taken from another file
};

std::unique_ptr<QIODevice> deviceHolding(const QByteArray& bytes)
{
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(bytes);
    buffer->open(QIODevice::ReadOnly);
    return buffer;
}

/// Frees each block once it is copied, so that the bytes are never all held twice.
QByteArray joinedBlocks(std::vector<QByteArray> blocks, qint64 size)
{
    if (blocks.size() == 1)
        return blocks.front();
    QByteArray bytes;
    bytes.reserve(size);
    for (QByteArray& block : blocks)
        bytes += std::exchange(block, {});
    return bytes;
}

} // namespace

void abandonWritesThen(void (*end)()) noexcept
{
    afterLastWrite = end;
    endIfNoWriteIsLeft();
}

std::string nameInMessages(const QString& path)
{
    return path == "-" ? Phrase::tr("standard input") : path.toStdString();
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
    // A pipe has no size, and may have no end. One array that grew would need three times the limit.
    constexpr qsizetype blockBytes = 4 << 20;
    std::vector<QByteArray> blocks{file.read(file.size())};
    qint64 size = blocks.front().size();
    for (QByteArray more; !(more = file.read(1 << 16)).isEmpty();) {
        refuseOverLimit(size += more.size());
        if (blocks.back().size() + more.size() > blockBytes)
            blocks.emplace_back().reserve(blockBytes);
        blocks.back() += more;
    }
    if (file.error() != QFile::NoError)
        throw fileError(path, FileIo::tr("cannot read it: %1").arg(file.errorString()));
    return joinedBlocks(std::move(blocks), size);
}

QByteArray toPlainUtf8(const QByteArray& bytes)
{
    return TextEncoding::of(bytes).decode(bytes);
}

void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write)
{
    PendingFile file(path);
    file.fill(write);
    if (file.keepsEverything()) {
        file.commit();
        return;
    }
    // For as long as `file` lives, a signal waits, so this write is never given up halfway.
    InPlaceWrite inPlace(path, file.content());
    try {
        inPlace.write();
    } catch (const InputError&) {
        inPlace.undo();
        throw;
    }
    QFile::remove(inPlace.backupPath());
}

void writeAtomically(const QString& path, const QByteArray& bytes)
{
    writeAtomically(path, [&](QIODevice& device) { device.write(bytes); });
}

bool holdsAlready(const FileContent& content)
{
    QFile file(content.path);
    return QFileInfo(content.path).isFile() && file.size() == content.bytes.size() &&
           file.open(QIODevice::ReadOnly) && file.readAll() == content.bytes;
}

QStringList writeTogether(const std::vector<FileContent>& files, WriteMethod method)
{
    std::optional<WriteUnderWay> inPlaceUnderWay; // a write in place is finished, never given up halfway
    std::list<PendingFile> renamed;
    std::list<InPlaceWrite> inPlace;
    for (const FileContent& file : files) {
        const bool exists = QFileInfo(file.path).isFile();
        if (!exists || method == WriteMethod::Safest) {
            PendingFile& pending = renamed.emplace_front(file.path);
            if (!exists)
                pending.shareAccessOf(files.front().path);
            if (pending.keepsEverything()) {
                pending.fill([&](QIODevice& device) { device.write(file.bytes); });
                continue;
            }
            renamed.pop_front();
        }
        if (!inPlaceUnderWay)
            inPlaceUnderWay.emplace();
        inPlace.emplace_back(file.path, deviceHolding(file.bytes));
    }
    QStringList backups;
    try {
        // These go first, because a full disk can still stop them, and they can be taken back.
        for (InPlaceWrite& file : inPlace) {
            file.write();
            backups << file.backupPath();
        }
        for (PendingFile& file : renamed)
            file.commit();
    } catch (const InputError&) {
        for (InPlaceWrite& file : inPlace)
            file.undo();
        throw;
    }
    return backups;
}

QStringList notesOnBackups(const QStringList& backups)
{
    if (backups.isEmpty())
        return {};
    return {FileIo::tr("written in place, which keeps the file's owner and links; the old text is kept as %1")
                .arg(backups.join(", "))};
}

} // namespace loopscope
