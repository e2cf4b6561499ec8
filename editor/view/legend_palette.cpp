#include "editor/view/legend_palette.h"

#include "editor/art/level_picture.h"
#include "editor/tools/workbench.h"
#include "editor/view/focus_sign.h"

#include <QPainter>

namespace loopscope {
namespace {

constexpr int paletteRowsWithKeys = 9;

/// Shows an entry's key at its right, as a menu does.
class PaletteRowDelegate : public FocusDelegate {
public:
    using FocusDelegate::FocusDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& given, const QModelIndex& index) const override
    {
        FocusDelegate::paint(painter, given, index);
        constexpr int margin = 7;
        const QString key = QString::number(index.row() + 1);
        const QRect box = given.rect.adjusted(0, 0, -margin, 0);
        if (index.row() >= paletteRowsWithKeys ||
            sizeHint(given, index).width() + given.fontMetrics.horizontalAdvance(key) > box.width())
            return;
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        painter->save();
        painter->setPen(option.palette.color(
            option.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText : QPalette::Text));
        painter->setOpacity(0.7);
        painter->drawText(box, Qt::AlignRight | Qt::AlignVCenter, key);
        painter->restore();
    }
};

} // namespace

QIcon cellIcon(char32_t character, const Legend& legend)
{
    const QPixmap picture = QPixmap::fromImage(tileStrip({character}, legend, 40));
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

LegendPalette::LegendPalette(Workbench& bench, QWidget* parent) : QListWidget(parent), m_bench(bench)
{
    setAccessibleName(tr("Palette"));
    addFocusSign(*this);
    setItemDelegate(new PaletteRowDelegate(this));
    setIconSize({20, 20});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    for (const auto signal : {&Workbench::surveyed, &Workbench::levelReplaced, &Workbench::brushChanged})
        connect(&bench, signal, this, &LegendPalette::refill);
    connect(this, &QListWidget::currentRowChanged, this, &LegendPalette::choose);
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex& index) { choose(index.row()); });
    refill();
}

void LegendPalette::choose(int row)
{
    if (row >= 0 && row < std::ssize(m_characters))
        m_bench.setCharacter(m_characters[row]);
}

void LegendPalette::refill()
{
    const Legend& legend = m_bench.legend();
    std::vector<char32_t> characters = legend.characters();
    constexpr std::size_t mostShown = 500;
    for (const char32_t character : m_bench.survey().unknownCharacters) {
        if (!legend.kindOf(character) && characters.size() < mostShown)
            characters.push_back(character);
    }
    if (std::ranges::find(characters, m_bench.character()) == characters.end())
        characters.push_back(m_bench.character());

    const QSignalBlocker blocker(this);
    if (characters != m_characters || legend != m_legend) {
        m_characters = characters;
        m_legend = legend;
        clear();
        for (const char32_t character : characters) {
            const auto kind = legend.kindOf(character);
            const QString title = kind ? kindTitle(*kind) : tr("Your own");
            auto* item = new QListWidgetItem(cellIcon(character, legend),
                                             title + "  " + quotedCharacter(character), this);
            item->setToolTip(count() <= paletteRowsWithKeys
                                 ? tr("%1 (key %2 on the canvas)").arg(title).arg(count())
                                 : title);
        }
    }
    setCurrentRow(static_cast<int>(std::ranges::find(characters, m_bench.character()) - characters.begin()));
}

} // namespace loopscope
