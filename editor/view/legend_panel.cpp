#include "editor/view/legend_panel.h"

#include "editor/art/level_picture.h"
#include "editor/document/level_document.h"
#include "editor/formats/rules_file.h"
#include "editor/tools/workbench.h"
#include "editor/view/focus_sign.h"
#include "editor/view/legend_palette.h"
#include "editor/view/level_dialogs.h"
#include "editor/view/sheet_picker.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QMessageBox>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableWidget>

namespace loopscope {
namespace {

enum LegendColumn { SwatchColumn, NameColumn, KindColumn };

/// Every kind in order, and then none.
QStringList kindChoices()
{
    QStringList titles;
    for (const Kind kind : allKinds())
        titles << kindTitle(kind);
    return titles << LegendPanel::tr("None");
}

class KindDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex&) const override
    {
        auto* box = new QComboBox(parent);
        box->setAccessibleName(LegendPanel::tr("Kind"));
        box->addItems(kindChoices());
        box->view()->setMinimumWidth(box->sizeHint().width());
        QMetaObject::invokeMethod(box, &QComboBox::showPopup, Qt::QueuedConnection);
        connect(box, &QComboBox::activated, this, [self = const_cast<KindDelegate*>(this), box] {
            emit self->commitData(box);
            emit self->closeEditor(box);
        });
        return box;
    }
};

} // namespace

LegendPanel::LegendPanel(Workbench& bench, QWidget* parent)
    : QWidget(parent),
      m_bench(bench),
      m_table(new QTableWidget(0, 3)),
      m_ownLegend(new QCheckBox(tr("Only these characters exist"))),
      m_playable(new QCheckBox(tr("It is a platform game")))
{
    setUpTable();
    m_ownLegend->setToolTip(
        tr("Off, the book's characters have their usual kinds, and the first row gives a level's width."));
    m_playable->setToolTip(tr("Off, the levels are edited, and not played or checked."));
    auto* options = new QVBoxLayout;
    options->setContentsMargins(4, 0, 4, 4);
    options->setSpacing(2);
    options->addLayout(makeButtons());
    options->addWidget(m_ownLegend);
    options->addWidget(m_playable);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_table);
    layout->addLayout(options);

    connect(m_ownLegend, &QCheckBox::clicked, this, [this](bool isOwn) {
        FileRules rules = m_bench.document().rules();
        for (const char32_t character : isOwn ? m_bench.legend().alphabet() : std::vector<char32_t>()) {
            if (const auto kind = m_bench.legend().kindOf(character))
                rules.meanings[character] = *kind;
        }
        rules.hasOwnLegend = isOwn;
        m_bench.document().setRules(rules);
    });
    connect(m_playable, &QCheckBox::clicked, this, [this](bool isPlayable) {
        FileRules rules = m_bench.document().rules();
        rules.isPlayable = isPlayable;
        m_bench.document().setRules(rules);
    });
    for (const auto signal : {&Workbench::surveyed, &Workbench::levelReplaced, &Workbench::brushChanged})
        connect(&bench, signal, this, &LegendPanel::refill);
    refill();
}

void LegendPanel::setUpTable()
{
    m_table->setAccessibleName(tr("Legend"));
    m_table->setHorizontalHeaderLabels({tr("Cell"), tr("Name"), tr("Kind")});
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(std::max(24, fontMetrics().height() + 6));
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->horizontalHeader()->setSectionResizeMode(SwatchColumn, QHeaderView::ResizeToContents);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->setItemDelegateForColumn(KindColumn, new KindDelegate(this));
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                             QAbstractItemView::EditKeyPressed);
    connect(m_table, &QTableWidget::itemClicked, this, [this](QTableWidgetItem* item) {
        if (item->column() == KindColumn && !m_table->isPersistentEditorOpen(item))
            m_table->editItem(item);
    });
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->setShowGrid(false);
    m_table->findChild<QAbstractButton*>()->setAccessibleName(tr("Select all"));
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setIconSize({20, 20});
    addFocusSign(*m_table);
    connect(m_table, &QTableWidget::itemChanged, this,
            [this](const QTableWidgetItem* item) { takeEdit(*item); });
    connect(m_table, &QTableWidget::currentCellChanged, this, [this](int row) {
        if (row >= 0 && m_characters[row] != m_bench.character())
            m_bench.setCharacter(m_characters[row]);
    });
}

QLayout* LegendPanel::makeButtons()
{
    auto* grid = new QGridLayout;
    grid->setSpacing(2);
    const auto add = [&](const QString& text, const QString& tip, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setToolTip(tip);
        connect(button, &QPushButton::clicked, this, run);
        grid->addWidget(button, grid->count() / 2, grid->count() % 2);
    };
    add(tr("Picture…"), tr("Pick this character's tile from a sheet."), [this] { askForPicture(); });
    add(tr("Colour…"), tr("Show this character as a colour."), [this] { askForColour(); });
    add(tr("Usual look"), tr("Take away its picture and its colour."),
        [this] { changeLook(m_bench.character(), [](Look& look) { look = {look.name}; }); });
    add(tr("Add…"), tr("Add a character that the file does not have yet."), [this] {
        if (const char32_t character = askForCharacter(this, m_bench.legend()); character != noCell) {
            FileRules rules = m_bench.document().rules();
            rules.looks.try_emplace(character);
            m_bench.document().setRules(rules);
            m_bench.setCharacter(character);
        }
    });
    return grid;
}

