#include "app/graphs/graph_panel.h"
#include "app/graphs/overview_strip.h"
#include "app/panels/statistics_panel.h"
#include "tests/app/graphs/sample_run.h"
#include "tests/support/test.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMenu>
#include <QSignalSpy>

using namespace loopscope;
using namespace std::chrono_literals;

class GraphPanelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::SampleRun> m_sample;
    std::unique_ptr<GraphPanel> m_panel;
    int m_paints = 0;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        m_paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

    QWindow* window() const { return m_panel->windowHandle(); }
    TimeRange view() const { return m_panel->view().range(); }
    const Graph& dt() const { return m_panel->stack().graphs().front(); }
    QPoint placeOf(Nanoseconds time) const
    {
        return {m_panel->stack().time().xOf(time), dt().plot().center().y()};
    }
    QPoint placeOf(qint64 frame) const
    {
        return placeOf(m_sample->run.momentOf(0, frame).time - test::SampleRun::frame / 2);
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(m_panel.get(), key, modifiers);
    }

    void addFrames(int count) const
    {
        m_sample->add(count);
        m_panel->framesAdded();
    }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton) const
    {
        QTest::mousePress(window(), button, modifiers, from);
        QTest::mouseMove(window(), (from + to) / 2);
        QTest::mouseMove(window(), to);
        QTest::mouseRelease(window(), button, modifiers, to);
    }

    void wheel(QPoint at, QPoint turn) const
    {
        QWheelEvent event(at, m_panel->mapToGlobal(at), {}, turn, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(m_panel.get(), &event);
    }

    static QAction* actionIn(const QMenu& menu, const QString& start)
    {
        const QList<QAction*> actions = menu.actions();
        return *std::ranges::find_if(
            actions, [&](QAction* action) { return action->text().remove('&').startsWith(start); });
    }

private slots:
    void init()
    {
        m_sample = std::make_unique<test::SampleRun>(std::vector<std::string>{"fixed:rate=50", "variable"});
        m_sample->add(3600);
        m_panel = std::make_unique<GraphPanel>();
        m_panel->resize(620, 750);
        m_panel->setData(m_sample->graphData());
        m_panel->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_panel.get()));
    }

    void cleanup() { m_panel.reset(); }

    void followsLiveUntilMovedAway()
    {
        addFrames(10);
        QCOMPARE(view().to, m_sample->run.now().time());
        wheel(placeOf(3600), {120, 0});
        const TimeRange held = view();
        addFrames(10);
        QCOMPARE(view(), held);
        QSignalSpy live(m_panel.get(), &GraphPanel::liveRequested);
        press(Qt::Key_End);
        addFrames(10);
        QCOMPARE(view().to, m_sample->run.now().time());
        QCOMPARE(live.count(), 1);
        press(Qt::Key_F);
        addFrames(2000);
        QVERIFY(view().from == 0s && view().to >= m_sample->run.now().time());
    }

    void zoomsAboutThePointer()
    {
        m_sample->add(1, 30ms);
        addFrames(2000);
        m_panel->fitAll();
        const QPoint pointer = placeOf(3601) + QPoint(2, 0);
        while (view().span() > 100ms)
            wheel(pointer, {0, 120});
        // At first the pointer was 300 ms from the spike.
        VERIFY_NEAR(toMs(m_panel->stack().time().timeAt(pointer.x())),
                    toMs(m_sample->run.momentOf(0, 3601).time), 50);
        for (int notch = 0; notch < 40; ++notch)
            wheel(pointer, {0, -120});
        QCOMPARE(view(), (TimeRange{0s, m_sample->run.now().time()}));

        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, pointer,
                                  pointer, pointer, 0.5, {});
        QApplication::sendEvent(m_panel.get(), &pinch);
        QVERIFY(view().span() < 70s);
        press(Qt::Key_L);
        press(Qt::Key_Minus);
        addFrames(1);
        QCOMPARE(view(), (TimeRange{m_sample->run.now().time() - 4s, m_sample->run.now().time()}));
    }

    void mouseAndKeysMoveTheCursor()
    {
        QSignalSpy requests(m_panel.get(), &GraphPanel::cursorRequested);
        drag(placeOf(3500), placeOf(3540));
        QCOMPARE(requests.front().front().value<Moment>().sharedFrames, 3500);
        QCOMPARE(requests.back().front().value<Moment>().sharedFrames, 3540);
        press(Qt::Key_Left);
        QCOMPARE(requests.back().front().value<Moment>().sharedFrames, 3539);
        press(Qt::Key_Home);
        press(Qt::Key_Left);
        QCOMPARE(requests.back().front().value<Moment>().sharedFrames, 1);
        QCOMPARE(view().from, 0s);

        requests.clear();
        m_panel->setCursorMoment(m_sample->run.momentOf(0, 1800));
        QVERIFY(view().from < 30s && view().to > 30s);
        m_panel->setCursorMoment({});
        QCOMPARE(view().to, m_sample->run.now().time());
        QVERIFY(requests.isEmpty());
    }

    void steppingToThePresentKeepsTheZoom()
    {
        m_panel->setCursorMoment(m_sample->run.momentOf(0, 3599));
        press(Qt::Key_Plus);
        m_panel->setCursorMoment({});
        addFrames(0);
        QCOMPARE(view().span(), 1s);
        addFrames(1);
        QCOMPARE(m_panel->view().mode(), TimeView::Mode::Live);
    }

    void dragsPanAndSelect()
    {
        m_panel->showRange(10s, 12s);
        drag(placeOf(11s), placeOf(11'500ms), {}, Qt::MiddleButton);
        VERIFY_NEAR(toSeconds(view().from), 9.5, 0.02);

        QSignalSpy changes(m_panel.get(), &GraphPanel::selectionChanged);
        drag(placeOf(11s), placeOf(10s), Qt::ShiftModifier);
        VERIFY_NEAR(toSeconds(m_panel->selection()->first), 10, 0.01);
        VERIFY_NEAR(toSeconds(m_panel->selection()->second), 11, 0.01);
        QVERIFY(!changes.isEmpty() && !m_panel->cursorMoment());
        press(Qt::Key_Z);
        VERIFY_NEAR(toSeconds(view().span()), 1.1, 0.02);
        press(Qt::Key_Escape);
        QVERIFY(!m_panel->selection());

        m_panel->setCursorMoment(m_sample->run.momentOf(0, 100));
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Left})
            press(key, Qt::ShiftModifier);
        QCOMPARE(m_panel->selection(),
                 std::pair(m_sample->run.momentOf(0, 100).time, m_sample->run.momentOf(0, 102).time));
    }

    void overviewMovesAndStretchesTheView()
    {
        const auto* strip = m_panel->findChild<OverviewStrip*>();
        m_panel->showRange(0s, 10s);
        QTest::mouseClick(window(), Qt::LeftButton, {}, strip->geometry().center());
        VERIFY_NEAR(toSeconds(view().from), 25, 0.3);
        const QPoint edge = strip->pos() + QPoint(strip->handle().right(), 5);
        drag(edge, edge + QPoint(strip->width() / 6, 0));
        VERIFY_NEAR(toSeconds(view().from), 25, 0.3);
        VERIFY_NEAR(toSeconds(view().to), 45, 0.5);
    }

    void hoverReadsTheFrameUnderThePointer()
    {
        m_sample->add(1, 150ms);
        addFrames(30);
        m_panel->setLaneShown(1, false);
        QTest::mouseMove(window(), placeOf(3601));
        QCOMPARE(dt().readings()[0].text(), "raw 150.0");
        QCOMPARE(dt().readings()[1].text(), "used 100.0");
        QTest::mouseMove(window(), QPoint(2, 300));
        QCOMPARE(dt().readings()[0].text(), "raw 16.67");
    }

    void legendHidesAndShowsLanes()
    {
        QSignalSpy changes(m_panel.get(), &GraphPanel::laneVisibilityChanged);
        const QImage both = m_panel->grab(m_panel->stack().plots()).toImage();
        for (QAbstractButton* button : m_panel->findChildren<QAbstractButton*>()) {
            if (button->accessibleName() == "variable")
                QTest::mouseClick(button, Qt::LeftButton);
        }
        m_panel->setData(m_sample->graphData());
        QVERIFY(m_panel->isLaneShown(0) && !m_panel->isLaneShown(1));
        QVERIFY(m_panel->grab(m_panel->stack().plots()).toImage() != both);
        press(Qt::Key_2);
        QCOMPARE(m_panel->grab(m_panel->stack().plots()).toImage(), both);
        QCOMPARE(changes.count(), 2);
    }

    void everythingIsInReachOfTheKeyboard()
    {
        m_panel->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_panel.get()));
        m_panel->setFocus();
        QStringList stops;
        for (int stop = 0; stop < 6; ++stop) {
            QTest::keyClick(window(), Qt::Key_Tab);
            stops << QApplication::focusWidget()->accessibleName();
        }
        QCOMPARE(stops, (QStringList{"fixed:rate=50", "variable", "Choose graphs", "Fit", "Live", "Graphs"}));

        QContextMenuEvent menuKey(QContextMenuEvent::Keyboard, dt().plot().center(), {});
        QApplication::sendEvent(m_panel.get(), &menuKey);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr && menu->actions().front()->text() == "&Y Axis");
        menu->close();

        StatisticsPanel statistics;
        test::showFrames(statistics, {10ms}, "one");
        statistics.show();
        statistics.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&statistics));
        statistics.setFocus();
        QTest::keySequence(&statistics, QKeySequence::Copy);
        QCOMPARE(QGuiApplication::clipboard()->text(), statistics.text());
    }

    void aClickBesideThePlotsLeavesTheViewAlone()
    {
        m_panel->showRange(58s, 61s);
        QTest::mouseClick(window(), Qt::LeftButton, {}, dt().header().center());
        QCOMPARE(m_panel->view().mode(), TimeView::Mode::Still);
    }

    void menusChangeWhatIsSaved()
    {
        QMenu menu;
        m_panel->addActionsTo(&menu);
        actionIn(menu, "Animation error")->trigger();
        actionIn(menu, "Sub-steps")->trigger();
        const QMenu& axes = *actionIn(menu, "Y Axis")->menu();
        actionIn(*actionIn(axes, "Accumulator")->menu(), "Logarithmic")->trigger();
        actionIn(*actionIn(axes, "dt")->menu(), "Set Range")->trigger();
        QCOMPARE(m_panel->findChild<QDialog*>()->focusWidget()->findChild<QLineEdit*>()->selectionStart(), 0);
        auto* dialog = m_panel->findChild<QDialog*>();
        dialog->findChild<QDoubleSpinBox*>()->setValue(33);
        dialog->accept();

        GraphPanel other;
        other.restoreState(m_panel->saveState());
        QCOMPARE(other.shownGraphs(), (QStringList{"dt", "accumulator", "error"}));
        QCOMPARE(other.stack().graphs()[0].axis(), (ValueAxis{0, 33}));
        QCOMPARE(other.stack().graphs()[1].mode(), AxisMode::Logarithmic);

        const QVariantMap badAxes{
            {"dt", QVariantList{5, 5}}, {"steps", QVariantList{"x", qInf()}}, {"lag", 3}};
        for (const QVariantMap& damaged :
             {QVariantMap(), QVariantMap{{"version", 1}, {"graphs", 7}, {"axes", badAxes}}}) {
            other.restoreState(m_panel->saveState());
            other.restoreState(damaged);
            QCOMPARE(other.saveState(), GraphPanel().saveState());
        }
    }

    void survivesTheRunBeingCutOrReplaced()
    {
        m_panel->setCursorMoment(m_sample->run.momentOf(0, 3000));
        m_panel->setSelection(TimeRange{40s, 55s});
        QTest::mouseMove(window(), placeOf(3000));
        m_sample->run.rewind(m_sample->run.momentOf(0, 100));
        m_panel->setData(m_sample->graphData());
        m_panel->repaint();
        QVERIFY(!m_panel->selection());
        QCOMPARE(view().from, 0s);
        m_panel->setData({});
        m_sample.reset();
        press(Qt::Key_Left);
        QTest::mouseClick(window(), Qt::LeftButton, {}, dt().plot().center());
        m_panel->repaint();
        QVERIFY(dt().readings().empty());
    }

    void restsOnceFramesStop()
    {
        m_sample->add(1, 40ms);
        m_panel->framesAdded();
        QTRY_COMPARE(dt().readings()[0].value, "40.00");
        QTest::qWait(20);
        QVERIFY(m_panel->takePaintTime() > 0s);
        m_paints = 0;
        m_panel->installEventFilter(this);
        QTest::qWait(400);
        QCOMPARE(m_paints, 0);
        QVERIFY(!m_panel->findChild<QTimer*>()->isActive());
    }
};

LOOPSCOPE_TEST(GraphPanelTest)
#include "tst_graph_panel.moc"
