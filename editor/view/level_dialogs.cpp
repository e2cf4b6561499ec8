#include "editor/view/level_dialogs.h"

#include "core/limits.h"
#include "editor/formats/tiled/tile_map.h"
#include "editor/view/legend_palette.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QInputDialog>
#include <QLabel>
#include <QRadioButton>
#include <QSpinBox>
#include <QTreeWidget>

namespace loopscope {
namespace {

struct LevelDialogs {
    Q_DECLARE_TR_FUNCTIONS(LevelDialogs)
};

bool runWithButtons(QDialog& dialog, const QString& title)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.layout()->addWidget(buttons);
    dialog.setWindowTitle(title);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace

char32_t askForCharacter(QWidget* parent)
{
    const Row typed = rowOf(QInputDialog::getText(parent, LevelDialogs::tr("Character of your own"),
                                                  LevelDialogs::tr("Any one character:"))
                                .trimmed());
    return !typed.isEmpty() && QChar::isPrint(typed[0]) ? typed[0] : noCell;
}

std::optional<QRect> askForNewFrame(QWidget* parent, QSize size)
{
    QDialog dialog(parent);
    auto* form = new QFormLayout(&dialog);
    const auto addSide = [&](const QString& title, int value) {
        auto* box = new QSpinBox;
        box->setRange(1, limits::levelSide);
        box->setValue(value);
        form->addRow(title, box);
        return box;
    };
    QSpinBox* width = addSide(LevelDialogs::tr("&Width"), size.width());
    const QSpinBox* height = addSide(LevelDialogs::tr("&Height"), size.height());
    const QStringList places{
        LevelDialogs::tr("Top left"),    LevelDialogs::tr("Top"),    LevelDialogs::tr("Top right"),
        LevelDialogs::tr("Left"),        LevelDialogs::tr("Centre"), LevelDialogs::tr("Right"),
        LevelDialogs::tr("Bottom left"), LevelDialogs::tr("Bottom"), LevelDialogs::tr("Bottom right")};
    auto* grid = new QGridLayout;
    QButtonGroup anchors;
    constexpr int bottomLeft = 6;
    for (int place = 0; place < 9; ++place) {
        auto* button = new QRadioButton;
        button->setToolTip(places.value(place));
        button->setAccessibleName(places.value(place));
        button->setChecked(place == bottomLeft);
        anchors.addButton(button, place);
        grid->addWidget(button, place / 3, place % 3);
    }
    grid->setColumnStretch(3, 1);
    form->addRow(LevelDialogs::tr("Anchor"), grid);
    width->setFocus();
    width->selectAll();
    if (!runWithButtons(dialog, LevelDialogs::tr("Resize level")))
        return std::nullopt;
    return QRect((size.width() - width->value()) * (anchors.checkedId() % 3) / 2,
                 (size.height() - height->value()) * (anchors.checkedId() / 3) / 2, width->value(),
                 height->value());
}

bool askForTileMeanings(QWidget* parent, ImportedMap& map)
{
    QDialog dialog(parent);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(
        new QLabel(LevelDialogs::tr("Choose what each tile means. The map itself is never changed.")));
    auto* table = new QTreeWidget;
    table->setAccessibleName(LevelDialogs::tr("Tiles"));
    table->setHeaderLabels({LevelDialogs::tr("Tile"), LevelDialogs::tr("Cells"), LevelDialogs::tr("Means")});
    table->setRootIsDecorated(false);
    table->setIconSize({28, 28});
    table->header()->resizeSection(0, 180);
    table->header()->resizeSection(1, 80);
    layout->addWidget(table);

    std::vector<MapTile*> asked;
    for (MapTile& tile : map.tiles) {
        if (!tile.isNamed)
            asked.push_back(&tile);
    }
    std::ranges::sort(asked, {}, [](const MapTile* tile) { return std::pair(-tile->count, tile->gid); });
    asked.resize(std::min<std::size_t>(asked.size(), 500));
    std::map<QString, QPixmap> pictures;
    std::vector<QIcon> icons;
    for (const char character : standardLegend)
        icons.push_back(cellIcon(character, Legend()));
    for (MapTile* tile : asked) {
        auto* item = new QTreeWidgetItem(table, {tile->label, QString::number(tile->count)});
        if (!pictures.contains(tile->image) && QFileInfo(tile->image).isFile())
            pictures[tile->image].load(tile->image);
        if (const QPixmap& sheet = pictures[tile->image]; sheet.rect().contains(tile->area))
            item->setIcon(0, sheet.copy(tile->area).scaled(56, 56, Qt::KeepAspectRatio));
        auto* box = new QComboBox;
        box->setAccessibleName(tile->label);
        for (const Kind kind : allKinds)
            box->addItem(icons[box->count()], kindTitle(kind));
        box->setCurrentIndex(static_cast<int>(Kind::Wall));
        QObject::connect(box, &QComboBox::currentIndexChanged, &dialog,
                         [tile](int choice) { tile->character = standardCharacter(allKinds.at(choice)); });
        table->setItemWidget(item, 2, box);
    }
    dialog.resize(480, 440);
    return runWithButtons(dialog, LevelDialogs::tr("Import Tiled map"));
}

} // namespace loopscope
