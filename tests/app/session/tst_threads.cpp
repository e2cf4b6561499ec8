#include "app/session/frame_driver.h"
#include "tests/support/test.h"

using namespace loopscope;

class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void framesCrossFromTheirOwnThread()
    {
        for (int round = 0; round < 5; ++round) {
            Frames fast;
            fast.display.set("hz", 1000);
            const PacedFeed frames(fast, realTime());
            frames.setPace(true, false, 1);
            int count = 0;
            const auto takeFrames = [&] {
                while (frames({}))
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
