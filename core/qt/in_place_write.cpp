#include "core/qt/in_place_write.h"

#include "core/limits.h"
#include "core/qt/file_attributes.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>
#include <QTemporaryFile>

namespace loopscope {
namespace {

struct InPlaceText {
    Q_DECLARE_TR_FUNCTIONS(InPlaceText)
};

constexpr int backupsPerFile = 5;

/// An account that runs scripts often has no home to write to.
QDir backupFolder()
{
    const QString usual = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/backups";
    if (!QDir().mkpath(usual) || !QFileInfo(usual).isWritable())
        return QDir::temp();
    QFile::setPermissions(usual, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return usual;
}

/// Only the user can read it. Returns its path.
QString makeBackup(const QString& path, const QByteArray& bytes)
{
    const QFileInfo original(path);
    const QString mark = QString::fromLatin1(
        QCryptographicHash::hash(original.canonicalFilePath().toUtf8(), QCryptographicHash::Md5)
            .toHex()
            .left(12));
    const QDir folder = backupFolder();
    const QStringList earlier = folder.entryList({"*-" + mark + "-*"}, QDir::Files, QDir::Time);
    QTemporaryFile backup(folder.filePath(QDateTime::currentDateTime().toString("yyyyMMdd-hhmmss-") + mark +
                                          "-XXXXXX-" + original.fileName().right(60)));
    if (!backup.open() || backup.write(bytes) != bytes.size() || !backup.flush() ||
        !syncToDisk(backup.handle()))
        throw fileError(path,
                        InPlaceText::tr("cannot write it: it needs a backup first, and that failed in %1: %2")
                            .arg(folder.path(), backup.errorString()));
    backup.setAutoRemove(false);
    for (const QString& name : earlier.mid(backupsPerFile - 1))
        QFile::remove(folder.filePath(name));
    return backup.fileName();
}

} // namespace

InPlaceWrite::InPlaceWrite(const FileContent& content)
    : m_file(content.path),
      m_newBytes(content.bytes),
      m_oldBytes(readFile(content.path, limits::levelFileBytes))
{
    if (!m_file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly | QIODevice::Unbuffered))
        throw fileError(content.path, InPlaceText::tr("cannot write it: %1").arg(m_file.errorString()));
    m_backupPath = makeBackup(content.path, m_oldBytes);
}

void InPlaceWrite::write()
{
    m_hasBegun = true;
    if (!put(m_newBytes))
        throw fileError(m_file.fileName(), InPlaceText::tr("cannot write it: %1; the old file is kept as %2")
                                               .arg(qt_error_string(), m_backupPath));
}

void InPlaceWrite::undo()
{
    if (m_hasBegun)
        put(m_oldBytes);
}

bool InPlaceWrite::put(const QByteArray& bytes)
{
    return m_file.seek(0) && m_file.write(bytes) == bytes.size() && m_file.resize(bytes.size()) &&
           syncToDisk(m_file.handle());
}

} // namespace loopscope
