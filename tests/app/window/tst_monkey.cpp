#include "app/panels/level_checking.h"
#include "app/panels/script_pane.h"
#include "app/panels/sweep_view.h"
#include "app/session/run_diagnosis.h"
#include "app/store/recording.h"
#include "app/window/capture_opener.h"
#include "editor/view/file_controller.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/presents.h"

#include <QAbstractEventDispatcher>
#include <QClipboard>
#include <QDialog>
#include <QMenu>
#include <QPointer>
#include <QRegularExpression>

#include <random>

using namespace loopscope;
using namespace loopscope::test;

/// While one lives, the widgets' own timers fire only when told to, so that no move races the real clock.
class HeldTimers : public QObject {
public:
    HeldTimers() { qApp->installEventFilter(this); }

    void fireAllOf(const QObject& parent)
    {
        const QList<QTimer*> timers = parent.findChildren<QTimer*>();
        for (const QPointer<QTimer>& timer : QList<QPointer<QTimer>>(timers.begin(), timers.end())) {
            if (timer && timer->isActive()) {
                QTimerEvent due(timer->timerId());
                static_cast<QObject*>(timer)->event(&due);
            }
        }
    }

    bool eventFilter(QObject* target, QEvent* event) override
    {
        const auto waits = [&](const QAbstractEventDispatcher::TimerInfo& timer) {
            return timer.timerId == static_cast<QTimerEvent*>(event)->timerId() && timer.interval > 0;
        };
        return event->type() == QEvent::Timer &&
               std::ranges::any_of(QAbstractEventDispatcher::instance()->registeredTimers(target), waits);
    }
};

/// Random clicks, keys and actions on the real window. LOOPSCOPE_MONKEY_SEEDS=200 makes a long run of it.
class MonkeyTest : public QObject {
    Q_OBJECT

    int below(qsizetype limit) { return static_cast<int>(m_random() % static_cast<unsigned>(limit)); }
    QPoint pointIn(const QWidget& widget) { return {below(widget.width()), below(widget.height())}; }

    void useMouse(MainWindow& window)
    {
        QWindow* surface = window.windowHandle();
        const QPoint at = pointIn(window);
        const auto button = std::array{Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::RightButton,
                                       Qt::MiddleButton}[below(5)];
        const auto modifier =
            std::array{Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::AltModifier}[below(4)];
        const QPoint to = below(2) == 0 ? at : (at * 3 + pointIn(window)) / 4;
        QTest::mousePress(surface, button, modifier, at);
        QTest::mouseMove(surface, to);
        QTest::mouseRelease(surface, button, modifier, to);
    }

