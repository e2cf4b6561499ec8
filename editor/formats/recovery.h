#pragma once

#include "core/qt/job.h"
#include "editor/formats/level_file.h"

#include <QLockFile>
#include <QTimer>

namespace loopscope {

class FileDocument;

/// Unsaved work, as a recovery file holds it.
struct RecoveredWork {
    LevelFile file;        ///< its path is empty if the work had none
    QByteArray diskDigest; ///< of the file on disk that the work began from
};

QByteArray formatRecovery(const RecoveredWork& work);
/// `path` is for messages. Throws InputError.
RecoveredWork parseRecovery(const QByteArray& bytes, const QString& path = {});

/// Keeps a copy of a document's unsaved work, made in the background soon after each change. A lock beside
/// the copy tells other processes that it is still in use. The copy goes when this object does.
class RecoveryKeeper : public QObject {
    Q_OBJECT

public:
    explicit RecoveryKeeper(const FileDocument& document, QObject* parent = nullptr);
    ~RecoveryKeeper() override;

    static QString folder();
    /// The recovery files of processes that are gone, the newest first.
    static QStringList abandonedFiles(const QString& pattern = "*.recovery");
    /// A new name for such a file, and the name of the lock that keeps one from seeming abandoned.
    static QString newPath(const QString& extension);
    static QString lockPathFor(const QString& path) { return path + ".lock"; }
    /// Makes the folder, for the user alone, and takes the lock.
    static void claim(QLockFile& lock);

    /// Writes the copy before it returns. False if that failed.
    bool writeNow();
    /// For work that is about to leave the document: a copy that lasts as long as what is returned.
    std::shared_ptr<void> keepAside();

signals:
    void failed(const QString& message);

private:
    void schedule();
    void write();
    /// Takes the lock, and returns the work that is to be written.
    RecoveredWork prepareToWrite();
    void stopWriting();
    void reportFailure(const QString& cause);

    const FileDocument& m_document;
    QString m_path;
    QLockFile m_lock;
    QTimer m_delay;
    bool m_hasFailed = false;
    JobPool m_writer{1}; ///< one thread, so that an older write never ends after a newer one
    Job m_job{m_writer};
};

} // namespace loopscope
