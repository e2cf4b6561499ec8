#pragma once

#include <QFileSystemWatcher>
#include <QLockFile>
#include <QTextDocument>
#include <QTimer>

namespace loopscope {

/// A script's text with its undo, its file if it has one, and a copy of unsaved text to recover after a
/// crash.
class ScriptDocument : public QTextDocument {
    Q_OBJECT

public:
    struct Recovered {
        QString name;
        bool hasFile = false;
        QString source;
    };

    /// With `hasFile`, `name` is the path that holds `source`.
    ScriptDocument(QString name, const QString& source, bool hasFile);
    ~ScriptDocument() override;

    static QStringList abandonedFiles();
    /// Throws InputError.
    static Recovered readRecovered(const QString& path);

    const QString& name() const { return m_name; }
    bool hasFile() const { return m_hasFile; }
    QString source() const;
    /// As one edit, which can be undone.
    void replaceSource(const QString& source);

    /// Another program has changed the file, and unsaved text here kept it from being reloaded.
    bool isInConflict() const { return m_isInConflict; }
    /// These two throw InputError.
    void reload();
    void saveAs(const QString& path);
    /// False if that failed.
    bool keepForRecovery();

signals:
    /// A moment after the last edit.
    void settled();
    /// Its name, or whether it is modified or in conflict.
    void statusChanged();
    void recoveryFailed(const QString& message);

private:
    void watchFile();
    void checkFile();

    QString m_name;
    bool m_hasFile;
    QString m_saved; ///< what the file was last known to hold
    bool m_isInConflict = false;
    QTimer m_settling;
    QTimer m_keeping;
    QTimer m_checking;
    QFileSystemWatcher m_watcher;
    QString m_recoveryPath;
    QLockFile m_lock;
};

} // namespace loopscope
