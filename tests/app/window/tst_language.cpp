#include "app/panels/findings_panel.h"
#include "app/panels/level_checking.h"
#include "app/store/script_lanes.h"
#include "app/store/setup.h"
#include "app/window/file_opener.h"
#include "app/window/language.h"
#include "core/loop/registry.h"
#include "core/text/phrase.h"
#include "tests/app/window/window_rig.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QMessageBox>
#include <QTabBar>

using namespace loopscope;
using namespace loopscope::test;

class LanguageTest : public QObject {
    Q_OBJECT

    /// Knows every text, and marks it.
    struct MarkingTranslator : QTranslator {
        MarkingTranslator() { QCoreApplication::installTranslator(this); }
        bool isEmpty() const override { return false; }
        QString translate(const char* context, const char* source, const char*, int) const override
        {
            const bool isQts = context[0] == 'Q' && qstrcmp(context, "QObject") != 0;
            return isQts ? QString() : "«" + QString::fromUtf8(source) + "»";
        }
    };

    static QStringList textsIn(const QWidget& window)
    {
        QStringList texts;
        for (const QAction* action : window.findChildren<QAction*>())
            texts << action->text() << action->toolTip();
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            texts << widget->toolTip() << widget->accessibleName();
            if (const auto* label = qobject_cast<const QLabel*>(widget))
                texts << label->text();
            else if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
                texts << button->text();
            else if (const auto* field = qobject_cast<const QLineEdit*>(widget))
                texts << field->placeholderText();
            const auto* tabs = qobject_cast<const QTabBar*>(widget);
            for (int tab = 0; tabs != nullptr && tab < tabs->count(); ++tab)
                texts << tabs->tabText(tab);
        }
        return texts;
    }

    /// Names that code goes by, and the words of the experiments, which are files.
    static QStringList textsThatStay()
    {
        QStringList names{"Scroll Left", "Scroll Right", "...", "measured", "script"};
        for (const StepperInfo& info : allSteppers()) {
            names << QString::fromStdString(info.id);
            for (const Option& option : info.options)
                names << QString::fromStdString(option.label());
        }
        for (const Option& option : SimulatedDisplay::options())
            names << QString::fromStdString(option.label());
        for (const ScriptTemplate& each : scriptTemplates())
            names << each.title;
        for (const QString& path : readyExperiments()) {
            const Setup experiment = readSetup(path);
            names << experiment.title << experiment.text.section(". ", 0, 0).toHtmlEscaped();
        }
        return names;
    }

private slots:
    void everyTextInTheWindowIsTranslated()
    {
        if (!QCoreApplication::arguments().contains("tst_language"))
            QSKIP("Tables of texts are made once, so this needs a process of its own.");
        const Language language(QLocale::c(), {});
        const MarkingTranslator marking;
        WindowRig rig;
        QStringList texts;
        for (const StepperInfo& info : allSteppers()) {
            rig.session.start({.lanes = {{info.id}}, .frames = {.kind = Frames::Simulated}});
            texts += textsIn(rig.window);
        }
        rig.window.pages().setEditing(true);
        texts += textsIn(rig.window);
        texts.removeDuplicates();
        QVERIFY(texts.size() > 300);

        const QStringList staying = textsThatStay();
        texts.removeIf([&](QString text) {
            text.remove(QRegularExpression(R"(^&?\d+\. |</?(nobr|p)>)"));
            return text.contains(u'«') || !text.contains(QRegularExpression("[a-z]{3}")) ||
                   staying.contains(text);
        });
        QVERIFY2(texts.isEmpty(), qPrintable(texts.join('\n')));
    }

    void findingsAndErrorsAreTranslated()
    {
        const Language language(QLocale::c(), {});
        const MarkingTranslator marking;
        WindowRig rig;
        rig.session.start({.lanes = {{"fixed:rate=50"}}});
        rig.runFrames(300);
        const auto& findings = rig.find<FindingsPanel>().findings();
        QTRY_COMPARE(findings.size(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(findings[0].finding.remedy), "«");

        rig.window.files().open(rig.written("frames.txt", "16\n17\n-3\n16\n"));
        QTRY_VERIFY(rig.window.findChild<QMessageBox*>());
        VERIFY_CONTAINS(rig.find<QMessageBox>().text(), "frames.txt:3:1: «");
    }

    void aTranslationIsFoundByTheLocale()
    {
        const QStringList folders{dataPath("nowhere"), dataPath("translations")};
        {
            const Language german(QLocale("de_AT"), folders);
            QCOMPARE(MainWindow::tr("&File"), "&Datei");
            QCOMPARE(Phrase::tr("and %1 more", 3), "und 3 weitere");
        }
        const Language french(QLocale("fr_FR"), folders);
        QCOMPARE(MainWindow::tr("&File"), "&File");
        QCOMPARE(Phrase::tr("and %1 more", 3), "and 3 more");
    }
};

LOOPSCOPE_TEST(LanguageTest)
#include "tst_language.moc"
