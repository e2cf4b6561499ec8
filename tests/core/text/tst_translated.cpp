#include "core/frames/simulated_display.h"
#include "core/loop/registry.h"
#include "core/run/run.h"
#include "core/solve/check.h"
#include "core/solve/reasons.h"
#include "tests/core/findings/finding_samples.h"
#include "tests/support/test.h"

#include <QRegularExpression>

#include <set>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class TranslatedTest : public QObject {
    Q_OBJECT

    /// Blots out every letter, so that any word that is left has not been through the translator.
    static std::string blotted(const char* english)
    {
        return QString(english).replace(QRegularExpression("[A-Za-z]"), "#").toStdString();
    }

    /// What a user types, and so is the same in every language. The longest come first.
    static QStringList specWords()
    {
        QStringList words{"measured", "script"};
        const auto addOptions = [&](const std::vector<Option>& options) {
            for (const Option& option : options) {
                words << option.key.c_str() << option.engineName.c_str() << option.engineUnitText().c_str();
                for (const std::string& choice : option.choices)
                    words << choice.c_str();
            }
        };
        addOptions(SimulatedDisplay::options());
        for (const StepperInfo& info : allSteppers()) {
            words << info.id.c_str();
            addOptions(info.options);
        }
        words.removeAll("");
        words.removeDuplicates();
        std::ranges::sort(words, std::greater(), &QString::size);
        return words;
    }

    /// What is wrong with `text`; empty if nothing.
    static QString faultIn(const std::string& text)
    {
        static const QStringList allowed = specWords();
        QString rest = QString::fromStdString(text);
        if (!rest.contains('#'))
            return "not translated: " + rest;
        for (const QString& word : allowed)
            rest.remove(word);
        const bool isClean = !rest.contains(QRegularExpression(R"([A-Za-z]|%\d)"));
        return isClean ? "" : "partly translated: " + QString::fromStdString(text);
    }

    static std::vector<Finding> manyFindings()
    {
        std::vector<Deltas> runs{displayFrames(2, 50),
                                 displayFrames(61, 600),
                                 displayFrames(60, 900, {}, 100ms),
                                 simulatedFrames("hitch-every=2000", 1200),
                                 simulatedFrames("hitch-chance=2", 2000),
                                 simulatedFrames("vrr=40,clock=1", 600),
                                 underLoad("fixed", 26ms)};
        for (const char* name : {"steady-60", "steady-144", "steady-30", "ntsc-59.94", "jitter-60",
                                 "coarse-1ms", "hitches", "vrr", "slowdown"})
            runs.push_back(referenceTrace(name));
        std::vector<std::string> specs{
            "fixed:max=1",         "godot:jitter_fix=0,smoothing=off", "godot:jitter_fix=0,vsync=mailbox",
            "glaiel:unlocked=off", "mainloop:interpolate=off",         "phaser:limit=60",
            "laya:mode=slow"};
        for (const StepperInfo& info : allSteppers())
            specs.push_back(info.id);

        std::vector<Finding> all;
        const auto add = [&](const std::vector<Finding>& more) {
            all.insert(all.end(), more.begin(), more.end());
        };
        for (const Deltas& deltas : runs) {
            for (const std::string& spec : specs) {
                add(frameFindings(deltas, spec));
                add(loopFindings(deltas, spec));
            }
        }
        for (const Nanoseconds cost : {26ms, 200ms})
            add(loopFindings(underLoad("unity", cost), "unity", cost));
        for (const double display : {0.0, 30.0, 59.0, 62.5, 100.0}) {
            const Deltas deltas = simulatedFrames("noise=0.5", 600);
            add(frameFindings(wholeLane(deltas, "fixed", display)));
            add(loopFindings(wholeLane(deltas, "per-frame:rate=50", display)));
        }
        for (const double hz : {62.5, 70.0, 55.0, 30.0})
            all.push_back(offRateFinding(displayFrames(hz, 120), 60).value());
        return all;
    }

