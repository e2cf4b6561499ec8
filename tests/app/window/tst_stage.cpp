#include "app/graphs/run_graphs.h"
#include "tests/app/window/window_rig.h"

#include <QPainter>

using namespace loopscope;
using namespace loopscope::test;

class StageTest : public QObject {
    Q_OBJECT

private slots:
    void sixBoxesStayLargeEnoughToSee()
    {
        constexpr int label = 28;
        QVERIFY(BoxRow({0, 0, 550, 60}, label).track.height() >= 18);
        QVERIFY(BoxRow({0, 0, 550, 180}, label).track.top() > label);
    }

    void boxesThatHavePartedShareALongerTrack()
    {
        WindowRig rig;
        rig.session.start(
            {.lanes = {{"fixed"}, {"raw"}}, .frames = {.kind = Frames::Simulated}, .boxSpeed = 1200});
        rig.runFrames(60);
        QCOMPARE(boxTrackLength(rig.session.shown(), {0, 1}), MovingBox::track);
        rig.transport.hitch(fromMs(1000));
        rig.runFrames(2);
        QCOMPARE(boxTrackLength(rig.session.shown(), {0, 1}), 4 * MovingBox::track);
        QCOMPARE(boxTrackLength(rig.session.shown(), {1}), MovingBox::track);
    }

    void aLanesNameShowsWhatTellsItApart()
    {
        WindowRig rig;
        rig.session.start({.lanes = {{"fixed:interpolate=on"}, {"fixed:rate=30,interpolate=on"}}});
        QCOMPARE(rig.session.laneName(0), "fixed:rate=60,interpolate=on");
        QCOMPARE(rig.transport.laneNames()[1].brief, "fixed:rate=30");
    }

    void theStageShowsAPastFrameAsItWas()
    {
        WindowRig rig;
        QTest::keyPress(&rig.stage, Qt::Key_Right);
        rig.runFrames(20);
        const QImage then = rig.stage.grab().toImage();
        rig.runFrames(40);
        QVERIFY(rig.stage.grab().toImage() != then);
        rig.transport.goTo(rig.session.run().momentOf(0, 20));
        QCOMPARE(rig.stage.grab().toImage(), then);
    }

    void redrawingOnlyChangesGivesTheSamePicture()
    {
        WindowRig rig;
        rig.session.addLane({"variable"});
        StagePicture picture;
        picture.setCanvas({600, 400}, QFont(), 1);
        QImage patched(600, 400, QImage::Format_RGB32);
        QImage whole = patched.copy();
        int partial = 0;
        for (int frame = 0; frame < 150; ++frame) {
            rig.session.setKeys({.right = frame > 20, .up = frame % 40 < 9});
            rig.runFrames(1);
            const QRegion changed = picture.layOut(rig.transport, {}, {});
            partial += changed != QRegion(whole.rect()) ? 1 : 0;
            QPainter patcher(&patched);
            for (const QRect& part : changed) {
                patcher.setClipRect(part);
                picture.draw(patcher, rig.session.shown(), part);
            }
            QPainter painter(&whole);
            picture.draw(painter, rig.session.shown(), whole.rect());
            QCOMPARE(patched, whole);
        }
        QVERIFY(partial > 20);
    }
};

LOOPSCOPE_TEST(StageTest)
#include "tst_stage.moc"
