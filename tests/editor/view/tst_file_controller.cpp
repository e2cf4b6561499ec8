#include "editor/formats/file_document.h"
#include "editor/formats/recovery.h"
#include "editor/formats/rules_file.h"
#include "editor/view/file_controller.h"
#include "editor/view/file_tabs.h"
#include "tests/editor/view/editor_rig.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QMessageBox>
#include <QProcess>
#include <QTabBar>
#include <QTemporaryDir>
#include <QUndoStack>

#include <filesystem>

using namespace loopscope;
using namespace loopscope::test;

class FileControllerTest : public QObject {
    Q_OBJECT

    static constexpr const char* original = "var a = [`\n.....\n.@.o.\n#####`];\n";
    static constexpr const char* painted = "var a = [`\n#....\n.@.o.\n#####`];\n";

    /// An editor with a file open, and one cell painted.
    struct Desk : EditorRig {
        Desk()
        {
            writeBytes(path, original);
            files.open(path);
            click({0, 0});
        }

        /// Presses this button of the next message box, and keeps what the box said.
        void answer(const QString& button)
        {
            asked.clear();
            watcher.disconnect();
            QObject::connect(&watcher, &QTimer::timeout, &editor, [this, button] {
                if (const QWidget* box = QApplication::activeModalWidget()) {
                    for (const QLabel* label : box->findChildren<QLabel*>())
                        asked += label->text();
                    watcher.stop();
                    for (QAbstractButton* offered : box->findChildren<QAbstractButton*>()) {
                        if (offered->text() == button)
                            offered->click();
                    }
                }
            });
            watcher.start(5);
        }

