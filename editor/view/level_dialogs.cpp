#include "editor/view/level_dialogs.h"

#include "core/limits.h"
#include "core/text/phrase.h"
#include "editor/art/level_picture.h"
#include "editor/document/level_merge.h"
#include "editor/document/number_cells.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/tiled/tile_map.h"
#include "editor/view/legend_palette.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QInputDialog>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QRadioButton>
#include <QRegularExpression>
#include <QScrollArea>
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

/// One version of a level, with a frame around each cell that differs in the other.
QLabel* makeVersionLabel(const std::optional<LevelEntry>& level, const std::optional<LevelEntry>& other,
                         const Legend& legend)
{
    auto* label = new QLabel(LevelDialogs::tr("Deleted"));
    label->setAlignment(Qt::AlignCenter);
    if (!level)
        return label;
    QImage picture = levelThumbnail(level->plan, legend, {280, 160});
    if (const QRect area = other ? changedArea(level->plan, other->plan) : QRect(); !area.isEmpty()) {
        QPainter painter(&picture);
        painter.setTransform(thumbnailTransform(level->plan, picture.size()));
        QPen pen(Qt::white, 1.5);
        pen.setCosmetic(true);
        painter.setPen(pen);
        constexpr int mostFrames = 400;
        QList<QRectF> frames;
        for (int y = area.top(); y <= area.bottom() && frames.size() <= mostFrames; ++y) {
            for (int x = area.left(); x <= area.right(); ++x) {
                if (level->plan.at({x, y}) != other->plan.at({x, y}))
                    frames << QRectF(x, y, 1, 1);
            }
        }
        painter.drawRects(frames.size() <= mostFrames ? frames : QList<QRectF>{area});
    }
    label->setPixmap(QPixmap::fromImage(picture));
    return label;
}

} // namespace

bool askAboutConflicts(QWidget* parent, const QString& file, const std::vector<MergeConflict>& conflicts,
                       const Legend& legend)
{
    QDialog dialog(parent);
    dialog.setObjectName("conflicts");
    dialog.setWindowTitle(LevelDialogs::tr("Changed in Two Places"));
    const auto plain = [](const QString& text) {
        auto* label = new QLabel(text);
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        return label;
    };
    QStringList subjects;
    auto* versions = new QWidget;
    auto* grid = new QGridLayout(versions);
    for (const auto& [subject, mine, theirs] : conflicts) {
        subjects << subject;
        if ((!mine && !theirs) || grid->rowCount() > 40)
            continue;
        const int row = grid->rowCount();
        grid->addWidget(
            plain(LevelDialogs::tr("Mine: %1").arg(mine && !mine->name.isEmpty() ? mine->name : subject)),
            row, 0);
        grid->addWidget(plain(LevelDialogs::tr("On disk: %1")
                                  .arg(theirs && !theirs->name.isEmpty() ? theirs->name : subject)),
                        row, 1);
        grid->addWidget(makeVersionLabel(mine, theirs, legend), row + 1, 0);
        grid->addWidget(makeVersionLabel(theirs, mine, legend), row + 1, 1);
    }
    auto* scroll = new QScrollArea;
    scroll->setWidget(versions);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(LevelDialogs::tr("&Keep Mine"), QDialogButtonBox::RejectRole)->setDefault(true);
    buttons->addButton(LevelDialogs::tr("&Reload"), QDialogButtonBox::AcceptRole)->setAutoDefault(false);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(plain(LevelDialogs::tr("Another program has changed %1. You have both changed %2.")
                                .arg(file, listOfFew(subjects))));
    layout->addWidget(scroll);
    scroll->setVisible(grid->count() > 0);
    layout->addWidget(plain(LevelDialogs::tr(
        "Keep Mine takes only its other changes. Reload takes the whole file, and can be undone.")));
    layout->addWidget(buttons);
    dialog.setMinimumWidth(620);
    return dialog.exec() == QDialog::Accepted;
}