void LegendPanel::refill()
{
    const Legend& legend = m_bench.legend();
    m_ownLegend->setChecked(legend.isOwn());
    m_playable->setChecked(legend.isPlayable());
    const QSignalBlocker blocker(m_table);
    if (const auto characters = offeredCharacters(m_bench);
        characters != m_characters || legend != m_legend) {
        m_characters = characters;
        m_legend = legend;
        m_table->setRowCount(static_cast<int>(characters.size()));
        for (int row = 0; const char32_t character : characters) {
            for (const int column : {SwatchColumn, NameColumn, KindColumn}) {
                if (m_table->item(row, column) == nullptr)
                    m_table->setItem(row, column, new QTableWidgetItem);
            }
            QTableWidgetItem& swatch = *m_table->item(row, SwatchColumn);
            swatch.setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
            swatch.setIcon(cellIcon(character, legend));
            swatch.setText(quotedCharacter(character));
            m_table->item(row, NameColumn)->setText(legend.lookOf(character).name);
            const auto kind = legend.kindOf(character);
            m_table->item(row++, KindColumn)->setText(kind ? kindTitle(*kind) : kindChoices().last());
        }
    }
    m_table->setCurrentCell(
        static_cast<int>(std::ranges::find(m_characters, m_bench.character()) - m_characters.begin()),
        std::max(m_table->currentColumn(), 0));
}

void LegendPanel::takeEdit(const QTableWidgetItem& item)
{
    const char32_t character = m_characters[item.row()];

    if (item.column() == NameColumn) {
        changeLook(character, [name = item.text().simplified().left(60)](Look& look) { look.name = name; });
        return;
    }
    FileRules rules = m_bench.document().rules();
    const qsizetype choice = kindChoices().indexOf(item.text());
    const auto usual =
        rules.hasOwnLegend ? std::nullopt : Legend(m_bench.legend().edition()).kindOf(character);
    rules.meanings.erase(character);
    if (choice >= 0 && choice < std::ssize(allKinds()) && allKinds()[choice] != usual)
        rules.meanings[character] = allKinds()[choice];
    m_bench.document().setRules(rules);
    m_characters.clear(); // so that a choice which changes nothing is put back
    refill();
}

void LegendPanel::changeLook(char32_t character, const std::function<void(Look&)>& edit)
{
    FileRules rules = m_bench.document().rules();
    edit(rules.looks[character]);
    if (rules.looks[character] == Look())
        rules.looks.erase(character);
    loadPictures(rules);
    m_bench.document().setRules(rules);
}

void LegendPanel::askForColour()
{
    const char32_t character = m_bench.character();
    const QColor colour = QColorDialog::getColor(cellColour(character, m_bench.legend()), this);
    if (colour.isValid())
        changeLook(character, [&](Look& look) { look = {look.name, colour}; });
}

void LegendPanel::askForPicture()
{
    QString last = m_bench.legend().lookOf(m_bench.character()).image;
    for (const auto& entry : m_bench.document().rules().looks)
        last = last.isEmpty() ? entry.second.image : last;
    const QString path = QFileDialog::getOpenFileName(
        this, tr("Open a Tile Sheet"), last.isEmpty() ? QFileInfo(window()->windowFilePath()).path() : last,
        tr("Pictures (*.png *.bmp *.gif *.jpg *.jpeg);;All files (*)"));
    if (!path.isEmpty())
        givePicture(m_bench.character(), path);
}

void LegendPanel::givePicture(char32_t character, const QString& path)
{
    const QImage sheet = QFileInfo(path).isFile() ? QImage(path) : QImage();
    if (sheet.isNull()) {
        QMessageBox box(QMessageBox::Warning, tr("Picture"),
                        tr("%1 cannot be read as a picture. Save it as PNG.").arg(path), QMessageBox::Ok,
                        this);
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return;
    }
    const QString image = QFileInfo(path).absoluteFilePath();
    QRect last;
    for (const auto& entry : m_bench.document().rules().looks)
        last = entry.second.image == image ? entry.second.rect : last;
    const bool isOneTile = sheet.width() == sheet.height() && sheet.width() <= 32 && last.isNull();
    if (const auto rect =
            isOneTile ? QRect() : askForTileOf(this, sheet, cellCaption(character, m_bench.legend()), last))
        changeLook(character, [&](Look& look) { look = {.name = look.name, .image = image, .rect = *rect}; });
}

} // namespace loopscope
