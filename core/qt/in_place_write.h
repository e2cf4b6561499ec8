#pragma once

#include "core/qt/file_io.h"

#include <QFile>

namespace loopscope {

/// New bytes for a file that has to stay the same file. That is not atomic, so the old bytes are backed up
/// first.
class InPlaceWrite {
public:
    /// Makes the backup, and leaves the file as it is.
    explicit InPlaceWrite(const FileContent& content);

    void write();
    /// Puts the old bytes back, if writing has begun.
    void undo();

    const QString& backupPath() const { return m_backupPath; }

private:
    bool put(const QByteArray& bytes);

    QFile m_file;
    QByteArray m_newBytes;
    QByteArray m_oldBytes;
    QString m_backupPath;
    bool m_hasBegun = false;
};

} // namespace loopscope
