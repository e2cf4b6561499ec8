#include "editor/view/legend_palette.h"

#include "editor/art/level_picture.h"
#include "editor/tools/workbench.h"
#include "editor/view/focus_sign.h"

#include <QFileInfo>
#include <QImageReader>
#include <QMimeData>
#include <QPainter>

namespace loopscope {
namespace {

constexpr int paletteRowsWithKeys = 9;

/// Shows an entry's count at its right.
class PaletteRowDelegate : public FocusDelegate {
public:
    using FocusDelegate::FocusDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& given, const QModelIndex& index) const override
    {
        FocusDelegate::paint(painter, given, index);
        constexpr int margin = 7;
        const QString count = index.data(Qt::UserRole).toString();
        const QRect box = given.rect.adjusted(0, 0, -margin, 0);
        if (sizeHint(given, index).width() + given.fontMetrics.horizontalAdvance(count) > box.width())
            return;
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        painter->save();
        painter->setPen(option.palette.color(
            option.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText : QPalette::Text));
        painter->setOpacity(0.7);
        painter->drawText(box, Qt::AlignRight | Qt::AlignVCenter, count);
        painter->restore();
    }
};

/// Empty unless the drag holds one picture file.
QString picturePathIn(const QMimeData& data)
{
    const QString path = data.urls().value(0).toLocalFile();
    const bool isPicture =
        QImageReader::supportedImageFormats().contains(QFileInfo(path).suffix().toLower().toUtf8());
    return data.urls().size() == 1 && isPicture ? path : QString();
}

} // namespace

std::vector<char32_t> offeredCharacters(const Workbench& bench)
{
    std::vector<char32_t> characters = bench.legend().characters();
    for (const auto& others :
         {bench.legend().alphabet(), bench.survey().counts.characters(), std::vector{bench.character()}}) {
        for (const char32_t character : others) {
            if (characters.size() <= mostCharactersListed && std::ranges::count(characters, character) == 0)
                characters.push_back(character);
        }
    }
    return characters;
}

QString cellCaption(char32_t character, const Legend& legend)
{
    return (legend.titleOf(character) + "  " + quotedCharacter(character)).trimmed();
}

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
    setAcceptDrops(true);
    viewport()->setAcceptDrops(true);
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

void LegendPalette::dragMoveEvent(QDragMoveEvent* event)
{
    event->setAccepted(!picturePathIn(*event->mimeData()).isEmpty());
}

void LegendPalette::dropEvent(QDropEvent* event)
{
    const int row = indexAt(event->position().toPoint()).row();
    const char32_t character = row >= 0 ? m_characters[row] : m_bench.character();
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that a question from us does not hold up the program that dragged it.
    QMetaObject::invokeMethod(
        this,
        [this, character, path = picturePathIn(*event->mimeData())] { emit pictureDropped(character, path); },
        Qt::QueuedConnection);
}

void LegendPalette::refill()
{
    const Legend& legend = m_bench.legend();
    const std::vector<char32_t> characters = offeredCharacters(m_bench);
    const QSignalBlocker blocker(this);
    if (characters != m_characters || legend != m_legend) {
        m_characters = characters;
        m_legend = legend;
        clear();
        for (const char32_t character : characters) {
            auto* item =
                new QListWidgetItem(cellIcon(character, legend), cellCaption(character, legend), this);
            item->setToolTip(
                count() <= paletteRowsWithKeys
                    ? tr("Key %1 on the canvas. Drop a picture here to give it one.").arg(count())
                    : tr("Drop a picture here to give it one."));
        }
    }
    for (int row = 0; row < count(); ++row) {
        const qint64 cells = m_bench.survey().counts.of(characters[row]);
        item(row)->setData(Qt::UserRole, cells > 0 ? QString("%L1×").arg(cells) : QString());
    }
    setCurrentRow(static_cast<int>(std::ranges::find(characters, m_bench.character()) - characters.begin()));
}

} // namespace loopscope