char32_t askForCharacter(QWidget* parent, const Legend& legend)
{
    if (numberOf(legend.empty())) {
        bool isGiven = false;
        const int number = QInputDialog::getInt(parent, LevelDialogs::tr("Another number"),
                                                LevelDialogs::tr("A whole number:"), 0, lowestCellNumber,
                                                highestCellNumber, 1, &isGiven);
        return isGiven ? numberCell(number) : noCell;
    }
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
    for (const Kind kind : allKinds())
        icons.push_back(cellIcon('.', Legend({}, {{'.', kind}})));
    for (MapTile* tile : asked) {
        auto* item = new QTreeWidgetItem(table, {tile->label, QString::number(tile->count)});
        if (!pictures.contains(tile->image) && QFileInfo(tile->image).isFile())
            pictures[tile->image].load(tile->image);
        if (const QPixmap& sheet = pictures[tile->image]; sheet.rect().contains(tile->area))
            item->setIcon(0, sheet.copy(tile->area).scaled(56, 56, Qt::KeepAspectRatio));
        auto* box = new QComboBox;
        box->setAccessibleName(tile->label);
        for (const Kind kind : allKinds())
            box->addItem(icons[box->count()], kindTitle(kind));
        box->setCurrentIndex(static_cast<int>(Kind::Wall));
        QObject::connect(box, &QComboBox::currentIndexChanged, &dialog,
                         [tile](int choice) { tile->setKind(allKinds()[choice]); });
        table->setItemWidget(item, 2, box);
    }
    dialog.resize(480, 440);
    return runWithButtons(dialog, LevelDialogs::tr("Import Tiled map"));
}

namespace {

struct OfferedFormat {
    const LevelFormat* format = nullptr;
    QString suffix;
};

bool comesFromDisk(const LevelFile& file)
{
    return !file.path.isEmpty() && file.path != "-" && !file.path.startsWith(':');
}

QString folderOfLevels(const LevelFile& file)
{
    const QFileInfo origin(file.path);
    return comesFromDisk(file) && origin.dir().exists() ? origin.absolutePath() : QString();
}

QString baseNameOfLevels(const LevelFile& file)
{
    return comesFromDisk(file) ? QFileInfo(file.path).completeBaseName() : LevelDialogs::tr("levels");
}

/// Proposes the file's own folder, and `name` in the first of `formats`.
QString askForLevelPath(QWidget* parent, const QString& title, const LevelFile& file, const QString& name,
                        const std::vector<OfferedFormat>& formats)
{
    QFileDialog dialog(parent, title, folderOfLevels(file));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const auto& [format, suffix] : formats)
        filters << QString("%1 (*.%2)").arg(QString::fromStdString(format->title.text()), suffix);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(formats.front().suffix);
    dialog.selectFile(name + '.' + formats.front().suffix);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        if (const qsizetype chosen = filters.indexOf(filter); chosen >= 0)
            dialog.setDefaultSuffix(formats[chosen].suffix);
    });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace

QString askWhereToSaveLevels(QWidget* parent, const LevelFile& file)
{
    const LevelFormat* usual = file.source ? file.format : &formatForPath(".txt");
    const QString ownSuffix = QFileInfo(file.path).suffix();
    std::vector<OfferedFormat> formats{
        {usual, usual->suffixes.contains(ownSuffix) ? ownSuffix : usual->suffixes.first()}};
    for (const LevelFormat& format : levelFormats()) {
        if (format.findLevels != nullptr && format.write != nullptr && &format != usual)
            formats.push_back({&format, format.suffixes.first()});
    }
    return askForLevelPath(parent, LevelDialogs::tr("Save levels as"), file, baseNameOfLevels(file), formats);
}

QString askWhereToExport(QWidget* parent, const LevelFile& file, int index)
{
    std::vector<OfferedFormat> formats;
    for (const LevelFormat& format : levelFormats()) {
        if (format.write != nullptr)
            formats.push_back({&format, format.suffixes.first()});
    }
    static const QRegularExpression unfitForAFileName(R"([^\p{L}\p{M}\p{N}_]+)");
    QString name = QString(file.levels.at(index).name)
                       .replace(unfitForAFileName, " ")
                       .trimmed()
                       .left(60)
                       .replace(' ', '-');
    // Numbered if need be, so that one level's map is not offered in place of another's.
    const bool isShared = std::ranges::count(file.levels, file.levels.at(index).name, &LevelEntry::name) > 1;
    const bool needsNumber = name.isEmpty() ? file.count() > 1 : isShared;
    if (name.isEmpty())
        name = baseNameOfLevels(file);
    return askForLevelPath(parent, LevelDialogs::tr("Export"), file,
                           needsNumber ? name + QString("-%1").arg(index + 1) : name, formats);
}

QString askWhatToImport(QWidget* parent, const LevelFile& file, const QStringList& patterns)
{
    return QFileDialog::getOpenFileName(
        parent, LevelDialogs::tr("Import level"), folderOfLevels(file),
        LevelDialogs::tr("Levels and Tiled maps (%1)").arg(patterns.join(' ')) + ";;" +
            LevelDialogs::tr("All files (*)"));
}

} // namespace loopscope