private slots:
    void init()
    {
        // The tables are made in English first, as they may be in the window.
        QVERIFY(!specWords().isEmpty());
        Phrase::setTranslator(blotted);
    }

    void cleanup() { Phrase::setTranslator(nullptr); }

    void findings()
    {
        std::set<std::string> ids;
        for (const Finding& finding : manyFindings()) {
            ids.insert(finding.id);
            for (const std::string& text : {finding.message, finding.evidence, finding.remedy})
                QCOMPARE(faultIn(text), "");
            if (finding.suggestedLoop)
                QCOMPARE(Stepper(*finding.suggestedLoop).spec(), *finding.suggestedLoop);
        }
        QCOMPARE(ids,
                 (std::set<std::string>{"beat", "boundary-judder", "coarse-clock", "display-mismatch",
                                        "dropped-time", "frame-limit", "hitch", "off-rate", "rate-mismatch",
                                        "slow-stretch", "spiral", "timestamp-noise", "wrong-speed"}));
    }

    void verdictReasons()
    {
        for (const char* plan : {"..\n@.", "...\n@.o", "....\n@.oo", ".#.\n@#o", "#..\n@oo"})
            QCOMPARE(faultIn(checkLevel(Level::fromPlan(plan), {}).reason), "");
        for (const Goal goal : {Goal::Exit, Goal::CoinsThenExit, Goal::RightEdge}) {
            for (const char* plan : {"..\n@.", "....\n@oE.", ".#..\n@#oE", "...\n@uE"})
                QCOMPARE(faultIn(checkLevel(Level::fromPlan(plan, {.mechanics = {.goal = goal}}), {}).reason),
                         "");
        }
        const Level level = Level::fromPlan("o@");
        for (int obstacle = 0; obstacle <= static_cast<int>(Obstacle::Deadly); ++obstacle)
            QCOMPARE(faultIn(reasons::missedTarget(level, {}, static_cast<Obstacle>(obstacle), obstacle % 3)),
                     "");
        for (std::size_t coins = 0; coins < 5; ++coins)
            QCOMPARE(faultIn(reasons::outOfTime(level, std::vector<Cell>(coins))), "");
        QCOMPARE(faultIn(reasons::exclusiveCoins({}, {})), "");
    }

    void loopsAndOptions()
    {
        for (const StepperInfo& info : allSteppers()) {
            QCOMPARE(faultIn(info.summary.text()), "");
            QCOMPARE(faultIn(info.origin.text()), "");
            for (const Option& option : info.options) {
                QCOMPARE(faultIn(option.help.text()), "");
                QCOMPARE(faultIn(option.rangeText()), "");
            }
        }
        for (const Option& option : SimulatedDisplay::options()) {
            QCOMPARE(faultIn(option.help.text()), "");
            QCOMPARE(faultIn(option.key == "hz" ? option.rangeText() : option.label()), "");
        }
        Phrase::setTranslator(nullptr);
        QCOMPARE(allSteppers().front().options.front().help.text(), "Steps a second");
    }

    void errors()
    {
        const auto faultInError = [](auto action) { return faultIn(errorFrom(action).toStdString()); };
        for (const char* spec : {"?", "raw:?=1", "fixed:?=1", "fixed:max", "fixed:max=?", "fixed:max=1.5",
                                 "fixed:max=0", "fixed:rate=1,000", "fixed:max=1,max=2", "laya:mode=?",
                                 "unity:Time.fixedDeltaTime=9", "bevy:rate=10000,clamp=5000"})
            QCOMPARE(faultInError([&] { LoopSpec::parse(spec); }), "");
        for (const char* script : {"?", "1", "1 ?", "2 -\n1 -"})
            QCOMPARE(faultInError([&] { KeyScript::parse(script); }), "");
        for (const std::string& plan :
             {std::string(), std::string("."), std::string("@@"), std::string(4097, '.')})
            QCOMPARE(faultInError([&] { Level::fromPlan(plan); }), "");
        for (const Event& change : {Event(event::LoopChanged{3}), Event(event::ViewResized{}),
                                    Event(event::Restarted{.from = Cell{-1, 0}})})
            QCOMPARE(faultInError([&] { Run(Scenario{}).post(change); }), "");
    }
};

LOOPSCOPE_TEST(TranslatedTest)
#include "tst_translated.moc"
