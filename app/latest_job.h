#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>

#include <future>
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
        // The result goes by the standard future, which can carry what cannot be copied. Qt's gives the
        // signal.
        const auto outcome = std::make_shared<std::promise<decltype(work())>>();
        const auto result = std::make_shared<decltype(outcome->get_future())>(outcome->get_future());
        const auto promise = std::make_shared<QPromise<void>>();
        m_watcher = std::make_unique<QFutureWatcher<void>>();
        QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, m_watcher.get(),
                         [this, result, done = std::move(done)] {
                             m_watcher.release()->deleteLater();
                             done(result->get());
                         });
        m_watcher->setFuture(promise->future());
        promise->start();
        QThreadPool::globalInstance()->start([work = std::move(work), outcome, promise]() mutable {
            outcome->set_value(work());
            promise->finish();
        });
    }

private:
    std::unique_ptr<QFutureWatcher<void>> m_watcher;
};

} // namespace loopscope