    void useWheel(MainWindow& window)
    {
        const QPoint at = pointIn(window);
        QWidget* under = window.childAt(at);
        if (under == nullptr)
            return;
        QWheelEvent turn(under->mapFrom(&window, at), window.mapToGlobal(at), {}, {0, 120 * (below(7) - 3)},
                         {}, below(2) == 0 ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(under, &turn);
    }

    void useKey(MainWindow& window)
    {
        constexpr std::array special{Qt::Key_Left, Qt::Key_Right,  Qt::Key_Up,     Qt::Key_Down,
                                     Qt::Key_Tab,  Qt::Key_Return, Qt::Key_Escape, Qt::Key_Delete,
                                     Qt::Key_Home, Qt::Key_End,    Qt::Key_Space};
        const auto action = std::array{QTest::Click, QTest::Click, QTest::Press, QTest::Release}[below(4)];
        const Qt::Key key =
            below(2) == 0 ? special[below(special.size())] : static_cast<Qt::Key>('#' + below('Z' - '#'));
        QTest::keyEvent(action, window.windowHandle(), key,
                        below(5) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
    }

    void useAction(MainWindow& window)
    {
        const QList<QMenu*> menus = window.findChildren<QMenu*>();
        const QList<QAction*> actions = menus[below(menus.size())]->actions();
        QAction* action = actions.isEmpty() ? nullptr : actions[below(actions.size())];
        if (action != nullptr && action->isEnabled() &&
            action->shortcut() != QKeySequence(Qt::CTRL | Qt::Key_Q))
            action->trigger();
    }

    static void dismissWhatIsOpen()
    {
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        for (QWidget* top : QApplication::topLevelWidgets()) {
            if (auto* dialog = qobject_cast<QDialog*>(top); dialog != nullptr && dialog->isVisible())
                dialog->close();
        }
    }

    /// Lets all that a move set off come to its end, so that the next does not depend on which came first.
    static void settle(WindowRig& rig, HeldTimers& timers)
    {
        auto& diagnosis = rig.find<RunDiagnosis>();
        for (int round = 0; round < 2; ++round) {
            QCoreApplication::processEvents();
            dismissWhatIsOpen();
            rig.window.activateWindow();
            for (diagnosis.refresh(); rig.session.isBusy() || diagnosis.isBusy(); diagnosis.refresh())
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            timers.fireAllOf(rig.window);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
        QCoreApplication::processEvents();
    }

    static void open(WindowRig& rig, const QString& view, int round)
    {
        rig.window.pages().setEditing(view == "grid" || view == "jumps");
        if (view == "capture" || view == "log") {
            LoadedFile file{
                .path = view == "log"
                            ? dataPath("cases/frames/own-loop.log")
                            : rig.written("game.csv", presentMonCapture(600, [](int index, Present& row) {
                                              row.length = index % 100 == 50 ? 60 : 10;
                                          }))};
            loadFile(file);
            rig.window.captures().use(file, round == 1);
            QTRY_VERIFY(rig.session.scenario().frames.hasEnd());
        } else if (view == "script") {
            rig.session.start(Session::firstScenario());
            rig.window.inspectPage().scripts().desk().begin(
                "loop.js", readBytes(sourcePath("resources/scripts/1-accumulator.js")));
            QTRY_VERIFY_WITH_TIMEOUT(std::ranges::any_of(rig.session.running().lanes, &LaneChoice::script),
                                     30'000);
        } else if (view == "sweep") {
            rig.window.pages().pageActions().last()->trigger();
            QVERIFY(rig.find<SweepView>().isVisible());
        } else if (view == "grid") {
            rig.window.levelFiles().open(
                LevelFile::open(rig.written(QString("settings%1.py").arg(round),
                                            readBytes(dataPath("cases/levels/settings.py.sample")))));
        } else {
            rig.window.levelFiles().open(
                LevelFile::open(rig.written(QString("pit%1.txt").arg(round),
                                            "..........\n..........\n..........\n@........o\n###++++###\n")));
            BackgroundChecker& checker = rig.find<LevelChecking>().checker();
            checker.setEnabled(true);
            QTRY_VERIFY_WITH_TIMEOUT(checker.at(0, 60).tightest() != nullptr, 60'000);
            rig.find<QAction>("nextJump").trigger();
        }
    }

    void monkeyWith(WindowRig& rig, int seed, int count = 400)
    {
        m_random.seed(seed);
        // The offscreen platform's remarks on what it cannot do are not ours.
        QTest::failOnWarning(QRegularExpression("^(?!This plugin does not support)"));

        // Routes are found on other threads, in no fixed order.
        rig.window.disconnect(&rig.find<LevelChecking>(), &LevelChecking::routeReady, nullptr, nullptr);
        rig.find<LevelChecking>().checker().setEnabled(false);
        // Typing in a list searches it, and a pause in the typing would start the search afresh.
        QApplication::setKeyboardInputInterval(std::numeric_limits<int>::max());
        HeldTimers timers;
        // This ends a dialog or a menu that runs an event loop of its own.
        QTimer janitor;
        janitor.callOnTimeout([level = thread()->loopLevel(), this] {
            if (thread()->loopLevel() > level)
                dismissWhatIsOpen();
        });
        janitor.start(0);
        for (int move = 0; move < count; ++move) {
            const auto moves =
                std::array{&MonkeyTest::useMouse, &MonkeyTest::useMouse, &MonkeyTest::useWheel,
                           &MonkeyTest::useKey,   &MonkeyTest::useKey,   &MonkeyTest::useAction};
            (this->*moves[below(moves.size())])(rig.window);
            settle(rig, timers);
            if (below(10) == 0)
                rig.runFrames(below(20));
            rig.time.advance(std::chrono::milliseconds(below(25)));
            settle(rig, timers);
        }
    }

    std::mt19937 m_random;

private slots:
    void nothingCrashesOrWarns_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(3, qEnvironmentVariableIntValue("LOOPSCOPE_MONKEY_SEEDS"));
             ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void nothingCrashesOrWarns()
    {
        QFETCH(int, seed);
        WindowRig rig;
        rig.window.pages().setEditing(seed % 2 == 0);
        monkeyWith(rig, seed);
        // Whatever was done to it, the run is still a function of its log.
        QCOMPARE(Run::replayed(rig.session.run().log()).now().lanes().front().scene()->state(),
                 rig.session.run().now().lanes().front().scene()->state());
        rig.window.restoreSettings({});
    }

    void noOtherViewCrashesOrWarns_data()
    {
        QTest::addColumn<QString>("view");
        QTest::addColumn<int>("seed");
        for (const char* view : {"capture", "log", "script", "sweep", "grid", "jumps"}) {
            for (int seed = 1; seed <= std::max(1, qEnvironmentVariableIntValue("LOOPSCOPE_MONKEY_SEEDS"));
                 ++seed)
                QTest::addRow("%s, seed %d", view, seed) << view << seed;
        }
    }

    /// The moves soon leave a view, so it is opened again several times.
    void noOtherViewCrashesOrWarns()
    {
        QFETCH(QString, view);
        QFETCH(int, seed);
        WindowRig rig;
        for (int round = 0; round < 3 && !QTest::currentTestFailed(); ++round) {
            rig.window.restoreSettings({});
            open(rig, view, round);
            monkeyWith(rig, 3 * seed + round, 60);
        }
        rig.window.restoreSettings({});
    }

    void aSeedAlwaysGivesTheSameRun()
    {
        const auto recordingOf = [this](int seed) {
            QGuiApplication::clipboard()->clear();
            WindowRig rig;
            monkeyWith(rig, seed);
            QByteArray bytes = recordingBytes(rig.session.run().log());
            rig.window.restoreSettings({});
            return bytes;
        };
        QCOMPARE(recordingOf(5), recordingOf(5));
    }
};

LOOPSCOPE_TEST(MonkeyTest)
#include "tst_monkey.moc"
