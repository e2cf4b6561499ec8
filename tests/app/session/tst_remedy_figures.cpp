#include "app/session/session.h"
#include "core/findings/diagnosis.h"
#include "core/findings/trial.h"
#include "tests/support/frames.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <random>

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

/// Every figure that a finding quotes is the one that the table shows, on generated frames, loops and loads.
class RemedyFiguresTest : public QObject {
    Q_OBJECT

    /// A loop's row, with the keys of `compare --json`.
    using Table = std::function<QJsonObject(const QString& loop)>;

    /// A figure is the pattern's first group. Its loop is the lane's own, the suggested one, or one by name.
    struct Claim {
        const char* pattern;
        const char* key;
        const char* loop;
    };

    static constexpr std::array claims{
        Claim{R"(animation error from (\S+) ms)", "animation_error_ms", "own"},
        Claim{R"(animation error from \S+ ms to (\S+) ms)", "animation_error_ms", "suggested"},
        Claim{R"(irregular frames from (\d+))", "irregular_frames", "own"},
        Claim{R"(irregular frames from \d+ to (\d+))", "irregular_frames", "suggested"},
        Claim{R"(threw away (\S+) ms)", "dropped_ms", "own"},
        Claim{R"(drops only (\S+) ms)", "dropped_ms", "suggested"},
        Claim{R"(drops (nothing))", "dropped_ms", "suggested"},
        Claim{R"((?<!clock) (?:would have|has) an animation error of (\S+) ms)", "animation_error_ms",
              "named"},
        Claim{R"(against (\S+) ms now)", "animation_error_ms", "own"},
        Claim{R"(this clock has an animation error of (\S+) ms)", "animation_error_ms", trustingLoop},
        Claim{R"(steady has (\d\S*) ms)", "animation_error_ms", "steady"}};

    void verifyFigures(const QString& text, const QString& own, const QString& suggested, const Table& table)
    {
        QString unchecked = text;
        for (const auto& [pattern, key, whose] : claims) {
            const auto match = QRegularExpression(pattern).match(text);
            if (!match.hasMatch())
                continue;
            const QString named = text.left(match.capturedStart()).section(' ', -1);
            const QString loop =
                QMap<QString, QString>{{"own", own}, {"suggested", suggested}, {"named", named}}.value(whose,
                                                                                                       whose);
            const double shown = table(loop)[key].toDouble(-1);
            QVERIFY2(std::abs(match.captured(1).toDouble() - shown) < 0.000501,
                     qPrintable(QString("%1: %2 But %3 has %4.").arg(own, text, loop).arg(shown)));
            unchecked.replace(match.capturedStart(), match.capturedLength(),
                              QString(match.capturedLength(), ' '));
            ++m_checked;
        }
        QVERIFY2(!unchecked.contains(QRegularExpression("animation error|irregular|drops (only|nothing)")),
                 qPrintable(text));
    }

    QString pick(const QStringList& choices)
    {
        return choices[static_cast<int>(m_random() % choices.size())];
    }

    QString someLoop()
    {
        return pick({"fixed", "fixed:max=1", "fixed:rate=50,max=2", "per-frame", "variable:clamp=20",
                     "scaled", "laya:mode=slow", "godot", "godot:smoothing=off,jitter_fix=0", "bevy",
                     "unity:clamp=50", "phaser", "phaser:limit=60", "phaser:smoothing=off",
                     "mainloop:limit=30", "monogame", "glaiel:unlocked=off", "glaiel:display=50"});
    }

    QString someDisplay()
    {
        return "hz=" + pick({"30", "59.94", "60", "60", "62.5", "75", "144"}) +
               pick({"", "", ",noise=0.6", ",noise=0.6", ",clock=1", ",vrr=45"}) +
               pick({"", "", ",hitch=150,hitch-chance=1"});
    }

    static QJsonObject compared(const QString& flags, const QString& loop, const QByteArray& input = {})
    {
        return runProgram((flags + " --json --loop " + loop).split(' '), input).json()[0].toObject();
    }

    static QJsonObject rowOf(const Session& session, int lane)
    {
        const Smoothness& totals = session.run().now().lanes()[lane].totals();
        return {{"animation_error_ms", totals.animationError().value_or(-1) * 1000},
                {"irregular_frames", qint64{totals.irregularFrames()}},
                {"dropped_ms", totals.dropped() * 1000}};
    }

    Frames someSimulatedFrames()
    {
        Frames frames{.kind = Frames::Simulated};
        frames.display.read(someDisplay().toStdString(), {}, "the display");
        return frames;
    }

