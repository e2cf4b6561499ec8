#pragma once

#include "editor/formats/level_file.h"

#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace loopscope {

class LevelDocument;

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
    RecoveryKeeper(LevelDocument& document, std::function<QByteArray()> diskDigest,
                   QObject* parent = nullptr);
    ~RecoveryKeeper() override;

    static QString folder();
    /// The recovery files of processes that are gone, the newest first.
    static QStringList abandonedFiles();

    /// Returns whether the copy is up to date.
    bool writeNow();

signals:
    void failed(const QString& message);

private:
    void schedule();
    void write();

    LevelDocument& m_document;
    std::function<QByteArray()> m_diskDigest;
    QString m_path;
    QLockFile m_lock;
    QTimer m_delay;
    std::atomic<bool> m_hasFailed = false;
    QThreadPool m_writer;
};

} // namespace loopscope
