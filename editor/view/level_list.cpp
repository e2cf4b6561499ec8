#include "editor/view/level_list.h"

#include "editor/document/level_document.h"
#include "editor/tools/workbench.h"
#include "editor/view/focus_sign.h"

#include <QApplication>
#include <QDropEvent>
#include <QPainter>

namespace loopscope {
namespace {

/// A thumbnail, and beside it the name above the size or the badge.
class LevelRowDelegate : public FocusDelegate {
public:
    using FocusDelegate::FocusDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {120, std::max(LevelListModel::thumbnailSize.height(), 2 * option.fontMetrics.height()) + 8};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& given, const QModelIndex& index) const override
    {
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
        QRect box = option.rect.adjusted(4, 4, -4, -4);
        painter->drawPixmap(box.topLeft(), index.data(Qt::DecorationRole).value<QPixmap>());
        box.adjust(LevelListModel::thumbnailSize.width() + 6, 0, 0, -box.height() / 2);
        const auto write = [&](int role) {
            painter->drawText(
                box, Qt::AlignVCenter | Qt::TextSingleLine,
                option.fontMetrics.elidedText(index.data(role).toString(), Qt::ElideRight, box.width()));
        };
        painter->save();
        painter->setPen(option.palette.color(
            option.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText : QPalette::Text));
        write(Qt::DisplayRole);
        box.translate(0, box.height());
        if (const auto icon = index.data(LevelListModel::BadgeIconRole).value<QIcon>(); !icon.isNull()) {
            icon.paint(painter, box.left(), box.center().y() - 6, 14, 14);
            box.adjust(18, 0, 0, 0);
        }
        painter->setOpacity(0.7);
        write(LevelListModel::DetailRole);
        painter->restore();
    }
};

} // namespace

LevelList::LevelList(Workbench& bench, QWidget* parent)
    : QListView(parent), m_bench(bench), m_model(new LevelListModel(bench, this))
{
    setAccessibleName(tr("Levels"));
    setModel(m_model);
    addFocusSign(*this);
    setItemDelegate(new LevelRowDelegate(this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(NoEditTriggers); // the Rename action opens the editor, or says why not
    setDragDropMode(InternalMove);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    const auto showCurrent = [this] { setCurrentIndex(m_model->index(m_bench.index())); };
    connect(m_model, &QAbstractItemModel::modelReset, this, showCurrent);
    connect(&bench, &Workbench::indexChanged, this, showCurrent);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& index) { m_bench.setIndex(index.row()); });
    showCurrent();
}

void LevelList::dropEvent(QDropEvent* event)
{
    const QModelIndex target = indexAt(event->position().toPoint());
    const int gap = !target.isValid()
                        ? m_model->rowCount()
                        : target.row() + (event->position().y() > visualRect(target).center().y() ? 1 : 0);
    const int from = m_bench.index();
    event->setDropAction(Qt::IgnoreAction);
    event->accept();
    setState(NoState);
    m_bench.document().moveLevel(from, gap > from ? gap - 1 : gap);
}

} // namespace loopscope