        QTemporaryDir folder;
        QString path = folder.filePath("levels.js");
        FileController& files = *new FileController(editor, document);
        QTimer watcher;
        QString asked;
    };

private slots:
    void savingKeepsLinksAndPermissions()
    {
        Desk desk;
        const QString link = desk.folder.filePath("link.js");
        QVERIFY(QFile::link(desk.path, link));
        QVERIFY(QFile::setPermissions(desk.path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
        desk.answer("&Discard");
        QVERIFY(desk.files.open(link));
        desk.click({0, 0});
        desk.document.setRules({.gravity = 12});
        QVERIFY(desk.files.save());
        QCOMPARE(readBytes(desk.path), painted);
        QVERIFY(QFileInfo(link).isSymLink() && QFileInfo(desk.path).isExecutable());
        QCOMPARE(LevelFile::open(link).rules.gravity, 12);
        desk.document.undoStack()->setIndex(0);
        QVERIFY(desk.files.save());
        QCOMPARE(readBytes(desk.path), original);
    }

    void savingInAnotherFormKeepsTheHistory()
    {
        Desk desk;
        const QString json = desk.folder.filePath("levels.json");
        QVERIFY(desk.files.saveTo(json));
        desk.document.undoStack()->undo();
        QVERIFY(desk.files.save());
        QCOMPARE(LevelFile::open(json).plan(0).toText(), ".....\n.@.o.\n#####");
        QVERIFY(readBytes(json).startsWith('['));
    }

    void closingAsksFirst()
    {
        Desk desk;
        desk.answer("Cancel");
        QVERIFY(!desk.files.mayClose());
        desk.answer("&Save");
        QVERIFY(desk.files.mayClose());
        QCOMPARE(readBytes(desk.path), painted);
    }

    void aFailedSaveSaysWhyAndKeepsTheWork()
    {
        Desk desk;
        desk.answer("Cancel");
        QVERIFY(!desk.files.saveTo(desk.folder.filePath("missing/levels.js")));
        VERIFY_CONTAINS(desk.asked, "cannot write it");
        QVERIFY(desk.document.isModified());
        QCOMPARE(desk.document.path(), desk.path);
    }

    void aDirectWriteComesAfterABackup()
    {
        Desk desk;
        QVERIFY(FileDocument::canWriteDirectly(desk.path));
        const QStringList notes = desk.document.save(desk.path, WriteMethod::InPlace);
        QCOMPARE(readBytes(notes.value(0).section(" kept as ", 1)), original);
        QCOMPARE(readBytes(desk.path), painted);
    }

    void aConflictNamesItsLevelAndReloadCanBeUndone()
    {
        Desk desk;
        const QByteArray theirs = QByteArray(original).replace(".@.o.", "o@.o.");
        writeBytes(desk.path, theirs);
        desk.answer("Cancel"); // a save that comes before the change has been noticed
        QVERIFY(!desk.files.save());
        QCOMPARE(readBytes(desk.path), theirs);
        desk.answer("&Reload");
        writeBytes(desk.path, theirs + '\n');
        QTRY_COMPARE(desk.rows(), "...../o@.o./#####");
        VERIFY_CONTAINS(desk.asked, "Mine: Level 1On disk: Level 1");
        QVERIFY(!desk.document.isModified());
        desk.document.undoStack()->undo();
        QCOMPARE(desk.rows(), "#..../.@.o./#####");
        desk.answer("&Keep Mine");
        writeBytes(desk.path, original);
        QTRY_VERIFY(desk.asked.contains("Another program"));
        QVERIFY(desk.files.save());
        QCOMPARE(readBytes(desk.path), painted);
        writeBytes(desk.path, theirs);
        QTRY_COMPARE(desk.rows(), "...../o@.o./#####");
    }

    void anOutsideEditToAnotherLevelMerges()
    {
        Desk desk;
        desk.answer("Cancel");
        writeBytes(desk.path, QByteArray(original).replace("[`", "[`\n@.o\n###`, `"));
        QTRY_COMPARE(desk.document.count(), 2);
        QCOMPARE(desk.rows(), "#..../.@.o./#####");
        writeBytes(desk.path, QByteArray(original).replace("[`", "[`\n@oo\n###`, `"));
        QTRY_COMPARE(desk.document.plan(0).toText(), "@oo\n###");
        QVERIFY(desk.files.save());
        QCOMPARE(readBytes(desk.path), QByteArray(painted).replace("[`", "[`\n@oo\n###`, `"));
        QCOMPARE(desk.asked, "");
    }

    void eachTabHasItsOwnHistoryAndRecovery()
    {
        Desk desk;
        const auto copies = [] { return QDir(RecoveryKeeper::folder()).entryList({"*.recovery"}).size(); };
        const qsizetype before = copies();
        const QString other = desk.folder.filePath("other.txt");
        writeBytes(other, "....\n@..o\n####\n");
        QVERIFY(desk.files.open(other));
        QCOMPARE(desk.editor.fileTabs().tabText(0), "levels.js*");
        QVERIFY(!desk.document.undoStack()->canUndo() && copies() > before);
        desk.click({1, 0});
        QVERIFY(desk.files.open(desk.path));
        QCOMPARE(desk.files.tabs().count(), 2);
        desk.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(desk.rows(), "...../.@.o./#####");
        desk.answer("OK");
        QVERIFY(!desk.files.saveTo(other));
        desk.answer("&Save");
        QVERIFY(desk.files.mayClose());
        QCOMPARE(readBytes(other), ".#..\n@..o\n####\n");
        QVERIFY(desk.files.closeFile());
        QCOMPARE(desk.document.path(), desk.path);
        QVERIFY(desk.document.undoStack()->canRedo());
        QTRY_COMPARE(copies(), before);
    }

    void aTabWhoseFileHasGoneIsAskedAbout()
    {
        Desk desk;
        QVERIFY(desk.files.save() && desk.files.newFile() && QFile::remove(desk.path));
        desk.answer("Cancel");
        QVERIFY(!desk.files.mayClose());
        VERIFY_CONTAINS(desk.asked, "the only copy");
    }

    void aMapsTilesComeWithIt()
    {
        Desk desk;
        QImage sheet(16, 8, QImage::Format_RGB32);
        sheet.fill(Qt::red);
        sheet.setPixelColor(8, 0, Qt::blue);
        QVERIFY(sheet.save(desk.folder.filePath("tiles.png")));
        writeBytes(
            desk.folder.filePath("a.tmx"),
            R"(<map width="3" height="1"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8" columns="2">)"
            R"(<image source="tiles.png"/></tileset><layer width="3" height="1"><data encoding="csv">1,0,2</data></layer></map>)");
        desk.answer("OK");
        QVERIFY(desk.files.open(desk.folder.filePath("a.tmx")) &&
                desk.files.saveTo(desk.folder.filePath("a.json")));
        const LevelFile saved = LevelFile::open(desk.folder.filePath("a.json"));
        QCOMPARE(saved.plan(0).toText(), "#.A");
        QCOMPARE(saved.legend(0).kindOf('A'), Kind::Wall);
        QCOMPARE(saved.legend(0).lookOf('A').picture.pixelColor(0, 0), QColor(Qt::blue));
    }

    void aChangeAroundTheLevelsCostsNothing()
    {
        Desk desk;
        QString notice;
        connect(&desk.files, &FileController::notice, this, [&](const QString& text) { notice = text; });
        const LevelPtr level = desk.document.level(0);
        desk.answer("Cancel");
        writeBytes(desk.path, QByteArray("let one;\n") + original);
        QTRY_VERIFY(notice.contains("none of its levels"));
        QVERIFY(desk.document.isModified());
        QCOMPARE(desk.document.level(0), level);
        desk.document.insertLevel(0, Plan::fromText("...\n@.o\n###"), 0);
        QVERIFY(desk.files.save());
        const QByteArray saved = readBytes(desk.path);
        QVERIFY(saved.startsWith("let one;\n") && saved.contains("#....") && saved.contains("\n@.o\n"));

        writeBytes(desk.path, saved + "let two;\n");
        QTRY_VERIFY(notice.contains("none of its levels"));
        QVERIFY(!desk.document.isModified());
        desk.document.undoStack()->setIndex(0);
        // A save that comes before the change has been noticed.
        writeBytes(desk.path, saved + "let three;\n");
        QVERIFY(desk.files.save());
        QCOMPARE(readBytes(desk.path), QByteArray("let one;\n") + original + "let three;\n");
        QCOMPARE(desk.asked, "");
    }

    void aLevelRenamedOutsideIsAChange()
    {
        Desk desk;
        desk.answer("&Reload");
        writeBytes(desk.path, QByteArray(original).replace("[", "[/* Cave */ "));
        QTRY_COMPARE(desk.document.name(0), "Cave");
        VERIFY_CONTAINS(desk.asked, "Another program");
    }

    void importedLevelsTakeTheLegendInOneStep()
    {
        Desk desk;
        QString notice;
        connect(&desk.files, &FileController::notice, this, [&](const QString& text) { notice = text; });
        const QString other = desk.folder.filePath("old.js");
        writeBytes(other, "plans = [\n// Pit\n['     ', ' @ o ', 'xx!xx'],\n['  # *', ' @ o ', 'xxxxx']];");
        QVERIFY(desk.files.importFrom(other));
        QCOMPARE(desk.rows(), "...../.@.o./##+##");
        QCOMPARE(desk.document.plan(2).toText(), "..%.*\n.@.o.\n#####");
        for (const char* part :
             {"Imported 2 levels from old.js", "no meaning for '%', '*'", "'#' became '%'", "rules differ"})
            VERIFY_CONTAINS(notice, part);
        QVERIFY(desk.files.save());
        QCOMPARE(LevelFile::open(desk.path).name(1), "Pit");
        desk.document.undoStack()->undo();
        QCOMPARE(desk.document.count(), 1);

        desk.answer("OK");
        QVERIFY(!desk.files.importFrom(desk.folder.filePath("absent.txt")));
        VERIFY_CONTAINS(desk.asked, "absent.txt");
    }

    void importedCharactersOfOneKindStayApart()
    {
        Desk desk;
        QString notice;
        connect(&desk.files, &FileController::notice, this, [&](const QString& text) { notice = text; });
        const QString other = desk.folder.filePath("gems.json");
        writeBytes(other, "[{\"name\": \"Gems\", \"par\": 3, \"layout\": [\".@o*.\", \"#####\"]}]");
        writeBytes(rulesPathFor(other), R"({"version": 1, "legend": {"*": "coin"}})");
        QVERIFY(desk.files.importFrom(other));
        QCOMPARE(desk.rows(), ".@o*./#####");
        QCOMPARE(desk.document.level(1)->coins().size(), 2U);
        VERIFY_CONTAINS(notice, "give a meaning to '*'");
        VERIFY_CONTAINS(notice, "other keys");
        desk.document.undoStack()->undo();
        QVERIFY(desk.document.count() == 1 && desk.document.rules() == FileRules());

        desk.document.load(LevelFile::fromBytes("[[\".@.o.\", \"#####\"]]"));
        QVERIFY(desk.files.importFrom(other));
        VERIFY_CONTAINS(notice, "names that this file cannot hold");
    }

    void nothingIsWrittenOverAFileThatWasRead()
    {
        Desk desk;
        desk.document.setRules({.gravity = 12});
        QVERIFY(desk.files.save());
        const QByteArray rules = readBytes(rulesPathFor(desk.path));
        const QString alias = desk.folder.filePath("alias.txt");
        std::filesystem::create_hard_link(desk.path.toStdString(), alias.toStdString());
        for (const auto& [write, path] : {std::pair{&FileController::exportTo, alias},
                                          std::pair{&FileController::exportTo, rulesPathFor(desk.path)},
                                          std::pair{&FileController::saveTo, rulesPathFor(desk.path)}}) {
            desk.answer("OK");
            QVERIFY(!(desk.files.*write)(path));
            VERIFY_CONTAINS(desk.asked, "would destroy it");
        }
        QCOMPARE(readBytes(desk.path), painted);
        QCOMPARE(readBytes(rulesPathFor(desk.path)), rules);
    }

    void aMapJoinsTheOpenLevels()
    {
        Desk desk;
        const QString map = desk.folder.filePath("tower.tmx");
        QVERIFY(desk.files.exportTo(map));
        desk.document.load(LevelFile::fromBytes("[[\" @ o \", \"xx!xx\"]]"));
        QTimer::singleShot(0, this, [map] {
            auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            dialog->focusWidget()->setProperty("text", map);
            static_cast<QDialog*>(dialog)->accept();
        });
        desk.trigger("Import Level…");
        QCOMPARE(desk.document.count(), 2);
        QCOMPARE(desk.rows(), "x    / @ o /xxxxx");
    }

    void exportSuggestsTheLevelsName()
    {
        Desk desk;
        desk.document.renameLevel(0, "Drip cave: 1/2");
        QString suggested;
        QTimer::singleShot(0, this, [&] {
            auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            suggested = dialog->selectedFiles().value(0);
            dialog->reject();
        });
        QVERIFY(!desk.files.exportAs());
        QCOMPARE(suggested, desk.folder.filePath("Drip-cave-1-2.tmx"));
    }

    void aFileThatGoesLeavesUnsavedWork_data()
    {
        QTest::addColumn<bool>("isRenamed");
        QTest::newRow("deleted") << false;
        QTest::newRow("renamed") << true;
    }

    void aFileThatGoesLeavesUnsavedWork()
    {
        QFETCH(bool, isRenamed);
        Desk desk;
        desk.document.setRules({.gravity = 12});
        QVERIFY(desk.files.save());
        QString notice;
        connect(&desk.files, &FileController::notice, this, [&](const QString& text) { notice = text; });
        for (const QString& path : {desk.path, rulesPathFor(desk.path)})
            QVERIFY(isRenamed ? QFile::rename(path, path + ".old") : QFile::remove(path));
        QTRY_VERIFY(desk.document.isModified());
        VERIFY_CONTAINS(notice, "levels.js has been deleted or renamed");
        QCOMPARE(desk.document.title(), "levels.js (not on disk)");
        desk.answer("&Save");
        QVERIFY(desk.files.mayClose());
        VERIFY_CONTAINS(desk.asked, "the only copy");
        QCOMPARE(readBytes(desk.path), painted);
        QCOMPARE(LevelFile::open(desk.path).rules.gravity, 12);
        QVERIFY(!desk.document.isModified());
        QCOMPARE(desk.document.title(), "levels.js");
    }

    void aFileThatComesBackIsFollowedAgain()
    {
        Desk desk;
        const QString inner = desk.folder.filePath("inner");
        QVERIFY(QDir().mkdir(inner) && desk.files.saveTo(inner + "/levels.js"));
        QVERIFY(QDir().rename(inner, inner + "-away"));
        QTRY_VERIFY(desk.document.isModified());
        QVERIFY(QDir().rename(inner + "-away", inner));
        QTRY_VERIFY(!desk.document.isModified());
        QVERIFY(desk.document.undoStack()->canUndo());

        QVERIFY(QFile::remove(desk.document.path()));
        QTRY_VERIFY(desk.document.isModified());
        writeBytes(desk.document.path(), original);
        QTRY_COMPARE(desk.rows(), "...../.@.o./#####");
        QVERIFY(!desk.document.isModified());
    }

    void levelsAreNotSavedWithoutTheirRules()
    {
        Desk desk;
        desk.document.setRules({.gravity = 12});
        QVERIFY(QDir().mkdir(rulesPathFor(desk.path)));
        VERIFY_CONTAINS(errorFrom([&] { desk.document.save(desk.path); }), "rules.json: cannot write it");
        QCOMPARE(readBytes(desk.path), original);
    }

    void aReloadKeepsTheViewAndTheCursor()
    {
        Desk desk;
        desk.canvas.zoom(1);
        desk.canvas.goTo({3, 1});
        const QPoint place = desk.canvas.centreOf({4, 2});
        QVERIFY(desk.files.save());
        writeBytes(desk.path, original);
        QTRY_COMPARE(desk.rows(), "...../.@.o./#####");
        QCOMPARE(desk.canvas.centreOf({4, 2}), place);
        QCOMPARE(desk.editor.workbench().cursor(), QPoint(3, 1));
        QVERIFY(desk.files.newFile());
        QVERIFY(desk.canvas.rect().contains(desk.canvas.centreOf({39, 16})));
    }

    void recoveryShowsTheLevelThatWasEdited()
    {
        Desk desk;
        writeBytes(desk.path, painted);
        desk.document.open(desk.path);
        desk.document.insertLevel(1, Plan::fromText("...\n@.o\n###"), 0);
        QVERIFY(QDir().mkpath(RecoveryKeeper::folder()));
        writeBytes(RecoveryKeeper::folder() + "/left.recovery", formatRecovery({desk.document.file(), {}}));
        desk.document.undoStack()->undo();
        int announced = 0;
        connect(&desk.files, &FileController::recovered, this, [&] { ++announced; });
        desk.answer("&Recover");
        QVERIFY(desk.files.offerRecovery());
        QCOMPARE(announced, 1);
        QCOMPARE(desk.rows(), ".../@.o/###");
    }

    void damagedRulesAreReportedAndLeftAlone()
    {
        Desk desk;
        QVERIFY(desk.files.save());
        QVERIFY(desk.files.closeFile());
        writeBytes(rulesPathFor(desk.path), "{");
        desk.answer("OK");
        QVERIFY(desk.files.open(desk.path));
        VERIFY_CONTAINS(desk.asked, "damaged");
        desk.click({1, 0});
        QVERIFY(desk.files.save());
        QCOMPARE(readBytes(rulesPathFor(desk.path)), "{");
    }

    void aDamagedRecoveryFileIsReportedAndKeptUntilDeleted()
    {
        Desk desk;
        const QString path = RecoveryKeeper::folder() + "/cut.recovery";
        QVERIFY(QDir().mkpath(RecoveryKeeper::folder()));
        writeBytes(path, readBytes(dataPath("formats/unsaved-1.recovery")).chopped(3));
        for (const bool deletes : {false, true}) {
            desk.answer(deletes ? "&Delete It" : "&Keep It");
            QVERIFY(!desk.files.offerRecovery());
            VERIFY_CONTAINS(desk.asked, "damaged");
            QCOMPARE(QFile::exists(path), !deletes);
        }
    }

    void aMapIsImportedWithChosenMeanings()
    {
        Desk desk;
        QVERIFY(desk.files.save());
        const QString map = desk.folder.filePath("map.tmx");
        writeBytes(
            map,
            R"(<map width="3" height="1"><tileset firstgid="1"/><layer width="3" height="1"><data encoding="csv">2,0,2</data></layer></map>)");
        QTimer::singleShot(0, this, [] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            dialog->findChild<QComboBox*>()->setCurrentText("Coin");
            dialog->accept();
        });
        QVERIFY(desk.files.open(map));
        QCOMPARE(desk.rows(), "o.o");
        QVERIFY(desk.document.path().isEmpty());
        desk.answer("OK");
        QVERIFY(!desk.files.saveTo(map));
    }

