#include "editor/formats/recovery.h"

#include "core/qt/file_io.h"
#include "core/text/phrase.h"
#include "editor/formats/file_document.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/rules_file.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace loopscope {
namespace {

constexpr const char* recoveryMark = "loopscope recovery";

} // namespace

QByteArray formatRecovery(const RecoveredWork& work)
{
    QString path = work.file.path;
    FileRules rules = work.file.rules;
    QByteArray body;
    try {
        LevelFile pinned = work.file;
        pinned.rules = rules = pinned.rulesThatFindAll();
        body = pinned.bytes();
    } catch (const InputError&) {
        // JSON can hold any level. It must not be saved over the original, so it loses the path.
        body = jsonFormat().write(work.file, {}).files.front().bytes;
        path.clear();
        rules.overrules.clear();
    }
    const QJsonObject head{{"format", recoveryMark},
                           {"version", 1},
                           {"path", path},
                           {"size", body.size()},
                           {"disk", QString(work.diskDigest.toHex())},
                           {"rules", QJsonDocument::fromJson(formatRules(rules)).object()}};
    return QJsonDocument(head).toJson(QJsonDocument::Compact) + '\n' + body;
}

RecoveredWork parseRecovery(const QByteArray& bytes, const QString& path)
{
    const qsizetype end = bytes.left(1 << 21).indexOf('\n');
    const QJsonDocument head = QJsonDocument::fromJson(bytes.left(std::max<qsizetype>(end, 0)));
    if (head["format"] == recoveryMark && head["version"].toInt() > 1)
        throw fileError(path, RecoveryKeeper::tr("a newer Loopscope wrote this recovery file"));
    try {
        if (head["format"] != recoveryMark || head["size"].toInteger(-1) != bytes.size() - end - 1)
            throw InputError(Phrase::tr("it is not whole"));
        return {LevelFile::fromBytes(bytes.mid(end + 1), head["path"].toString(),
                                     parseRules(QJsonDocument(head["rules"].toObject()).toJson())),
                QByteArray::fromHex(head["disk"].toString().toLatin1())};
    } catch (const InputError& error) {
        throw fileError(
            path, RecoveryKeeper::tr(
                      "the recovery file is damaged (%1); what is left of the levels follows its first line")
                      .arg(QString::fromStdString(error.cause())));
    }
}

RecoveryKeeper::RecoveryKeeper(const FileDocument& document, QObject* parent)
    : QObject(parent), m_document(document), m_path(newPath(".recovery")), m_lock(lockPathFor(m_path))
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(1500);
    connect(&m_delay, &QTimer::timeout, this, &RecoveryKeeper::write);
    connect(&document, &LevelDocument::levelChanged, this, &RecoveryKeeper::schedule);
    connect(&document, &LevelDocument::listChanged, this, &RecoveryKeeper::schedule);
    connect(&document, &LevelDocument::rulesChanged, this, &RecoveryKeeper::schedule);
    connect(&document, &LevelDocument::statusChanged, this,
            [this] { m_document.isModified() ? schedule() : write(); });
}

RecoveryKeeper::~RecoveryKeeper()
{
    stopWriting();
    QFile::remove(m_path);
}

QString RecoveryKeeper::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

QString RecoveryKeeper::newPath(const QString& extension)
{
    return folder() + '/' + QUuid::createUuid().toString(QUuid::WithoutBraces) + extension;
}

void RecoveryKeeper::claim(QLockFile& lock)
{
    if (!lock.isLocked() && QDir().mkpath(folder())) {
        QFile::setPermissions(folder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        lock.tryLock();
    }
}

QStringList RecoveryKeeper::abandonedFiles(const QString& pattern)
{
    QStringList paths;
    for (const QFileInfo& file : QDir(folder()).entryInfoList({pattern}, QDir::Files, QDir::Time)) {
        QLockFile lock(lockPathFor(file.filePath()));
        lock.setStaleLockTime(0); // only the end of its process makes a lock stale
        if (lock.tryLock())
            paths << file.filePath();
    }
    return paths;
}

void RecoveryKeeper::schedule()
{
    if (!m_delay.isActive())
        m_delay.start();
}

void RecoveryKeeper::stopWriting()
{
    m_delay.stop();
    m_job.cancel();
    m_writer.waitForDone();
}

RecoveredWork RecoveryKeeper::prepareToWrite()
{
    claim(m_lock);
    RecoveredWork work{m_document.file(), m_document.diskDigest()};
    work.file.path =
        m_document.path().isEmpty() ? QString() : QFileInfo(m_document.path()).absoluteFilePath();
    return work;
}

void RecoveryKeeper::reportFailure(const QString& cause)
{
    if (!std::exchange(m_hasFailed, true))
        emit failed(tr("Unsaved work is not being kept for recovery: %1").arg(cause));
}

std::shared_ptr<void> RecoveryKeeper::keepAside()
{
    struct Copy {
        QString path = newPath(".recovery");
        QLockFile lock{lockPathFor(path)};
        ~Copy() { QFile::remove(path); }
    };
    if (!m_document.isModified())
        return nullptr;
    auto copy = std::make_shared<Copy>();
    claim(copy->lock);
    if (writeNow())
        QFile::rename(m_path, copy->path);
    return copy;
}

bool RecoveryKeeper::writeNow()
{
    stopWriting();
    try {
        writeAtomically(m_path, formatRecovery(prepareToWrite()));
        m_hasFailed = false;
    } catch (const std::exception& error) {
        reportFailure(QString::fromUtf8(error.what()));
    }
    return !m_hasFailed;
}

void RecoveryKeeper::write()
{
    m_delay.stop();
    if (m_document.isModified()) {
        const auto writeCopy = [path = m_path, work = prepareToWrite()](Job::Control&) {
            writeAtomically(path, formatRecovery(work));
            return true;
        };
        m_job.start(
            writeCopy, [this](bool) { m_hasFailed = false; },
            [this](const QString& cause) { reportFailure(cause); });
    } else if (m_lock.isLocked()) {
        m_job.start([path = m_path](Job::Control&) { return QFile::remove(path); }, [](bool) {});
    }
}

} // namespace loopscope
