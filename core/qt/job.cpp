#include "core/qt/job.h"

#include <QCoreApplication>

#include <algorithm>
#include <utility>

namespace loopscope {

JobPool::JobPool(int threads, QThread::Priority priority)
{
    setMaxThreadCount(threads);
    setThreadPriority(priority);
}

void Job::Control::report(qint64 done, qint64 total)
{
    if (isCancelled())
        throw Cancelled();
    const int percent = total > 0 ? static_cast<int>(100 * std::clamp<qint64>(done, 0, total) / total) : 0;
    if (std::exchange(m_percent, percent) != percent)
        m_promise.setProgressValue(percent);
}

void Job::cancel()
{
    if (!m_watcher)
        return;
    m_watcher->cancel();
    // The watcher is not deleted here, because this may be a call from one of its own signals.
    m_watcher->disconnect();
    m_watcher.release()->deleteLater();
}

void Job::launch(std::function<Ending(Control&)> work, Failed failed)
{
    cancel();
    if (!failed)
        failed = [](const QString& message) {
            qWarning("Background work failed: %s", qUtf8Printable(message));
        };
    const auto promise = std::make_shared<QPromise<Ending>>();
    promise->start();
    promise->setProgressRange(0, 100);
    m_watcher = std::make_unique<QFutureWatcher<Ending>>();
    QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, [this] {
        // A pool that is cleared drops work that has not begun, and that leaves no result to take.
        const Ending ending = m_watcher->isCanceled() ? Ending() : m_watcher->future().takeResult();
        cancel();
        if (ending)
            ending();
    });
    QObject::connect(m_watcher.get(), &QFutureWatcherBase::progressValueChanged, [this] {
        // A copy is called, because the call may destroy the job.
        if (const auto changed = m_onProgress)
            changed();
    });
    m_watcher->setFuture(promise->future());

    m_pool->start([promise, work = std::move(work), failed = std::move(failed)]() mutable {
        const auto failWith = [&](const QString& message) {
            promise->addResult(Ending([failed, message] { failed(message); }));
        };
        try {
            Control control(*promise);
            control.report();
            promise->addResult(work(control));
        } catch (const std::bad_alloc&) {
            failWith(QCoreApplication::translate("Job", "out of memory"));
        } catch (const std::exception& failure) {
            failWith(QString::fromUtf8(failure.what()));
        }
        work = {}; // what it holds, such as an open file, is let go before the owner hears
        promise->finish();
    });
}

} // namespace loopscope