    void theRecoveryCopyFollowsTheWorkAndSaysWhenItCannot()
    {
        const QDir folder(RecoveryKeeper::folder());
        const auto copies = [&] { return QDir(folder.path()).entryInfoList({"*.recovery"}); };
        FileDocument document;
        RecoveryKeeper keeper(document);
        QStringList failures;
        connect(&keeper, &RecoveryKeeper::failed, this, [&](const QString& text) { failures << text; });
        document.setRules({.gravity = 12});
        QVERIFY(keeper.writeNow());
        QCOMPARE(copies().size(), 1);
        const QString path = copies().first().filePath();
        QCOMPARE(parseRecovery(readBytes(path)).file.rules.gravity, 12);
        document.undoStack()->undo();
        QTRY_VERIFY(!QFile::exists(path));

        QVERIFY(folder.mkdir(path));
        document.undoStack()->redo();
        QTRY_COMPARE(failures.size(), 1);
        QVERIFY(!keeper.writeNow());
        QCOMPARE(failures.size(), 1);
        QVERIFY(folder.rmdir(path));
    }

    void editsUntilKilled()
    {
        if (!qEnvironmentVariableIsSet("LOOPSCOPE_DOOMED_DATA"))
            QSKIP("This is the part of workSurvivesAKill that runs in the other process.");
        qputenv("XDG_DATA_HOME", qgetenv("LOOPSCOPE_DOOMED_DATA"));
        const Desk desk;
        QTest::qWait(60'000);
    }

    void workSurvivesAKill()
    {
        const auto copies = [] { return QDir(RecoveryKeeper::folder()).entryList({"*.recovery"}).size(); };
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("LOOPSCOPE_DOOMED_DATA", qEnvironmentVariable("XDG_DATA_HOME"));
        const QTemporaryDir scratch;
        environment.insert("TMPDIR", scratch.path());
        QProcess doomed;
        doomed.setProcessEnvironment(environment);
        doomed.start(QCoreApplication::applicationFilePath(), {"tst_file_controller", "editsUntilKilled"});
        QTRY_COMPARE_WITH_TIMEOUT(copies(), 1, 30'000);
        QVERIFY(RecoveryKeeper::abandonedFiles().isEmpty());
        doomed.kill();
        QVERIFY(doomed.waitForFinished());

        Desk desk;
        QVERIFY(desk.files.save());
        desk.answer("&Recover");
        QVERIFY(desk.files.offerRecovery());
        QVERIFY(desk.document.isModified() && desk.document.path() != desk.path);
        QVERIFY(desk.files.save());
        QCOMPARE(readBytes(desk.document.path()), painted);
        QTRY_COMPARE(copies(), 0);
    }
};

LOOPSCOPE_TEST(FileControllerTest)
#include "tst_file_controller.moc"
