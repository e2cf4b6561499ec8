#include "core/qt/job.h"
#include "tests/support/test.h"

#include <QSemaphore>

#include <atomic>

using namespace loopscope;

class JobTest : public QObject {
    Q_OBJECT

    /// Lets a test hold a job's work at a known point.
    struct Gate {
        QSemaphore reached;
        QSemaphore opened;

        void pass()
        {
            reached.release();
            // A test that fails before it opens the gate must still end.
            static_cast<void>(opened.tryAcquire(1, 20'000));
        }
    };

    static auto returning(int value)
    {
        return [value](Job::Control&) { return value; };
    }

    /// Afterwards, every result that is going to be delivered has been.
    static void drain(JobPool& pool)
    {
        pool.waitForDone();
        QCoreApplication::sendPostedEvents();
    }

private slots:
    void theResultComesLaterOnTheOwnersThread()
    {
        JobPool pool(1);
        Job job(pool);
        QThread* worker = nullptr;
        QThread* receiver = nullptr;
        job.start([](Job::Control&) { return std::make_unique<QThread*>(QThread::currentThread()); },
                  [&](std::unique_ptr<QThread*> result) {
                      worker = *result;
                      receiver = QThread::currentThread();
                  });
        pool.waitForDone();
        QVERIFY(job.isRunning() && receiver == nullptr);
        drain(pool);
        QVERIFY(!job.isRunning());
        QVERIFY(receiver == thread());
        QVERIFY(worker != nullptr && worker != thread());
    }

    void onlyTheLatestResultIsDelivered()
    {
        Gate gate;
        std::atomic<bool> queuedWorkRan = false;
        JobPool pool(1);
        Job job(pool);
        QList<int> results;
        const auto keep = [&](int result) { results << result; };
        job.start(returning(1), keep);
        pool.waitForDone(); // the first has finished, the second will be running and the third queued
        job.start(
            [&](Job::Control&) {
                gate.pass();
                return 2;
            },
            keep);
        gate.reached.acquire();
        job.start(
            [&](Job::Control&) {
                queuedWorkRan = true;
                return 3;
            },
            keep);
        job.start(returning(4), keep);
        gate.opened.release();
        drain(pool);
        QCOMPARE(results, QList{4});
        QVERIFY(!queuedWorkRan);
    }

    void cancelledWorkEndsAtItsNextReport_data()
    {
        QTest::addColumn<bool>("destroys");
        QTest::newRow("cancelled") << false;
        QTest::newRow("outliving its owner") << true;
    }

    void cancelledWorkEndsAtItsNextReport()
    {
        QFETCH(bool, destroys);
        Gate gate;
        std::atomic<bool> sawCancel = false;
        std::atomic<bool> wentOn = false;
        JobPool pool(1);
        auto job = std::make_unique<Job>(pool);
        int calls = 0;
        job->start(
            [&](Job::Control& control) {
                gate.pass();
                sawCancel = control.isCancelled();
                control.report();
                wentOn = true;
                return 0;
            },
            [&](int) { ++calls; }, [&](const QString&) { ++calls; });
        gate.reached.acquire();
        if (destroys)
            job.reset();
        else
            job->cancel();
        QVERIFY(!job || !job->isRunning());
        QCOMPARE(pool.activeThreadCount(), 1); // neither of the two has waited
        gate.opened.release();
        drain(pool);
        QVERIFY(sawCancel && !wentOn);
        QCOMPARE(calls, 0);
    }

    void progressReachesAListenerThatCameLate()
    {
        Gate gate;
        JobPool pool(1);
        Job job(pool);
        job.start(
            [&](Job::Control& control) {
                control.report(3'000'000'000, 12'000'000'000);
                gate.pass();
                return 0;
            },
            [](int) {});
        int heard = -1;
        job.onProgress([&] { heard = job.percent(); });
        gate.reached.acquire();
        QCoreApplication::sendPostedEvents();
        gate.opened.release();
        QCOMPARE(heard, 25);
        drain(pool);
        QCOMPARE(job.percent(), 0);
    }

    void workThatThrowsFails()
    {
        JobPool pool(1);
        Job job(pool);
        QStringList heard;
        const auto done = [&](int) { heard << "done"; };
        const auto failed = [&](const QString& message) { heard << message; };
        job.start([](Job::Control&) -> int { throw InputError("bad file"); }, done, failed);
        drain(pool);
        job.start([](Job::Control&) -> int { throw std::bad_alloc(); }, done, failed);
        drain(pool);
        QCOMPARE(heard, QStringList({"bad file", "out of memory"}));
        QVERIFY(!job.isRunning());
    }

    void doneMayRestartOrDestroyTheJob()
    {
        JobPool pool(1);
        auto job = std::make_unique<Job>(pool);
        QList<int> results;
        job->start(returning(1), [&](int first) {
            job->start(returning(2), [&](int second) {
                job.reset();
                results << second;
            });
            results << first;
        });
        QTRY_COMPARE(results, QList({1, 2}));
        QVERIFY(!job);
    }

    void workThatThePoolDropsEndsTheJob()
    {
        Gate gate;
        JobPool pool(1);
        pool.start([&] { gate.pass(); });
        gate.reached.acquire();
        Job job(pool);
        int calls = 0;
        job.start(returning(1), [&](int) { ++calls; });
        pool.clear();
        gate.opened.release();
        drain(pool);
        QVERIFY(!job.isRunning());
        QCOMPARE(calls, 0);
    }
};

LOOPSCOPE_TEST(JobTest)
#include "tst_job.moc"
