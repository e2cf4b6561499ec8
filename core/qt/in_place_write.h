#pragma once

#include "core/qt/file_io.h"

#include <QFile>

namespace loopscope {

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

} // namespace loopscope
