#include "editor/formats/file_document.h"

#include "core/limits.h"
#include "core/qt/file_identity.h"
#include "editor/formats/level_export.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/rules_file.h"
#include "editor/formats/source/foreign_source.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QStorageInfo>
#include <QUndoStack>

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

/// All of them are watched, since renaming one moves the file, and only the folder above it reports that.
QStringList foldersAbove(const QString& path)
{
    QStringList folders{QFileInfo(path).absolutePath()};
    for (QString above; (above = QFileInfo(folders.last()).absolutePath()) != folders.last();)
        folders << above;
    return folders;
}

/// Reads a file that another program has changed. Null unless its levels are still `saved`, and the levels of
/// `open` can be written into it.
std::shared_ptr<LevelSource> sourceAround(const std::vector<LevelEntry>& saved, const QByteArray& bytes,
                                          const LevelFile& open)
{
    try {
        const LevelFile theirs = LevelFile::fromBytes(bytes, open.path, open.rules);
        if (theirs.format != open.format ||
            !std::ranges::equal(theirs.levels, saved, [](const LevelEntry& found, const LevelEntry& known) {
                return areStoredAlike(known, found);
            }))
            return nullptr;
        auto source = std::make_shared<LevelSource>(*theirs.source);
        for (std::size_t index = 0; index < saved.size(); ++index)
            source->places[index].original = saved[index];
        source->keepExcerptsOf(*open.source);
        source->bytesWith(open.levels); // throws if the list was edited, and the new code has fixed it
        return source;
    } catch (const InputError&) {
        return nullptr;
    }
}

} // namespace

FileDocument::FileDocument(QObject* parent) : LevelDocument(parent)
{
    // Other programs save in several steps, so look only when they have been quiet for a moment.
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(150);
    connect(&m_quiet, &QTimer::timeout, this, &FileDocument::lookAtDisk);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &FileDocument::noteFolderChange);
    load(blankFile());
}

LevelFile FileDocument::blankFile()
{
    return LevelFile::fromBytes(blankPlan().toText().toUtf8() + '\n');
}

void FileDocument::load(LevelFile file, bool modified)
{
    const QString before = path();
    const QByteArray digest =
        file.source ? digestOfBytes(file.source->encoding.encode(file.source->text)) : QByteArray();
    setSaved(std::move(file), digest);
    replaceAll(m_saved, modified, !before.isEmpty() && before == path());
}

void FileDocument::recover(LevelFile file, const QByteArray& diskDigest)
{
    load(std::move(file), true);
    m_digest = diskDigest;
    m_isRecovered = true;
}

void FileDocument::setSaved(LevelFile file, const QByteArray& digest)
{
    m_saved = std::move(file);
    m_isRecovered = false;
    m_isFileMissing = false;
    m_digest = path().isEmpty() ? QByteArray() : digest;
    m_rulesBytes = path().isEmpty() ? QByteArray() : bytesIfReadable(rulesPathFor(path()));
    m_announced.clear();
    watch();
}

LevelFile FileDocument::file() const
{
    LevelFile file = m_saved;
    file.levels = levels();
    file.rules = rules();
    file.alphabet = set().alphabet;
    return file;
}

bool FileDocument::isUntitled() const
{
    return m_saved.path.isEmpty() || m_saved.path == "-" || m_saved.path.startsWith(':');
}

QString FileDocument::title() const
{
    if (isUntitled())
        return tr("Untitled");
    const QString fileName = QFileInfo(m_saved.path).fileName();
    if (m_isFileMissing)
        return tr("%1 (not on disk)").arg(fileName);
    return m_saved.source ? fileName : tr("%1 (imported)").arg(fileName);
}

LevelPtr FileDocument::level(int index) const
{
    try {
        return LevelDocument::level(index);
    } catch (const InputError& error) {
        throw m_saved.located(error, levels().at(index), index);
    }
}

QStringList FileDocument::notesOnSizes() const
{
    return m_saved.source ? m_saved.source->notesOnSizes(levels()) : QStringList();
}

