#include "editor/formats/document_store.h"

#include "core/limits.h"
#include "core/qt/file_identity.h"
#include "editor/document/level_document.h"
#include "editor/formats/level_export.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/rules_file.h"
#include "editor/formats/source/foreign_source.h"

#include <QCryptographicHash>
#include <QFileInfo>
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

/// Renaming any of them takes the file away, and only the folder above it hears of that.
QStringList foldersAbove(const QString& path)
{
    QStringList folders{QFileInfo(path).absolutePath()};
    for (QString above; (above = QFileInfo(folders.last()).absolutePath()) != folders.last();)
        folders << above;
    return folders;
}

/// The text of `bytes` with the places of `saved` in it. Null unless those are its levels, and it can take
/// the levels that `open` has now.
std::shared_ptr<LevelSource> sourceAround(const std::vector<LevelEntry>& saved, const QByteArray& bytes,
                                          const LevelFile& open)
{
    const auto isSame = [](const LevelEntry& found, const LevelEntry& known) {
        return found.name == known.name &&
               (found.plan == known.plan || found.plan == withoutEmptyRows(known.plan, known.edition.empty));
    };
    try {
        const LevelFile theirs = LevelFile::fromBytes(bytes, open.path);
        if (theirs.format != open.format || !std::ranges::equal(theirs.levels, saved, isSame))
            return nullptr;
        auto source = std::make_shared<LevelSource>(*theirs.source);
        for (std::size_t index = 0; index < saved.size(); ++index)
            source->places[index].original = saved[index];
        source->succeed(*open.source);
        source->bytesWith(open.levels); // throws if the list was edited, and the new code has fixed it
        return source;
    } catch (const InputError&) {
        return nullptr;
    }
}

} // namespace

DocumentStore::DocumentStore(LevelDocument& document, QObject* parent) : QObject(parent), m_document(document)
{
    // Other programs save in several steps, so look only when they have been quiet for a moment.
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(150);
    connect(&m_quiet, &QTimer::timeout, this, &DocumentStore::lookAtDisk);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &DocumentStore::noteFolderChange);
    connect(&document, &LevelDocument::loaded, this, &DocumentStore::takeUpFile);
    takeUpFile();
}

void DocumentStore::takeUpFile()
{
    const LevelFile& file = m_document.file();
    noteOnDisk(m_document.path().isEmpty() ? QByteArray()
                                           : digestOfBytes(file.source->encoding.encode(file.source->text)));
}

void DocumentStore::noteOnDisk(const QByteArray& digest)
{
    const QString path = m_document.path();
    m_digest = digest;
    m_rulesBytes = path.isEmpty() ? QByteArray() : bytesIfReadable(rulesPathFor(path));
    m_savedRules = m_document.file().rules;
    m_savedLevels = m_document.file().levels;
    m_announced.clear();
    watch();
}

void DocumentStore::noteFolderChange()
{
    // It matters only if the file has gone, a link leads elsewhere now, or the file or its rules have come
    // back and so are not yet watched.
    const QString path = QFileInfo(m_document.path()).absoluteFilePath();
    const auto isNew = [this](const QString& file) {
        return QFileInfo::exists(file) && !m_watcher.files().contains(file);
    };
    // A busy folder must not put the look off for ever.
    if (!m_quiet.isActive() && (!QFileInfo::exists(path) || isNew(path) || isNew(rulesPathFor(path)) ||
                                namesThroughLinks(path) != m_watchedNames))
        m_quiet.start();
}

void DocumentStore::lookAtDisk()
{
    const QString path = m_document.path();
    if (path.isEmpty())
        return;
    watch();
    if (const bool isMissing = !QFileInfo(path).isFile(); isMissing != m_document.isFileMissing()) {
        m_document.setFileMissing(isMissing);
        emit missingChanged(isMissing);
    }
    const QByteArray state = digestOnDisk() + bytesIfReadable(rulesPathFor(path));
    if (std::exchange(m_announced, state) != state && !takeSurroundingText() && differsOnDisk())
        emit changedOnDisk();
}

void DocumentStore::watch()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (m_document.path().isEmpty())
        return;
    const QString file = QFileInfo(m_document.path()).absoluteFilePath();
    m_watchedNames = namesThroughLinks(file);
    QStringList paths{file, rulesPathFor(file)};
    for (const QString& name : m_watchedNames)
        paths << foldersAbove(name);
    paths.removeDuplicates();
    for (const QString& path : paths) {
        if (QFileInfo(path).isReadable())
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

bool DocumentStore::takeSurroundingText()
{
    const QString path = m_document.path();
    if (path.isEmpty() || bytesIfReadable(rulesPathFor(path)) != m_rulesBytes ||
        std::cmp_greater(QFileInfo(path).size(), limits::levelFileBytes))
        return false;
    const QByteArray bytes = bytesIfReadable(path);
    const QByteArray digest = digestOfBytes(bytes);
    const auto source = digest == m_digest ? nullptr : sourceAround(m_savedLevels, bytes, m_document.file());
    if (!source)
        return false;
    m_digest = digest;
    m_document.setSource(source);
    emit surroundingTextTaken();
    return true;
}

void DocumentStore::setDiskDigest(const QByteArray& digest)
{
    m_digest = digest;
    m_savedRules.reset();
    m_savedLevels.clear();
}

QStringList DocumentStore::save(const QString& path, WriteMethod method)
{
    m_document.endStroke();
    LevelFile file = m_document.file();
    const QString suffix = QFileInfo(path).suffix().toLower();
    const bool isOwnFile = path == m_document.path();
    const auto claimsSuffix = [&](const LevelFormat& format) { return format.suffixes.contains(suffix); };
    const auto claimed = std::ranges::find_if(levelFormats(), claimsSuffix);
    const bool keepsForm =
        file.source && (isOwnFile || (claimed == levelFormats().end() ? !isForeignSuffix(suffix)
                                                                      : &*claimed == file.format));
    file.path = path;
    QByteArray bytes;
    QStringList warnings;
    if (keepsForm) {
        bytes = file.bytes();
    } else {
        file.format = &formatForPath(path);
        if (file.format->findLevels == nullptr)
            throw fileError(path, tr("levels are saved as .txt, .js or .json; use Export for this format"));
        bytes = file.format->write(file, path).files.front().bytes;
        const auto source = readBack(bytes, file, *file.format);
        source->beginForm(file.source.get());
        warnings = notesOnLostText(file, bytes);
        file.source = source;
    }
    std::vector<FileContent> files{{path, bytes}};
    // Rules that were not edited are left alone, since their file may be damaged and still worth mending.
    const auto rules = rulesFileBeside(path, file.rules);
    if (rules && (!isOwnFile || file.rules != m_savedRules || !QFileInfo::exists(rules->path)))
        files.push_back(*rules);
    if (!isOwnFile)
        files = sparingInputs(std::move(files), m_document.file().filesRead());
    warnings << notesOnBackups(writeTogether(files, method));
    m_document.markSaved(path, file.format, file.source);
    noteOnDisk(digestOfBytes(bytes));
    return warnings;
}

bool DocumentStore::canWriteDirectly(const QString& path)
{
    const QFileInfo file(path);
    const qint64 room = QStorageInfo(path).bytesAvailable(); // below 0 where Qt cannot tell, as in a chroot
    return file.isFile() && file.isWritable() && (room < 0 || room > 2 * file.size() + (1 << 20));
}

} // namespace loopscope
