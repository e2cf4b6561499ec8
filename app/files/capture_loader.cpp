#include "app/files/capture_loader.h"

#include "core/qt/byte_source.h"

#include <QDateTime>
#include <QFileInfo>

namespace loopscope {
namespace {

/// Equal stamps mean the same content, read the same way. Empty for what is not a plain file.
QString stampOfFile(const QString& path, const CaptureOptions& options)
{
    if (!ByteSource::isPlainFile(path))
        return {};
    const QFileInfo info(path);
    return QStringList{info.canonicalFilePath(),
                       QString::number(info.size()),
                       QString::number(info.lastModified().toMSecsSinceEpoch()),
                       QString::number(info.metadataChangeTime().toMSecsSinceEpoch()),
                       options.process,
                       options.stream,
                       options.column,
                       options.unit ? timeUnitSymbol(*options.unit) : QString()}
        .join('\n');
}

} // namespace

struct CaptureLoader::Job {
    enum State { Waiting, Running, Finished };

    LoadedFile file;
    QString stamp;
    QString error;
    State state = Waiting;
    int percent = 0;
    bool isCancelled = false;
};

struct CaptureLoader::Remembered {
    QString stamp;
    std::weak_ptr<const Capture> capture;
    std::weak_ptr<const RunLog> recording;
    std::vector<double> displays;
};

// All that passes between threads goes through m_mutex: the one worker and the signal carry no data.
CaptureLoader::CaptureLoader(QObject* parent)
    : QObject(parent), m_worker(QRunnable::create([this] { runNextJob(); }))
{
    m_worker->setAutoDelete(false);
    m_pool.setMaxThreadCount(mostAtOnce);
    m_pool.setThreadPriority(QThread::LowPriority); // not idle: a starved worker could hold m_mutex
    connect(this, &CaptureLoader::jobsChanged, this, &CaptureLoader::deliver, Qt::QueuedConnection);
}

CaptureLoader::~CaptureLoader()
{
    cancelAll();
    m_pool.waitForDone();
    const std::scoped_lock lock(m_mutex);
    m_jobs.clear();
}

void CaptureLoader::load(const QString& path, const CaptureOptions& options)
{
    Job job{.file = {.path = path, .options = options}, .stamp = stampOfFile(path, options)};
    job.file.options.namesFlags = false; // what is loaded here is shown in the window
    std::erase_if(m_remembered,
                  [](const Remembered& one) { return one.capture.expired() && one.recording.expired(); });
    if (const auto known = std::ranges::find(m_remembered, job.stamp, &Remembered::stamp);
        known != m_remembered.end()) {
        job.file.capture = known->capture.lock();
        job.file.recording = known->recording.lock();
        if (job.file.capture)
            job.file.displays = known->displays;
    }
    {
        const std::scoped_lock lock(m_mutex);
        const auto isSame = [&](const Job& other) {
            return !other.isCancelled && other.stamp == job.stamp &&
                   (!job.stamp.isEmpty() || other.file.path == path);
        };
        if (std::ranges::any_of(m_jobs, isSame))
            return;
        m_jobs.push_back(std::move(job));
        announce();
    }
    m_pool.start(m_worker.get());
}

void CaptureLoader::cancel(const QString& path)
{
    const std::scoped_lock lock(m_mutex);
    for (Job& job : m_jobs) {
        job.isCancelled = job.isCancelled || job.file.path == path;
        if (job.isCancelled && job.state == Job::Waiting)
            job.state = Job::Finished;
    }
    announce();
}

void CaptureLoader::cancelAll()
{
    for (const QString& path : pending())
        cancel(path);
}

QStringList CaptureLoader::pending() const
{
    const std::scoped_lock lock(m_mutex);
    QStringList paths;
    for (const Job& job : m_jobs) {
        if (!job.isCancelled)
            paths << job.file.path;
    }
    return paths;
}

int CaptureLoader::percentDone() const
{
    const std::scoped_lock lock(m_mutex);
    int sum = 0;
    for (const Job& job : m_jobs)
        sum += job.percent;
    return m_jobs.empty() ? 100 : sum / static_cast<int>(m_jobs.size());
}

void CaptureLoader::runNextJob()
{
    std::unique_lock lock(m_mutex);
    const auto job = std::ranges::find(m_jobs, Job::Waiting, &Job::state);
    if (job == m_jobs.end())
        return;
    job->state = Job::Running;
    LoadedFile file = job->file;
    lock.unlock();
    QString error;
    try {
        loadFile(file, [&](qint64 done, qint64 size) { return reportProgress(*job, done, size); });
    } catch (const std::bad_alloc&) {
        error = tr("%1: out of memory").arg(file.path);
    } catch (const std::exception& failure) {
        error = QString::fromUtf8(failure.what());
    }
    lock.lock();
    job->file = std::move(file);
    job->error = std::move(error);
    job->state = Job::Finished;
    announce();
}

bool CaptureLoader::reportProgress(Job& job, qint64 done, qint64 size)
{
    const std::scoped_lock lock(m_mutex);
    if (const int percent = size > 0 ? static_cast<int>(100 * std::min(done, size) / size) : 0;
        percent != job.percent) {
        job.percent = percent;
        announce();
    }
    return !job.isCancelled;
}

/// With m_mutex held. However much happens, one call of deliver() is waiting at most.
void CaptureLoader::announce()
{
    if (!std::exchange(m_isAnnounced, true))
        emit jobsChanged(QPrivateSignal());
}

void CaptureLoader::deliver()
{
    // One at a time, since a receiver may show a dialog, or cancel the rest.
    std::list<Job> finished;
    {
        const std::scoped_lock lock(m_mutex);
        m_isAnnounced = false;
        if (const auto job = std::ranges::find(m_jobs, Job::Finished, &Job::state); job != m_jobs.end()) {
            finished.splice(finished.end(), m_jobs, job);
            announce();
        }
    }
    emit progressChanged();
    if (finished.empty())
        return;
    const Job& job = finished.front();
    if (job.isCancelled) {
        emit cancelled(job.file.path);
    } else if (!job.error.isEmpty()) {
        emit failed(job.file.path, job.error);
    } else {
        std::erase_if(m_remembered, [&](const Remembered& one) { return one.stamp == job.stamp; });
        if (!job.stamp.isEmpty())
            m_remembered.push_back({job.stamp, job.file.capture, job.file.recording, job.file.displays});
        emit loaded(job.file);
    }
}

} // namespace loopscope
