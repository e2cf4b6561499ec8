#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

#include <memory>

namespace loopscope {

/// Runs work on the thread pool, and hands its result back on the owner's thread.
/// A newer job makes an older one's result stale, and a stale result is dropped.
class LatestJob {
public:
    bool isRunning() const { return m_watcher != nullptr; }
    void cancel() { m_watcher.reset(); }

    /// `work` must not throw, nor touch anything that the owner might change or destroy.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        const auto result = std::make_shared<std::optional<decltype(work())>>();
        const auto promise = std::make_shared<QPromise<void>>();
        m_watcher = std::make_unique<QFutureWatcher<void>>();
        QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, m_watcher.get(),
                         [this, result, done = std::move(done)] {
                             m_watcher.release()->deleteLater();
                             done(std::move(**result));
                         });
        m_watcher->setFuture(promise->future());
        promise->start();
        QThreadPool::globalInstance()->start([work = std::move(work), result, promise]() mutable {
            result->emplace(work());
            promise->finish();
        });
    }

private:
    std::unique_ptr<QFutureWatcher<void>> m_watcher;
};

} // namespace loopscope
