#include "app/latest_job.h"
#include "app/live/pacer.h"
#include "app/live/threaded_frames.h"
#include "tests/support/test.h"

#include <future>

using namespace loopscope;

class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheLatestJobIsDelivered()
    {
        LatestJob job;
        std::vector<int> delivered;
        for (int number = 1; number <= 50; ++number) {
            job.start([number] { return std::vector<int>(100, number); },
                      [&](const std::vector<int>& result) {
                          QCOMPARE(QThread::currentThread(), thread());
                          delivered.push_back(result.back());
                      });
        }
        QTRY_VERIFY(!job.isRunning());
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        QCOMPARE(delivered, std::vector{50});
    }

    void aJobMayOutliveItsOwner()
    {
        std::promise<int> gate;
        bool isDelivered = false;
        LatestJob().start([opened = gate.get_future().share()] { return opened.get(); },
                          [&](int) { isDelivered = true; });
        gate.set_value(1);
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        QVERIFY(!isDelivered);
    }

    void framesCrossFromTheirOwnThread()
    {
        for (int round = 0; round < 5; ++round) {
            ThreadedFrames frames(pacerNamed("deadline"), 1000);
            frames.setPace(true, false, 1);
            int count = 0;
            const auto takeFrames = [&] {
                while (frames.next({}))
                    ++count;
                return count;
            };
            QTRY_VERIFY(takeFrames() >= 10);
            frames.setPace(round % 2 == 0, false, 0.5);
        }
    }
};

LOOPSCOPE_TEST(ThreadsTest)
#include "tst_threads.moc"
