#include "app/panels/check_panel.h"
#include "app/session/background_checker.h"
#include "editor/formats/file_document.h"
#include "tests/support/test.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QUndoStack>

using namespace loopscope;
using namespace loopscope::test;

class BackgroundCheckerTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 250'000; ///< under a sanitizer the search is many times slower

    static constexpr auto easy = "......\n......\n......\n@....o\n######";
    static constexpr auto walled = "...#..\n...#..\n...#..\n@..#.o\n######";
    /// Neither a route nor a proof is to be found, so its check goes on for as long as it may.
    static constexpr auto endless =
        "=..............#####\n................v...\n.o.@............v..o\n####################";

    struct Bench {
        explicit Bench(const QByteArrayList& plans)
        {
            // Before loading, which starts a thread. At idle priority a busy machine would starve the test.
            checker.setPriority(QThread::NormalPriority);
            document.load(LevelFile::fromBytes(plans.join("\n\n")));
        }

        FileDocument document;
        BackgroundChecker checker{document};
    };

private slots:
    void givesEveryLevelAStandingAndThenRests()
    {
        Bench bench({easy, walled, readBytes(dataPath("reference/game/seventh-cell.txt")).trimmed(),
                     "....\n@.$o\n####"});
        VerdictModel model(bench.document, bench.checker);
        const QAbstractItemModelTester tester(&model);
        QCOMPARE(bench.checker.standing(0), LevelStanding::Checking);
        QTRY_VERIFY_WITH_TIMEOUT(bench.checker.isIdle(), patienceMs);
        QCOMPARE(bench.checker.standing(0), LevelStanding::Winnable);
        QCOMPARE(bench.checker.standing(1), LevelStanding::Unwinnable);
        QCOMPARE(bench.checker.standing(2), LevelStanding::RateDependent);
        QCOMPARE(bench.checker.standing(3), LevelStanding::Unknown);
        VERIFY_CONTAINS(model.index(1, 2).data(Qt::ToolTipRole).toString(), "sealed off");
        QVERIFY(!model.index(2, 0).data(Qt::DecorationRole).isNull());
        QVERIFY(model.index(1, 0).data(Qt::DecorationRole).isNull());

        bench.checker.setRates({144, 200});
        QCOMPARE(model.columnCount(), 3);
        QCOMPARE(bench.checker.at(2, 144).progress, RateCheck::Final);
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(0), LevelStanding::Winnable, patienceMs);
    }

    void anEditCancelsTheCheckBeforeIt()
    {
        Bench bench({endless});
        bench.checker.setRates({60});
        bench.checker.setMostWork(std::numeric_limits<std::int64_t>::max());
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.at(0, 60).progress, RateCheck::Looking, patienceMs);
        bench.document.editPlan(0, Plan::fromText(easy), "edit");
        QCOMPARE(bench.checker.standing(0), LevelStanding::Checking);
        QTRY_VERIFY_WITH_TIMEOUT(bench.checker.isIdle(), patienceMs);
        QCOMPARE(bench.checker.standing(0), LevelStanding::Winnable);
    }

    void aLongLookGivesWayAndEndsUnknown()
    {
        Bench bench({endless, easy});
        bench.checker.setRates({60});
        bench.checker.setMostWork(std::numeric_limits<std::int64_t>::max());
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(1), LevelStanding::Winnable, patienceMs);
        bench.document.editPlan(1, Plan::fromText(walled), "edit");
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(1), LevelStanding::Unwinnable, patienceMs);

        bench.checker.setEnabled(false);
        QTRY_VERIFY_WITH_TIMEOUT(bench.checker.isIdle(), patienceMs);
        bench.checker.setMostWork(1'000'000);
        bench.checker.setEnabled(true);
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(0), LevelStanding::Unknown, patienceMs);
    }

    void checksTheCurrentLevelFirst()
    {
        Bench bench(QByteArrayList(40, easy));
        bench.checker.setEnabled(false);
        QTRY_VERIFY_WITH_TIMEOUT(bench.checker.isIdle(), patienceMs);
        bench.checker.setCurrentLevel(30);
        QSignalSpy updates(&bench.checker, &BackgroundChecker::levelUpdated);
        bench.checker.setEnabled(true);
        QTRY_VERIFY_WITH_TIMEOUT(!updates.isEmpty(), patienceMs);
        // With several workers, the next level starts beside it.
        const int first = updates.first().first().toInt();
        QVERIFY(first == 30 || first == 31);
    }

    void waitsForTheEndOfAStrokeAndKeepsTheRoute()
    {
        Bench bench({easy});
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(0), LevelStanding::Winnable, patienceMs);
        const auto route = bench.checker.at(0, 60).result.route;

        bench.document.continueStroke(0, Plan::fromText(walled), "paint");
        QCOMPARE(bench.checker.standing(0), LevelStanding::Checking);
        QVERIFY(bench.checker.isIdle());
        bench.document.endStroke();
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(0), LevelStanding::Unwinnable, patienceMs);
        bench.document.undoStack()->undo();
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(0), LevelStanding::Winnable, patienceMs);
        QCOMPARE(bench.checker.at(0, 60).result.route, route);

        bench.document.continueStroke(0, Plan::fromText(walled), "paint");
        bench.document.cancelStroke();
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(0), LevelStanding::Winnable, patienceMs);
    }

    void aRouteLosesItsDetourWithTheCoin()
    {
        Bench bench({"..............\n..............\n........@...o.\n##############"});
        bench.checker.setRates({60});
        const auto seconds = [&] {
            const bool isWon = QTest::qWaitFor(
                [&] { return bench.checker.standing(0) == LevelStanding::Winnable; }, patienceMs);
            return isWon ? bench.checker.at(0, 60).result.seconds : -1;
        };
        const double direct = seconds();
        Plan plan = bench.document.plan(0);
        plan.rows[2][5] = 'o';
        bench.document.editPlan(0, plan, "edit");
        QVERIFY(seconds() > direct);
        bench.document.undoStack()->undo();
        QCOMPARE(seconds(), direct);
    }

    void followsTheListAndTheRules()
    {
        Bench bench({easy, walled, "..o\n...\n...\n...\n@..\n###"});
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(2), LevelStanding::Winnable, patienceMs);
        QTRY_VERIFY_WITH_TIMEOUT(bench.checker.isIdle(), patienceMs);
        bench.document.moveLevel(1, 0);
        QCOMPARE(bench.checker.standing(0), LevelStanding::Unwinnable);
        QVERIFY(bench.checker.isIdle());
        bench.document.removeLevel(0);
        QCOMPARE(bench.checker.count(), 2);

        bench.document.setRules({.jumpSpeed = 5});
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(1), LevelStanding::Unwinnable, patienceMs);
        bench.document.load(LevelFile::fromBytes(walled));
        QCOMPARE(bench.checker.standing(0), LevelStanding::Checking);
        QTRY_COMPARE_WITH_TIMEOUT(bench.checker.standing(0), LevelStanding::Unwinnable, patienceMs);
    }

    void findsARouteOnRequestAtAnyRate()
    {
        Bench bench({walled, easy});
        bench.checker.setEnabled(false);
        QStringList answers;
        connect(&bench.checker, &BackgroundChecker::routeReady, this,
                [&](int index, double rate, const auto& route) {
                    answers << QString("%1 %2 %3").arg(index).arg(rate).arg(route ? "route" : "none");
                });
        bench.checker.requestRoute(0, 20);
        bench.checker.requestRoute(1, 47);
        QVERIFY(answers.isEmpty());
        QTRY_COMPARE_WITH_TIMEOUT(answers, QStringList("1 47 route"), patienceMs);

        // The answer is about the level as it is when the answer comes.
        bench.checker.requestRoute(1, 47);
        bench.checker.setCurrentLevel(1);
        bench.document.editPlan(1, Plan::fromText(walled), "edit");
        QTRY_COMPARE_WITH_TIMEOUT(answers.mid(1), QStringList("1 47 none"), patienceMs);
    }

    void canBeDestroyedWhileItWorks()
    {
        Bench bench({endless});
        bench.checker.setMostWork(std::numeric_limits<std::int64_t>::max());
        bench.checker.requestRoute(0, 60);
        QCoreApplication::processEvents();
        QVERIFY(!bench.checker.isIdle());
    }
};

LOOPSCOPE_TEST(BackgroundCheckerTest)
#include "tst_background_checker.moc"
