#include "editor/formats/file_document.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QTemporaryDir>

#include <random>

using namespace loopscope;
using namespace loopscope::test;

/// Levels in each form of a language are edited at random. Its own compiler must then find the same rows.
class CompilersTest : public QObject {
    Q_OBJECT

    /// Walls around characters that need care.
    static Plan randomPlan(std::mt19937& random)
    {
        const std::u32string_view cells = U"WWWW   \\\"'?/-=%{$]#";
        Plan plan =
            Plan::filled({4 + static_cast<int>(random() % 6), 3 + static_cast<int>(random() % 4)}, 'W');
        for (int y = 1; y + 1 < plan.height(); ++y) {
            for (int x = 1; x + 1 < plan.width(); ++x)
                plan.rows[y][x] = cells[random() % cells.size()];
        }
        return plan;
    }

private slots:
    void theProgramPrintsWhatWasPainted_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("command");
        const auto row = [](const char* name, QByteArray source, const char* command) {
            source.replace("LINES", "WWWW\nW  W\nWWWW")
                .replace("ITEMS", "\"WWWW\", NOTE\n  \"W  W\",\n  \"WWWW\"");
            source.replace("NOTE", QByteArray(name).endsWith("py")    ? "# top"
                                   : QByteArray(name).endsWith("lua") ? "-- top"
                                                                      : "// top");
            QTest::newRow(name) << source << QString(command);
        };
        row("a.c",
            "#include <stdio.h>\nconst char *map1[] = {ITEMS};\nconst char *map2 = \"WWWW\\n\" /* top */\n "
            "\"W  W\\n\"\n \"WWWW\";\n"
            "int main() { for (unsigned i = 0; i < sizeof map1 / sizeof *map1; ++i) puts(map1[i]); "
            "puts(map2); }",
            "cc -std=c11 a.c && ./a.out");
        row("a.cpp",
            "#include <cstdio>\nauto map1 = R\"x(LINES)x\";\nstruct { void operator+=(const char* row) { "
            "puts(row); } } map2;\n"
            "int main() {\n puts(map1);\n map2 += \"WWWW\"; // top\n map2 += \"W  W\";\n map2 += "
            "\"WWWW\";\n}",
            "c++ a.cpp && ./a.out");
        row("a.py",
            "map1 = [ITEMS]\nmap2 = '''LINES'''\nmap3 = ('WWWW\\n'\n 'W  W\\n'\n 'WWWW')\nprint(*map1, map2, "
            "map3, sep='\\n')",
            "python3 a.py");
        row("a.lua", "map1 = {ITEMS}\nmap2 = [==[\nLINES]==]\nprint(table.concat(map1, '\\n'))\nprint(map2)",
            "lua5.4 a.lua");
        row("a.rs",
            "const MAP1: &[&str] = &[ITEMS];\nconst MAP2: &str = r##\"LINES\"##;\nconst MAP3: &str = "
            "\"LINES\";\n"
            "fn main() { println!(\"{}\", [&MAP1.join(\"\\n\"), MAP2, MAP3].join(\"\\n\")); }",
            "rustc a.rs && ./a");
        row("a.go",
            "package main\nimport \"os\"\nvar map1 = []string{ITEMS}\nvar map2 = `LINES`\n"
            "func main() { for _, row := range append(map1, map2) { os.Stdout.WriteString(row + \"\\n\") } }",
            "go run a.go");
        row("A.java",
            "class A { static String[] map1 = {ITEMS};\n static String map2 = \"\"\"\n  WWWW\n  W  W\n  "
            "WWWW\"\"\";\n"
            " public static void main(String[] a) { for (var row : map1) System.out.println(row); "
            "System.out.println(map2); } }",
            "javac A.java && java A");
        row("a.cs",
            "class A { static string[] map1 = {ITEMS};\n static string map2 = @\"LINES\";\n"
            " static void Main() { foreach (var row in map1) System.Console.WriteLine(row); "
            "System.Console.WriteLine(map2); } }",
            "mcs a.cs && mono a.exe");
        row("a.js",
            "const map1 = [ITEMS];\nconst map2 = `LINES`;\nconsole.log(map1.concat(map2).join('\\n'));",
            "node a.js");
    }

    /// LOOPSCOPE_COMPILER_SEEDS=50 makes a long run of it.
    void theProgramPrintsWhatWasPainted()
    {
        QFETCH(QByteArray, source);
        QFETCH(QString, command);
        const QTemporaryDir folder;
        const QString path = folder.filePath(QTest::currentDataTag());
        const auto output = [&]() -> QString {
            QProcess program;
            program.setWorkingDirectory(folder.path());
            program.start("sh", {"-c", command});
            program.waitForFinished(120'000);
            return program.exitCode() == 0 ? program.readAllStandardOutput() : program.readAllStandardError();
        };
        writeBytes(path, source);
        if (!output().startsWith("WWWW\nW  W\n"))
            QSKIP("No compiler here can run the program as it starts.");
        std::mt19937 random(source.size());
        for (int seed = 0; seed < std::max(1, qEnvironmentVariableIntValue("LOOPSCOPE_COMPILER_SEEDS"));
             ++seed) {
            FileDocument document;
            QString wanted;
            for (int edit = 0; edit < 20; ++edit) {
                document.open(path);
                wanted.clear();
                for (int index = 0; index < document.count(); ++index) {
                    document.editPlan(index, randomPlan(random), {});
                    wanted += document.plan(index).toText() + '\n';
                }
                QCOMPARE(errorFrom([&] { document.save(path); }), "");
            }
            QCOMPARE(output(), wanted);
        }
    }
};

LOOPSCOPE_TEST(CompilersTest)
#include "tst_compilers.moc"
