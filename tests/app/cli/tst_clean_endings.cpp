#include "tests/app/cli/capped_program.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

#include <csignal>

using namespace loopscope::test;

/// A closed pipe, a full disk and a signal end a command with nothing half-written.
class CleanEndingsTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    QStringList files() const { return QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden); }

    void writeLevel(int side) const
    {
        const QByteArray row = QByteArray(".#").repeated(side / 2) + '\n';
        writeBytes(m_folder->filePath("in"), row.repeated(side).replace(0, 2, "@o"));
    }

    /// Whether the program holds a file in the folder, named or not, other than its input.
    bool isWriting(const QProcess& program) const
    {
        const QString folder = QDir(m_folder->path()).canonicalPath();
        const QDir open(QString("/proc/%1/fd").arg(program.processId()));
        return std::ranges::any_of(open.entryInfoList(QDir::Files | QDir::System),
                                   [&](const QFileInfo& link) {
                                       return link.symLinkTarget().startsWith(folder + '/') &&
                                              link.symLinkTarget() != folder + "/in";
                                   });
    }

    static void send([[maybe_unused]] const QProcess& program, [[maybe_unused]] int number)
    {
#ifdef Q_OS_LINUX
        QVERIFY(program.processId() > 0);
        ::kill(static_cast<pid_t>(program.processId()), number);
#endif
    }

private slots:
    void initTestCase()
    {
#ifndef Q_OS_LINUX
        QSKIP("These need Linux's /proc, /dev/full and resource limits.");
#endif
    }

    void init() { m_folder.emplace(); }

    void aClosedPipeEndsItQuietly()
    {
        // All the rows would take longer than the cap allows.
        CappedProgram program(m_folder->path());
        QProcess head;
        program.setStandardOutputProcess(&head);
        program.begin("run --hz 1 --frames 20000000 --loop fixed:rate=10000,max=10000 --box 1");
        head.start("head", {"-1"});
        QVERIFY(head.waitForFinished());
        QVERIFY(head.readAll().startsWith("frame,"));
        const ProgramResult result = program.result();
        QCOMPARE(result.err, "");
        QCOMPARE(result.status, 2);
    }

    void fullStandardOutputIsReported()
    {
        for (const char* words : {"--version", "loops --json", "run --hz 60 --frames 20000000"}) {
            CappedProgram program(m_folder->path());
            program.setStandardOutputFile("/dev/full");
            const ProgramResult result = program.run(words);
            VERIFY_CONTAINS(result.err, "standard output: cannot write");
            QCOMPARE(result.status, 2);
        }
    }

    void aFullDiskLeavesTheOldFile_data()
    {
        QTest::addColumn<QString>("words");
        for (const char* name : {"out.csv", "out.json", "out.png", "out.loopscope"})
            QTest::addRow("export %s", name)
                << "run --hz 60 --frames 3000 --noise 1 --last --export " + QString(name);
        for (const char* name : {"out.txt", "out.js", "out.tmx", "out.tmj", "out.png"})
            QTest::addRow("convert %s", name) << "convert in " + QString(name);
    }

    void aFullDiskLeavesTheOldFile()
    {
        QFETCH(QString, words);
        const QString name = words.section(' ', -1);
        writeLevel(64);
        writeBytes(m_folder->filePath(name), "old");
        const ProgramResult result = CappedProgram(m_folder->path(), 1024).run(words);
        VERIFY_CONTAINS(result.err, name + ": cannot write it");
        QVERIFY2(result.err.count('\n') == 1, qPrintable(result.err));
        QCOMPARE(result.status, 2);
        QCOMPARE(readBytes(m_folder->filePath(name)), "old");
        QCOMPARE(files(), (QStringList{"in", name}));
    }

    void aSignalLeavesTheOldFileOrAWholeOne_data()
    {
        QTest::addColumn<QString>("words");
        QTest::addColumn<int>("number");
        QTest::addColumn<QByteArray>("ending");
        for (const int number : {SIGINT, SIGTERM}) {
            QTest::addRow("export, signal %d", number)
                << "run --hz 60 --frames 200000 --last --export out.json" << number << QByteArray("}");
            QTest::addRow("convert, signal %d", number)
                << "convert in out.tmx" << number << QByteArray("</map>");
        }
    }

    void aSignalLeavesTheOldFileOrAWholeOne()
    {
        QFETCH(QString, words);
        QFETCH(int, number);
        QFETCH(QByteArray, ending);
        const QString name = words.section(' ', -1);
        // On a busy machine the write may be over before it is seen, so there are several tries.
        for (int attempt = 0; attempt < 20; ++attempt) {
            m_folder.emplace();
            writeLevel(2048);
            writeBytes(m_folder->filePath(name), "old");
            CappedProgram program(m_folder->path());
            program.begin(words);
            while (!isWriting(program) && !program.waitForFinished(1)) {
            }
            if (program.state() == QProcess::Running)
                send(program, number);
            const ProgramResult result = program.result();
            QCOMPARE(result.err, "");
            const QByteArray left = readBytes(m_folder->filePath(name));
            if (left == "old") {
                QCOMPARE(program.exitStatus(), QProcess::CrashExit);
                QCOMPARE(files(), (QStringList{"in", name}));
                return;
            }
            QVERIFY(left.trimmed().endsWith(ending));
        }
        QFAIL("No signal stopped the write.");
    }

    void aSignalRemovesTheWindowsCopyOfStandardInput()
    {
        CappedProgram program(m_folder->path());
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", m_folder->path());
        program.setProcessEnvironment(environment);
        program.begin("- --quit-after 200");
        program.write("0.016\n0.017\n");
        program.closeWriteChannel();
        program.setReadChannel(QProcess::StandardError);
        QVERIFY(program.waitForReadyRead(200'000)); // the warning about the unit: the copy has been read
        QCOMPARE(files().size(), 1);
        send(program, SIGINT);
        QCOMPARE(program.result().status, -1);
        QCOMPARE(files(), QStringList());
    }
};

LOOPSCOPE_TEST(CleanEndingsTest)
#include "tst_clean_endings.moc"
