#include "app/captures/capture_follower.h"
#include "core/qt/file_io.h"
#include "tests/support/test.h"

using namespace loopscope;
using namespace loopscope::test;
using namespace std::chrono_literals;

class GameLogReaderTest : public QObject {
    Q_OBJECT

    static CaptureStream logIn(const QByteArray& bytes) { return parseCapture(viewOf(bytes), "f").stream(); }

    static Measurements followedLog(const QByteArray& bytes, qsizetype piece)
    {
        FollowedCapture followed("f", {});
        Measurements all;
        for (qsizetype at = 0; at < bytes.size() + piece; at += piece) {
            at < bytes.size() ? followed.feed(viewOf(bytes.mid(at, piece))) : followed.finish();
            const Measurements more = followed.takeFrames();
            all.append(more, 0, std::ssize(more.deltas));
        }
        return all;
    }

    static QString summaryOf(const Measurements& log)
    {
        QStringList parts;
        for (std::size_t index = 0; index < log.deltas.size(); ++index)
            parts << QString("%1/%2").arg(toMs(log.deltas[index])).arg(log.loop[index].steps);
        for (const Channel& channel : log.channels)
            parts << QString("%1=%2").arg(channel.name.c_str()).arg(channel.max);
        for (const auto& [frame, text] : log.marks)
            parts << QString("%1:%2").arg(frame).arg(text.c_str());
        return parts.join(' ');
    }

private slots:
    void readsAsGamesPrint_data()
    {
        QTest::addColumn<QByteArray>("log");
        const auto dressed = [](const QByteArray& before, const QByteArray& after) {
            return before + "loopscope raw_dt_ms=16.5 steps=1 ai_ms=2.5" + after +
                   "\nloopscope mark=Level 2\n" + before +
                   "loopscope raw_dt_ms=33 steps=2 state=menu ai_ms=1.5" + after + '\n';
        };
        const QByteArray plain = dressed("", "");
        QTest::newRow("plain") << plain;
        QTest::newRow("BOM and CRLF") << "\xEF\xBB\xBF" + QByteArray(plain).replace("\n", "\r\n");
        QTest::newRow("decimal commas") << QByteArray(plain).replace('.', ',');
        QTest::newRow("no last line break") << plain.chopped(1);
        QTest::newRow("logcat") << dressed("12-01 10:00:01.234  812  812 I game    : ", "");
        QTest::newRow("colours") << dressed("\x1B[32m[info] ", "\x1B[0m");
        QTest::newRow("JSON lines") << dressed(R"({"level":"info","msg":")", R"("})");
        QTest::newRow("after long chatter") << QByteArray("compiling a shader\n").repeated(2000) + plain;
        QTest::newRow("after a table")
            << "name;size;count\n" + QByteArray("grass;12;3\n").repeated(400) + plain;
    }

    void readsAsGamesPrint()
    {
        QFETCH(QByteArray, log);
        const QString expected = "16.5/1 33/2 ai_ms=2.5 1:Level 2";
        QCOMPARE(summaryOf(logIn(log)), expected);
        for (const qsizetype piece : {7, 4096})
            QCOMPARE(summaryOf(followedLog(log, piece)), expected);
    }

    void aBadFrameIsAnErrorUnlessItIsFollowed()
    {
        const QByteArray log = "loopscope raw_dt_ms=16\nloopscope raw_dt_ms=nan\nloopscope raw_dt_ms=17\n";
        VERIFY_CONTAINS(errorFrom([&] { logIn(log); }), "f:2:21: 'nan' is not a frame's length");
        VERIFY_CONTAINS(errorFrom([] { logIn("loopscope raw_dt_ms=1000/60\n"); }), "'1000/60' is not");
        QCOMPARE(followedLog(log, 100).deltas, (Deltas{16ms, 17ms}));
    }

    void aLineThatACrashCutIsLeftOut()
    {
        const CaptureStream log =
            logIn(QByteArray("loopscope raw_dt_ms=16.667 steps=1\n").repeated(3) + "loopscope raw_dt_ms=1");
        QCOMPARE(log.deltas.size(), 3U);
        VERIFY_CONTAINS(log.warnings.at(0).c_str(), "unfinished");
    }

    void otherOutputIsKeptAsPlainText()
    {
        const QByteArray log = "loopscope raw_dt_ms=16\n\x1B[31m<b>oops</b>\x07\x1B[0m\n" +
                               QByteArray(5000, 'x') + "\nloopscope raw_dt_ms=90\n";
        for (const Measurements& read : {Measurements(logIn(log)), followedLog(log, 9)}) {
            QCOMPARE(textsIn(read.printed, 1, 2).size(), 2U);
            QCOMPARE(read.printed[0].text, "<b>oops</b>");
            QCOMPARE(QString::fromStdString(read.printed[1].text).size(), limits::markLength);
        }
        QCOMPARE(followedLog("16\nsaving\n90\n", 3).printed.at(0).text, "saving");
    }

    void keysAndMarksAreLimited()
    {
        QByteArray log;
        for (int frame = 0; frame < 400; ++frame)
            log += "loopscope raw_dt_ms=10 key" + QByteArray::number(frame) + "=1\n";
        const CaptureStream read = logIn(log + QByteArray("loopscope mark=x\n").repeated(limits::marks + 5) +
                                         "loopscope raw_dt_ms=10 steps=1 step_ms=10\n");
        QCOMPARE(std::ssize(read.channels), limits::logKeys);
        QCOMPARE(std::ssize(read.marks), limits::marks);
        QCOMPARE(read.warnings.size(), 2U);
        QVERIFY(read.loop.isComplete());
    }
};

LOOPSCOPE_TEST(GameLogReaderTest)
#include "tst_game_log_reader.moc"
