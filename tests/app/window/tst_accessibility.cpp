#include "tests/app/window/window_rig.h"

#include <QAccessible>
#include <QComboBox>
#include <QTabWidget>

using namespace loopscope;
using namespace loopscope::test;

class AccessibilityTest : public QObject {
    Q_OBJECT

    static QString spokenName(QWidget* widget)
    {
        QAccessibleInterface* control = QAccessible::queryAccessibleInterface(widget);
        // On Linux, Qt gives a combo box's text as its name.
        return qobject_cast<QComboBox*>(widget) != nullptr ? widget->accessibleName()
                                                           : control->text(QAccessible::Name);
    }

    /// Where Tab goes, until it comes round. Empty if it never does.
    static QWidgetList tabStops()
    {
        QWidgetList stops;
        while (!stops.contains(QApplication::focusWidget())) {
            stops << QApplication::focusWidget();
            // A text keeps the focus while Tab goes through its links.
            for (int link = 0; link < 10 && QApplication::focusWidget() == stops.last(); ++link)
                QTest::keyClick(stops.last(), Qt::Key_Tab);
        }
        return stops.first() == QApplication::focusWidget() ? stops : QWidgetList();
    }

private slots:
    void tabReachesEveryControlAndEachHasAName_data()
    {
        QTest::addColumn<bool>("editing");
        QTest::newRow("Inspect") << false;
        QTest::newRow("Edit") << true;
    }

    void tabReachesEveryControlAndEachHasAName()
    {
        QFETCH(bool, editing);
        WindowRig rig;
        rig.session.addLane({"godot", Frames{.kind = Frames::Simulated}});
        rig.window.pages().setEditing(editing);
        auto* panels = rig.window.pages().currentWidget()->findChild<QTabWidget*>();
        for (int tab = 0; tab < panels->count(); ++tab) {
            panels->setCurrentIndex(tab);
            QCoreApplication::processEvents();
            const QWidgetList stops = tabStops();
            QVERIFY(stops.size() > 5);
            for (QWidget* widget : rig.window.findChildren<QWidget*>()) {
                const bool takesTab = widget->isVisible() && widget->isEnabled() &&
                                      (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy();
                const QString which = panels->tabText(tab) + ": " + widget->metaObject()->className() +
                                      " in " + widget->parent()->metaObject()->className();
                QVERIFY2(!takesTab || stops.contains(widget), qPrintable(which));
                QVERIFY2(!takesTab || !spokenName(widget).isEmpty(), qPrintable(which));
            }
        }
    }

    void tabGoesThroughTheRulesAsTheyAreRead()
    {
        WindowRig rig;
        rig.window.pages().setEditing(true);
        auto* panels = rig.window.pages().currentWidget()->findChild<QTabWidget*>();
        panels->setCurrentIndex(panels->count() - 2);

        QCoreApplication::processEvents();
        QStringList names;
        for (QWidget* stop : tabStops())
            names << spokenName(stop);
        VERIFY_CONTAINS(names.join('/'), "Jump height/Time to the top/Jump length/Air jumps/Goal");
    }

    void tabGoesThroughInspectAsItIsRead()
    {
        WindowRig rig;
        rig.session.addLane({"godot"}); // its fields are made after all the others
        QCoreApplication::processEvents();
        rig.find<QComboBox>("speed").setFocus();
        const QWidgetList stops = tabStops();
        const QWidgetList landmarks{&rig.find<QWidget>("hitchLength"), &rig.find<QWidget>("lanes"),
                                    &rig.find<QWidget>("rate"),        &rig.find<QWidget>("pacer"),
                                    &rig.find<QWidget>("drawCost"),    &rig.stage};
        QList<qsizetype> places;
        for (QWidget* landmark : landmarks)
            places << stops.indexOf(landmark);
        QVERIFY2(places.first() > 0 && std::ranges::is_sorted(places), qPrintable(QDebug::toString(places)));

        rig.press(Qt::CTRL | Qt::Key_2);
        rig.press(Qt::CTRL | Qt::Key_1);
        rig.find<QComboBox>("speed").setFocus();
        QCOMPARE(tabStops(), stops);
        QTest::keyClick(stops.first(), Qt::Key_Tab, Qt::ShiftModifier);
        QCOMPARE(QApplication::focusWidget(), stops.last());
    }
};

LOOPSCOPE_TEST(AccessibilityTest)
#include "tst_accessibility.moc"
