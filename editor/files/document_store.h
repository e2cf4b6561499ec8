#pragma once

#include "editor/files/level_file.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace loopscope {

class LevelDocument;

/// A document's file on disk: saves it, and notices when another program changes it. Failures are
/// InputErrors, and leave the file and the document as they were.
class DocumentStore : public QObject {
    Q_OBJECT

public:
    explicit DocumentStore(LevelDocument& document, QObject* parent = nullptr);

    /// A suffix of another format changes the format; otherwise the file keeps its form.
    void save(const QString& path);
    /// Whether a file that cannot be replaced could still be written into.
    static bool canWriteDirectly(const QString& path);
    /// Not atomic, so the old file is copied first. Returns where to.
    QString saveDirectly(const QString& path);

    /// Whether the file, or its rules, are no longer what was last read or written. A missing file is not.
    bool differsOnDisk() const;
    QByteArray diskDigest() const { return m_digest; }
    /// For recovered work, which began from an earlier state of the file.
    void setDiskDigest(const QByteArray& digest);

signals:
    void changedOnDisk();

private:
    void saveThrough(const QString& path, const std::function<void(const QByteArray&)>& write);
    QByteArray digestOnDisk() const;
    void watch();

    LevelDocument& m_document;
    QByteArray m_digest;
    QByteArray m_announced;
    QByteArray m_rulesBytes;
    FileRules m_savedRules;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
};

} // namespace loopscope
