#include "core/game/jump_shape.h"
#include "editor/art/level_picture.h"
#include "editor/formats/rules_file.h"
#include "editor/view/find_bar.h"
#include "editor/view/jump_arc.h"
#include "editor/view/legend_palette.h"
#include "editor/view/rules_panel.h"
#include "tests/editor/view/editor_rig.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QTemporaryDir>
#include <QToolButton>
#include <QUndoStack>

#include <QDoubleSpinBox>
#include <set>

using namespace loopscope;
using namespace loopscope::test;

/// Editing another game's levels: its characters, its art, and all its levels at once.
class OwnLegendTest : public QObject {
    Q_OBJECT

    static constexpr const char* rooms = "XXXXX\nXP  X\nX  gX\nXXXXX\n\nXXXX\nXggX\nX  X\nXXXX\n";

    /// Runs `act` on the next dialog.
    static void inDialog(const std::function<void(QWidget&)>& act)
    {
        auto* timer = new QTimer(qApp);
        connect(timer, &QTimer::timeout, qApp, [timer, act] {
            if (QWidget* dialog = QApplication::activeModalWidget()) {
                timer->stop();
                act(*dialog);
            }
        });
        timer->start(5);
    }

private slots:
    void thePaletteHasOnlyTheFilesCharacters()
    {
        const EditorRig rig(rooms);
        const auto* palette = rig.editor.findChild<LegendPalette*>();
        QStringList entries;
        for (int row = 0; row < palette->count(); ++row)
            entries << palette->item(row)->text() + palette->item(row)->data(Qt::UserRole).toString();
        QCOMPARE(entries.join('/'), "Empty  ' '4×/Wall  'X'14×/'g'1×/'P'1×");
        rig.click({2, 1});
        QCOMPARE(rig.rows(), "XXXXX/XPX X/X  gX/XXXXX");
    }

    void aPresetIsOfferedAndCanBeUndone()
    {
        EditorRig rig("--------\n--------\n---?----\n-----E--\nXXXXXXXX\n");
        const auto buttons = rig.editor.findChildren<QPushButton*>();
        QPushButton* use = *std::ranges::find(buttons, QString("Use Its Preset"), &QPushButton::text);
        QVERIFY(use->isVisible());
        QTest::mouseClick(use, Qt::LeftButton);
        QCOMPARE(rig.document.level(0)->mechanics().goal, Goal::RightEdge);
        QVERIFY(!use->isVisible() && rig.editor.workbench().survey().problems.empty());
        QVERIFY(parseRules(formatRules(rig.document.rules())) == rig.document.rules());
        rig.document.undoStack()->undo();
        QVERIFY(use->isVisible());
    }

    void aJumpIsSetByItsHeightTimeAndLength()
    {
        EditorRig rig;
        rig.editor.showPanel(rig.editor.findChild<RulesPanel*>());
        const auto boxes = rig.editor.findChildren<QDoubleSpinBox*>();
        auto* arc = rig.editor.findChild<JumpArc*>();
        for (const auto& [name, text] :
             {std::pair("Jump height", "4"), {"Time to the top", "0.4"}, {"Jump length", "6"}}) {
            QDoubleSpinBox* box = *std::ranges::find(boxes, QString(name), &QWidget::accessibleName);
            const QImage before = arc->grab().toImage();
            box->selectAll();
            QTest::keyClicks(box, text);
            QVERIFY2(arc->grab().toImage() != before, name);
            QTest::keyClick(box, Qt::Key_Return);
        }
        const JumpShape shape = JumpShape::of(rig.document.level(0)->rules());
        VERIFY_NEAR(shape.height, 4, 0.001);
        VERIFY_NEAR(shape.seconds, 0.4, 0.001);
        VERIFY_NEAR(shape.distance, 6, 0.001);
        QCOMPARE(rig.document.undoStack()->count(), 3);
    }

    void aMappedCharacterIsTheOneThatIsPainted()
    {
        EditorRig rig;
        rig.document.load(
            LevelFile::fromBytes(rooms, {}, FileRules{{{'X', Kind::Wall}, {'P', Kind::Player}}}));
        rig.click({2, 1});
        rig.key(Qt::Key_K);
        rig.click({1, 1});
        QTRY_COMPARE(rig.canvas.toolInfo().key, Qt::Key_B);
        rig.click({1, 2});
        QCOMPARE(rig.rows(), "XXXXX/X X X/XP gX/XXXXX");
    }

