#include "core/qt/in_place_write.h"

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
    return to.flush() && to.pos() == from.size() && to.resize(to.pos()) && syncToDisk(to.handle());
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

} // namespace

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

} // namespace loopscope