FileDocument::Outside FileDocument::readOutside()
{
    endStroke();
    const QByteArray bytes = readFile(path(), limits::levelFileBytes);
    const bool hasOverruled = rules().overrules != m_saved.rules.overrules;
    LevelFile theirs =
        hasOverruled ? LevelFile::withOverrules(bytes, path(), readRulesBeside(path()), rules().overrules)
                     : LevelFile::withRulesBeside(bytes, path());
    if (hasOverruled && bytesIfReadable(rulesPathFor(path())) == m_rulesBytes)
        theirs.rules = m_saved.rules;
    else if (hasOverruled)
        theirs.rules.overrules = m_saved.rules.overrules;
    if (!theirs.source)
        throw fileError(path(), tr("it has become a Tiled map; open it again"));
    matchLevels(theirs.levels, m_saved.levels, [this] { return takeId(); });
    auto source = std::make_shared<LevelSource>(*theirs.source);
    for (int index = 0; index < theirs.count(); ++index)
        source->places[index].original = theirs.levels[index];
    source->keepExcerptsOf(*m_saved.source);
    theirs.source = std::move(source);
    LevelMerge merge = mergeLevels(m_saved, set(), theirs);
    // What recovered work began from is not known, so any difference may be the other program's.
    if (m_isRecovered)
        merge = {set(), {{tr("work that was recovered")}}};
    return {std::move(theirs), digestOfBytes(bytes), std::move(merge)};
}

void FileDocument::takeOutside(const Outside& outside, const LevelSet& wanted, const QString& action,
                               int index)
{
    setSaved(outside.file, outside.digest);
    const auto same = std::ranges::find(wanted.levels, levels().at(index).id, &LevelEntry::id);
    if (wanted.levels != levels() || wanted.rules != rules())
        exchangeAll(wanted, action,
                    same == wanted.levels.end() ? index : static_cast<int>(same - wanted.levels.begin()));
    if (wanted.levels == m_saved.levels && wanted.rules == m_saved.rules)
        undoStack()->setClean();
    else
        undoStack()->resetClean();
    emit statusChanged();
}

void FileDocument::overrule(const Overrules& overrules)
{
    endStroke();
    LevelFile work = file();
    work.rules = work.rulesThatFindAll();
    const QByteArray digest = m_digest;
    const FileRules savedRules = m_saved.rules;
    load(LevelFile::withOverrules(work.bytes(), work.path, work.rules, overrules), true);
    m_saved.rules = savedRules;
    m_digest = digest;
}

std::shared_ptr<FileDocument::Parked> FileDocument::park()
{
    const bool wasModified = isModified();
    return std::make_shared<Parked>(
        Parked{shelve(), m_saved, m_isRecovered, wasModified, m_digest, m_rulesBytes, title()});
}

void FileDocument::unpark(const Parked& parked)
{
    setSaved(parked.saved, parked.digest);
    m_isRecovered = parked.isRecovered;
    m_rulesBytes = parked.rulesBytes;
    m_isFileMissing = !path().isEmpty() && !QFileInfo(path()).isFile();
    unshelve(parked.levels);
    m_quiet.start(); // nothing watched it meanwhile
}

QString FileDocument::whyListIsFixed() const
{
    return m_saved.source ? m_saved.source->whyListIsFixed : QString();
}

QString FileDocument::whyNameIsFixed(int index) const
{
    return m_saved.source ? m_saved.source->layoutOf(levels().at(index)).place.whyNameIsFixed : QString();
}

void FileDocument::prepareToStore(const std::vector<LevelEntry>& added, const LevelEntry& model)
{
    if (!m_saved.source)
        return;
    auto source = std::make_shared<LevelSource>(*m_saved.source); // other threads may be reading the old one
    const LevelExcerpt excerpt = source->excerptOf(model);
    for (const LevelEntry& level : added)
        source->excerpts[level.id] = excerpt;
    m_saved.source = std::move(source);
}

void FileDocument::noteFolderChange()
{
    // It matters only if the file has gone, a link leads elsewhere now, or the file or its rules have come
    // back and so are not yet watched.
    const QString path = QFileInfo(this->path()).absoluteFilePath();
    const auto isNew = [this](const QString& file) {
        return QFileInfo::exists(file) && !m_watcher.files().contains(file);
    };
    // The timer is not restarted, or a folder that keeps changing would delay the check for ever.
    if (!m_quiet.isActive() && (!QFileInfo::exists(path) || isNew(path) || isNew(rulesPathFor(path)) ||
                                namesThroughLinks(path) != m_watchedNames))
        m_quiet.start();
}

