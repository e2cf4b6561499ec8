#include "editor/files/document_store.h"

#include "core/limits.h"
#include "editor/document/level_document.h"
#include "editor/files/file_io.h"
#include "editor/files/level_formats.h"
#include "editor/files/rules_file.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QStorageInfo>

namespace loopscope {
namespace {

QByteArray digestOfBytes(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5);
}

/// Null if it cannot be read.
QByteArray bytesIfReadable(const QString& path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly)
               ? file.read(std::min<qint64>(file.size(), limits::levelFileBytes))
               : QByteArray();
}

} // namespace

DocumentStore::DocumentStore(LevelDocument& document, QObject* parent) : QObject(parent), m_document(document)
{
    // Other programs save in several steps, so look only when they have been quiet for a moment.
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(150);
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&m_watcher, signal, this, [this](const QString& changed) {
            // A folder's change matters only if one of the two files has come back, and so is not yet
            // watched.
            const QString path = QFileInfo(m_document.path()).absoluteFilePath();
            const auto isNew = [this](const QString& file) {
                return QFileInfo::exists(file) && !m_watcher.files().contains(file);
            };
            if (!QFileInfo(changed).isDir() || isNew(path) || isNew(rulesPathFor(path)))
                m_quiet.start();
        });
    connect(&m_quiet, &QTimer::timeout, this, [this] {
        watch();
        const QByteArray state = digestOnDisk() + bytesIfReadable(rulesPathFor(m_document.path()));
        if (std::exchange(m_announced, state) != state && differsOnDisk())
            emit changedOnDisk();
    });
    const auto adopt = [this] {
        const LevelFile& file = m_document.file();
        const bool isOnDisk = !m_document.path().isEmpty();
        m_digest = isOnDisk ? digestOfBytes(file.source->encoding.encode(file.source->text)) : QByteArray();
        m_rulesBytes = isOnDisk ? bytesIfReadable(rulesPathFor(file.path)) : QByteArray();
        m_savedRules = file.rules;
        m_announced.clear();
    };
    connect(&document, &LevelDocument::loaded, this, adopt);
    connect(&document, &LevelDocument::loaded, this, &DocumentStore::watch);
    adopt();
    watch();
}

void DocumentStore::watch()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (m_document.path().isEmpty())
        return;
    const QFileInfo file(m_document.path());
    for (const QString& path :
         {file.absoluteFilePath(), rulesPathFor(file.absoluteFilePath()), file.absolutePath()}) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

QByteArray DocumentStore::digestOnDisk() const
{
    return digestOfBytes(bytesIfReadable(m_document.path()));
}

bool DocumentStore::differsOnDisk() const
{
    const QString path = m_document.path();
    return QFileInfo(path).isFile() &&
           (digestOnDisk() != m_digest || bytesIfReadable(rulesPathFor(path)) != m_rulesBytes);
}

void DocumentStore::setDiskDigest(const QByteArray& digest)
{
    m_digest = digest;
    m_savedRules = {.runSpeed = 0}; // like no real rules, so that the next save writes them
}

void DocumentStore::saveThrough(const QString& path, const std::function<void(const QByteArray&)>& write)
{
    m_document.endStroke();
    LevelFile file = m_document.file();
    const QString suffix = QFileInfo(path).suffix().toLower();
    const bool isSameFile = path == m_document.path();
    const auto claimsSuffix = [&](const LevelFormat& format) { return format.suffixes.contains(suffix); };
    const auto claimed = std::ranges::find_if(levelFormats(), claimsSuffix);
    const bool keepsForm =
        file.source && (isSameFile || claimed == levelFormats().end() || &*claimed == file.format);
    file.path = path;
    QByteArray bytes;
    if (keepsForm) {
        bytes = file.bytes();
    } else {
        file.format = &formatForPath(path);
        if (file.format->findLevels == nullptr)
            throw fileError(path, tr("levels are saved as .txt, .js or .json; use Export for this format"));
        bytes = file.format->write(file, path).files.front().second;
        file.source = readBack(bytes, file, *file.format);
    }
    write(bytes);
    if (isSameFile)
        m_digest = digestOfBytes(bytes); // even if the rules then fail
    if (!isSameFile || file.rules != m_savedRules)
        writeRulesBeside(path, file.rules);
    m_digest = digestOfBytes(bytes);
    m_rulesBytes = bytesIfReadable(rulesPathFor(path));
    m_savedRules = file.rules;
    m_announced.clear();
    m_document.markSaved(path, file.format, file.source);
    watch();
}

void DocumentStore::save(const QString& path)
{
    saveThrough(path, [&](const QByteArray& bytes) { writeAtomically(path, bytes); });
}

bool DocumentStore::canWriteDirectly(const QString& path)
{
    const QFileInfo file(path);
    return file.isFile() && file.isWritable() &&
           QStorageInfo(path).bytesAvailable() > 2 * file.size() + (1 << 20);
}

QString DocumentStore::saveDirectly(const QString& path)
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/backups");
    const QString backup = folder.filePath(QDateTime::currentDateTime().toString("yyyyMMdd-hhmmsszzz-") +
                                           QFileInfo(path).fileName());
    saveThrough(path, [&](const QByteArray& bytes) {
        const QByteArray old = readFile(path, limits::levelFileBytes);
        QDir().mkpath(folder.path());
        writeAtomically(backup, old);
        QFile file(path);
        const auto put = [&](const QByteArray& content) {
            return file.seek(0) && file.write(content) == content.size() && file.resize(content.size());
        };
        if (file.open(QIODevice::ReadWrite | QIODevice::Unbuffered) && put(bytes))
            return;
        const QString cause = file.errorString();
        if (file.isOpen())
            put(old);
        throw fileError(path, tr("cannot write it: %1; the old file is kept as %2").arg(cause, backup));
    });
    return backup;
}

} // namespace loopscope
