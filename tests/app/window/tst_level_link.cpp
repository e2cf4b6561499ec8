#include "app/session/session.h"
#include "app/stage/stage_view.h"
#include "app/window/level_link.h"
#include "tests/editor/view/editor_rig.h"

using namespace loopscope;
using namespace loopscope::test;

class LevelLinkTest : public QObject {
    Q_OBJECT

    /// An editor of two levels, and a game that is run frame by frame.
    struct Linked : EditorRig {
        Linked() : EditorRig("............\n.@.........o\n############\n\n.....\n.....\n...@o\n#####\n")
        {
            link.play({.mode = PlayMode::Practice});
            session.transport().pause();
        }

        void run(Keys keys)
        {
            session.setKeys(keys);
            for (int frame = 0; frame < 30; ++frame)
                session.transport().stepForward();
            session.setKeys({});
        }

        Session session;
        StageView stage{session};
        LevelLink link{session, document, editor, stage};
    };

private slots:
    void theTrailShowsOnComingBackAndStaysWithItsLevel()
    {
        Linked rig;
        rig.run({.right = true});
        rig.link.setEditing(true);
        QVERIFY(rig.canvas.trail().boundingRect().width() > 2);

        rig.editor.setCurrentIndex(1);
        rig.document.moveLevel(1, 0);
        rig.run({});
        QVERIFY(rig.canvas.trail().isEmpty());

        rig.editor.setCurrentIndex(1);
        rig.run({});
        rig.link.play({.level = 1, .mode = PlayMode::Practice});
        rig.run({});
        QVERIFY(rig.canvas.trail().boundingRect().width() > 2);
        QVERIFY(rig.canvas.trail().boundingRect().height() < 0.1);
    }

    void aRouteCanBeWatchedFromItsMiddle()
    {
        Linked rig;
        rig.link.watch(0, 60, std::make_shared<const KeyScript>(KeyScript::parse("0 R")), 1);
        rig.session.transport().pause();
        VERIFY_NEAR(rig.session.run().now().leadScene()->state().player.position.x, 8, 1e-6);
        for (int frame = 0; frame < 30; ++frame)
            rig.session.transport().stepForward();
        QCOMPARE(rig.session.run().now().leadScene()->state().status, Status::Won);
    }

    void movingALevelDoesNotRestartIt()
    {
        Linked rig;
        rig.link.setEditing(true);
        rig.run({.right = true});
        const int attempt = rig.session.run().now().attempt();
        rig.document.moveLevel(0, 1);
        QCOMPARE(rig.session.run().now().campaign().index(), 1);
        QCOMPARE(rig.session.run().now().attempt(), attempt);
    }
};

LOOPSCOPE_TEST(LevelLinkTest)
#include "tst_level_link.moc"