void FileDocument::lookAtDisk()
{
    const QString path = this->path();
    if (path.isEmpty())
        return;
    watch();
    if (const bool isMissing = !QFileInfo(path).isFile(); isMissing != m_isFileMissing) {
        m_isFileMissing = isMissing;
        emit statusChanged();
        emit missingChanged(isMissing);
    }
    const QByteArray state = digestOnDisk() + bytesIfReadable(rulesPathFor(path));
    if (std::exchange(m_announced, state) != state && !takeSurroundingText() && differsOnDisk())
        emit changedOnDisk();
}

void FileDocument::watch()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (path().isEmpty())
        return;
    const QString file = QFileInfo(path()).absoluteFilePath();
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

QByteArray FileDocument::digestOnDisk() const
{
    return digestOfBytes(bytesIfReadable(path()));
}

bool FileDocument::differsOnDisk() const
{
    const QString path = this->path();
    return QFileInfo(path).isFile() &&
           (digestOnDisk() != m_digest || bytesIfReadable(rulesPathFor(path)) != m_rulesBytes);
}

bool FileDocument::takeSurroundingText()
{
    const QString path = this->path();
    if (path.isEmpty() || bytesIfReadable(rulesPathFor(path)) != m_rulesBytes ||
        std::cmp_greater(QFileInfo(path).size(), limits::levelFileBytes))
        return false;
    const QByteArray bytes = bytesIfReadable(path);
    const QByteArray digest = digestOfBytes(bytes);
    const auto source =
        digest == m_digest || m_isRecovered ? nullptr : sourceAround(m_saved.levels, bytes, file());
    if (!source)
        return false;
    m_digest = digest;
    m_saved.source = source;
    emit statusChanged();
    emit surroundingTextTaken();
    return true;
}

QStringList FileDocument::save(const QString& path, WriteMethod method)
{
    endStroke();
    LevelFile file = this->file();
    const QString suffix = QFileInfo(path).suffix().toLower();
    const bool isOwnFile = path == this->path();
    const auto claimsSuffix = [&](const LevelFormat& format) { return format.suffixes.contains(suffix); };
    const auto claimed = std::ranges::find_if(levelFormats(), claimsSuffix);
    const bool keepsForm =
        file.source &&
        (isOwnFile || (suffix == "txt" && file.format->suffixes.contains("pzs")) ||
         (claimed == levelFormats().end() ? !isForeignSuffix(suffix) : &*claimed == file.format));
    file.path = path;
    QByteArray bytes;
    QStringList warnings;
    if (keepsForm) {
        if (const FileRules pinned = file.rulesThatFindAll(); pinned != file.rules) {
            setRules(file.rules = pinned);
            warnings << tr("a level no longer looks like one, so the rules file now says that it is");
        }
        bytes = file.bytes();
        warnings << notesOnSizes();
    } else {
        // These are about the text that was read.
        file.rules.overrules.clear();
        file.guessedRules.reset();
        file.format = &formatForPath(path);
        if (file.format->findLevels == nullptr)
            throw fileError(path, tr("levels are saved as .txt, .js or .json; use Export for this format"));
        bytes = file.format->write(file, path).files.front().bytes;
        const auto source = readBack(bytes, file, *file.format);
        source->bareModel = source->excerptOf(source->places.back().original);
        warnings = notesOnLostText(file, bytes);
        file.source = source;
    }
    std::vector<FileContent> files{{path, bytes}};
    // Rules that were not edited are left alone, since their file may be damaged and still worth mending.
    const auto rules = file.rulesFileFor(bytes);
    if (rules &&
        (!isOwnFile || m_isRecovered || file.rules != m_saved.rules || !QFileInfo::exists(rules->path)))
        files.push_back(*rules);
    if (!isOwnFile)
        files = protectInputs(std::move(files), m_saved.filesRead());
    warnings << notesOnBackups(writeTogether(files, method));
    setSaved(std::move(file), digestOfBytes(bytes));
    undoStack()->setClean();
    emit statusChanged();
    return warnings;
}

bool FileDocument::canWriteDirectly(const QString& path)
{
    const QFileInfo file(path);
    const qint64 room = QStorageInfo(path).bytesAvailable(); // below 0 where Qt cannot tell, as in a chroot
    return file.isFile() && file.isWritable() && (room < 0 || room > 2 * file.size() + (1 << 20));
}

} // namespace loopscope
