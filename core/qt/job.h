#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

#include <exception>
#include <functional>
#include <memory>

namespace loopscope {

/// Thrown in a job's work to end it once it has been cancelled.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Threads for one kind of job. Declare it before the jobs that use it: it waits for their work when it goes.
class JobPool : public QThreadPool {
public:
    explicit JobPool(int threads, QThread::Priority priority = QThread::InheritPriority);
};

/// One piece of background work at a time, whose result comes back on the owner's thread. Starting another
/// piece, cancelling, or destroying the job drops the result that was to come. None of those waits, so the
/// work must own all that it touches.
class Job {
    /// What is left for the owner's thread to do once the work is over.
    using Ending = std::function<void()>;

public:
    /// The work's side of the job.
    class Control {
    public:
        explicit Control(QPromise<Ending>& promise) : m_promise(promise) {}

        bool isCancelled() const { return m_promise.isCanceled(); }
        /// `total` is 0 if it is unknown. Throws Cancelled if the job has been.
        void report(qint64 done = 0, qint64 total = 0);

    private:
        QPromise<Ending>& m_promise;
        int m_percent = 0;
    };

    using Failed = std::function<void(const QString& message)>;

    explicit Job(QThreadPool& pool = *QThreadPool::globalInstance()) : m_pool(&pool) {}
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    /// Runs `work(Control&)` on the pool, then `done(result)` here; or `failed`, if the work threw. Neither
    /// is called from inside start(), and either may start or destroy the job.
    template <typename Work, typename Done>
    void start(Work work, Done done, Failed failed = {})
    {
        launch(
            [work = std::move(work), done = std::move(done)](Control& control) mutable -> Ending {
                // Behind a pointer, so that a result need not be one that can be copied.
                const auto result = std::make_shared<decltype(work(control))>(work(control));
                return [result, done = std::move(done)]() mutable { done(std::move(*result)); };
            },
            std::move(failed));
    }

    void cancel();
    bool isRunning() const { return m_watcher != nullptr; }

    /// From 0 to 100, as the work last reported.
    int percent() const { return m_watcher ? m_watcher->progressValue() : 0; }
    void onProgress(std::function<void()> changed) { m_onProgress = std::move(changed); }

private:
    void launch(std::function<Ending(Control&)> work, Failed failed);

    QThreadPool* m_pool;
    std::unique_ptr<QFutureWatcher<Ending>> m_watcher;
    std::function<void()> m_onProgress;
};

} // namespace loopscope