    void charactersOfOneKindLookDifferent()
    {
        const FileRules rules{{{'^', Kind::Lava}, {'<', Kind::Lava}, {'>', Kind::Lava}, {'V', Kind::Lava}}};
        const Legend legend = LevelFile::fromBytes("..@..o..\n##^<>V##\n", {}, rules).legend(0);
        std::set<QRgb> colours;
        for (const char32_t spike : {U'^', U'<', U'>', U'V'})
            colours.insert(cellColour(spike, legend).rgb());
        QCOMPARE(colours.size(), 4U);
    }

    void pastingAsksAboutStrangeCharacters()
    {
        const EditorRig rig(rooms);
        rig.canvas.goTo({2, 1});
        QApplication::clipboard()->setText("g#");
        inDialog([](QWidget& box) { static_cast<QMessageBox&>(box).defaultButton()->click(); });
        rig.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(rig.rows(), "XXXXX/XPg X/X  gX/XXXXX");
    }

    void aDroppedSheetGivesTheTileThatIsClicked()
    {
        const EditorRig rig(rooms);
        const QTemporaryDir folder;
        QImage sheet(32, 16, QImage::Format_RGB32);
        sheet.fill(Qt::magenta);
        QVERIFY(sheet.save(folder.filePath("tiles.png")));
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(folder.filePath("tiles.png"))});
        auto* palette = rig.editor.findChild<LegendPalette*>();
        const QPoint wall = palette->visualItemRect(palette->item(1)).center();
        QDragEnterEvent enter(wall, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(wall, Qt::CopyAction, &data, Qt::LeftButton, {});
        inDialog([](QWidget& dialog) {
            auto* view = dialog.findChild<QWidget*>("sheet");
            QTest::mouseClick(view, Qt::LeftButton, {}, {view->width() - 2, 2});
        });
        for (QEvent* event : std::array<QEvent*, 2>{&enter, &drop})
            QApplication::sendEvent(palette->viewport(), event);
        QTRY_COMPARE(rig.document.legend(0).lookOf('X').rect, QRect(16, 0, 16, 16));
        QCOMPARE(rig.canvas.grab().toImage().pixelColor(rig.canvas.centreOf({2, 3})), QColor(Qt::magenta));
    }

    void findingAndReplacingReachAllLevelsInOneStep()
    {
        const EditorRig rig(rooms);
        rig.canvas.goTo({3, 2});
        rig.key(Qt::Key_F, Qt::ControlModifier);
        auto* bar = rig.editor.findChild<FindBar*>();
        const QList<QToolButton*> buttons = bar->findChildren<QToolButton*>(Qt::FindDirectChildrenOnly);
        bar->findChild<QCheckBox*>()->click();
        buttons[0]->click();
        QCOMPARE(std::pair(rig.editor.currentIndex(), rig.editor.workbench().cursor()),
                 std::pair(1, QPoint(1, 1)));
        buttons[1]->click();
        QCOMPARE(rig.editor.workbench().selection().bounds(), QRect(1, 1, 2, 1));
        buttons[2]->click();
        QCOMPARE(countCharacters(rig.document.levels()).of('g'), 0);
        rig.document.undoStack()->undo();
        QCOMPARE(rig.document.file().bytes(), rooms);
    }

    void rotatingLosesNoCell()
    {
        const EditorRig rig(rooms);
        rig.key(Qt::Key_Z);
        QCOMPARE(rig.rows(), "XXXX/X PX/X  X/Xg X/XXXX");
        rig.key(Qt::Key_A, Qt::ControlModifier);
        rig.key(Qt::Key_Z);
        QCOMPARE(rig.rows(), "XXXXX/Xg  X/X  PX/XXXXX/     ");
    }

    void theOverviewLeadsToALevel()
    {
        const EditorRig rig(rooms);
        inDialog([](QWidget& dialog) {
            const auto* list = dialog.findChild<QListView*>();
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                              list->visualRect(list->model()->index(1, 0)).center());
        });
        rig.trigger("All Levels…");
        QCOMPARE(rig.editor.currentIndex(), 1);
    }

    void thePanelsFoldAway()
    {
        const EditorRig rig;
        for (const char* pane : {"Levels and Palette", "Text", "Panels"})
            rig.trigger(pane);
        QTRY_VERIFY(rig.canvas.width() * rig.canvas.height() >
                    rig.editor.width() * rig.editor.height() * 8 / 10);
    }
};

LOOPSCOPE_TEST(OwnLegendTest)
#include "tst_own_legend.moc"
