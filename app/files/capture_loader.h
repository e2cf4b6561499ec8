#pragma once

#include "app/files/loaded_file.h"

#include <QObject>
#include <QThreadPool>

#include <list>
#include <mutex>

namespace loopscope {

/// Loads captures and recordings in the background, five at a time. Its signals come on the thread that
/// made it, and never from inside load(). Each load ends in one of loaded, failed and cancelled.
class CaptureLoader : public QObject {
    Q_OBJECT

public:
    static constexpr int mostAtOnce = 5;

    explicit CaptureLoader(QObject* parent = nullptr);
    ~CaptureLoader() override;

    /// A file that is unchanged, and whose capture or recording someone still holds, is not read again.
    /// Asking for a file that is already on its way does nothing.
    void load(const QString& path, const CaptureOptions& options = {});
    void cancel(const QString& path);
    void cancelAll();

    /// The paths that are being read or are waiting their turn.
    QStringList pending() const;
    /// Over all of those, from 0 to 100.
    int percentDone() const;

signals:
    /// pending() or percentDone() has changed.
    void progressChanged();
    void loaded(const loopscope::LoadedFile& file);
    void failed(const QString& path, const QString& message);
    void cancelled(const QString& path);

    void jobsChanged(QPrivateSignal);

private:
    struct Job;
    struct Remembered;

    void runNextJob();
    bool reportProgress(Job& job, qint64 done, qint64 size);
    void announce();
    void deliver();

    mutable std::mutex m_mutex; ///< guards the jobs
    std::list<Job> m_jobs;
    bool m_isAnnounced = false;
    std::list<Remembered> m_remembered;
    std::unique_ptr<QRunnable> m_worker;
    QThreadPool m_pool;
};

} // namespace loopscope
