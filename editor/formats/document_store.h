#pragma once

#include "core/qt/file_io.h"
#include "editor/formats/level_file.h"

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

    /// A suffix of another format changes the format; otherwise the file keeps its form. Returns warnings.
    QStringList save(const QString& path, WriteMethod method = WriteMethod::Safest);
    /// Whether a file that cannot be replaced could still be written into.
    static bool canWriteDirectly(const QString& path);

    /// Whether the file, or its rules, are no longer what was last read or written. A missing file is not.
    bool differsOnDisk() const;
    /// If the file has changed only around its levels, the document takes up that text and keeps all else.
    bool takeSurroundingText();
    QByteArray diskDigest() const { return m_digest; }
    /// For recovered work, which began from an earlier state of the file.
    void setDiskDigest(const QByteArray& digest);

signals:
    /// Its levels or rules have changed, or it can no longer be read.
    void changedOnDisk();
    void surroundingTextTaken();
    /// The file has been deleted or renamed, or has come back.
    void missingChanged(bool isMissing);

private:
    void takeUpFile();
    /// The document is now as on disk, where its file has this digest.
    void noteOnDisk(const QByteArray& digest);
    void noteFolderChange();
    void lookAtDisk();
    QByteArray digestOnDisk() const;
    void watch();

    LevelDocument& m_document;
    QByteArray m_digest;
    QByteArray m_announced; ///< the state of the disk at the last changedOnDisk()
    QByteArray m_rulesBytes;
    std::optional<FileRules> m_savedRules; ///< unknown for recovered work
    std::vector<LevelEntry> m_savedLevels; ///< likewise
    QStringList m_watchedNames;            ///< the file, through its symbolic links
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
};

} // namespace loopscope