    static void runFrames(Session& session, int count)
    {
        for (int frame = 0; frame < count; ++frame)
            session.transport().stepForward();
    }

    std::mt19937 m_random;
    int m_checked = 0;

private slots:
    void init()
    {
        m_random.seed(12);
        m_checked = 0;
    }

    void inCompare()
    {
        for (int round = 0; round < 70; ++round) {
            const QString flags = "compare --" + someDisplay().replace(',', " --") +
                                  pick({" --frames 500", " --frames 7000"}) + pick({"", " --display 60"}) +
                                  pick({"", "", " --step-cost 7", " --draw-cost 9 --step-cost 4"});
            const QString own = someLoop();
            const QJsonObject row = compared(flags, own);
            for (const QJsonValue finding : row["findings"].toArray())
                verifyFigures(finding["message"].toString() + ' ' + finding["remedy"].toString(), own,
                              finding["suggested_loop"].toString(),
                              [&](const QString& loop) { return loop == own ? row : compared(flags, loop); });
        }
        QVERIFY2(m_checked > 100, qPrintable(QString::number(m_checked)));
    }

    void inTheCommandThatStatsSuggests()
    {
        for (int round = 0; round < 12; ++round) {
            Deltas deltas = simulatedFrames(
                "hz=" + pick({"59.94", "60", "143.87"}) + pick({",noise=0.5", ",clock=1"}), 7000);
            deltas[m_random() % deltas.size()] += fromMs(static_cast<double>(m_random() % 90));
            QByteArray list;
            for (const Nanoseconds delta : deltas)
                list += QByteArray::number(toMs(delta), 'f', 6) + '\n';
            const QString text = runProgram({"stats", "-"}, list).out;
            const QString flags = QRegularExpression("Try: loopscope (.*?) --loop").match(text).captured(1);
            verifyFigures(text, {}, {}, [&](const QString& loop) { return compared(flags, loop, list); });
        }
        QVERIFY2(m_checked >= 12, qPrintable(QString::number(m_checked)));
    }

    void inTheWindow()
    {
        for (int round = 0; round < 40; ++round) {
            Scenario scenario{.lanes = {{someLoop().toStdString()}, {someLoop().toStdString()}},
                              .frames = someSimulatedFrames(),
                              .load = {.step = round % 3 == 0 ? 7ms : 0ms}};
            if (round % 2 == 0)
                scenario.lanes[1].ownFrames = someSimulatedFrames();
            Session session;
            session.start(scenario);
            runFrames(session, 200);
            if (round % 4 == 1) {
                session.transport().post(event::Refocused{});
                session.transport().hitch(400ms);
            }
            runFrames(session, 300);
            const Diagnosis::Result result = Diagnosis(session.run(), scenario, limits::frames).result();
            for (const LaneFinding& found : result.findings) {
                const LaneChoice& lane = scenario.lanes[found.lane];
                const auto table = [&](const QString& loop) {
                    if (loop.toStdString() == lane.loop)
                        return rowOf(session, found.lane);
                    session.addLane({loop.toStdString(), lane.ownFrames});
                    const QJsonObject added = rowOf(session, 2);
                    session.removeLane(2);
                    return added;
                };
                verifyFigures(QString::fromStdString(found.finding.message + ' ' + found.finding.remedy),
                              lane.loop.c_str(), found.finding.suggestedLoop.value_or("").c_str(), table);
            }
        }
        QVERIFY2(m_checked > 100, qPrintable(QString::number(m_checked)));
    }

    void theWindowSaysWhenItsFiguresAreForPartOfTheRun()
    {
        Scenario scenario{.lanes = {{"fixed:rate=50"}}, .frames = {.kind = Frames::Simulated}};
        Session session;
        session.start(scenario);
        runFrames(session, 300);
        const auto remedy = [&](std::int64_t mostFrames) {
            return QString::fromStdString(Diagnosis(session.run(), session.scenario(), mostFrames)
                                              .result()
                                              .findings.at(0)
                                              .finding.remedy);
        };
        QVERIFY(!remedy(300).contains("These figures"));
        VERIFY_CONTAINS(remedy(200), "of latency. These figures are for the 200 frames");
        scenario.lanes[0].loop = "fixed:rate=40";
        session.configure(scenario);
        runFrames(session, 101);
        VERIFY_CONTAINS(remedy(limits::frames), "of latency. These figures are for the 100 frames");
    }
};

LOOPSCOPE_TEST(RemedyFiguresTest)
#include "tst_remedy_figures.moc"
