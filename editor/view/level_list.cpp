#include "editor/view/level_list.h"

#include "editor/art/level_picture.h"
#include "editor/document/level_document.h"
#include "editor/tools/workbench.h"
#include "editor/view/focus_sign.h"

#include <QApplication>
#include <QCache>
#include <QDropEvent>
#include <QPainter>
#include <QTextDocument>

namespace loopscope {

class LevelListModel : public QAbstractListModel {
public:
    enum Role { DetailRole = Qt::AccessibleDescriptionRole, BadgeIconRole = Qt::UserRole };
    static constexpr QSize thumbnailSize{64, 36};

    explicit LevelListModel(Workbench& bench, QObject* parent = nullptr);

    void setBadge(int index, const LevelBadge& badge);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }

private:
    int idAt(int row) const;
    void reset();
    QPixmap thumbnail(int row) const;

    Workbench& m_bench;
    std::map<int, LevelBadge> m_badges;
    mutable QCache<int, QPixmap> m_thumbnails{400};
};

LevelListModel::LevelListModel(Workbench& bench, QObject* parent) : QAbstractListModel(parent), m_bench(bench)
{
    const LevelDocument* document = &bench.document();
    connect(document, &LevelDocument::loaded, this, [this] {
        m_badges.clear();
        reset();
    });
    connect(document, &LevelDocument::listChanged, this, &LevelListModel::reset);
    connect(document, &LevelDocument::rulesChanged, this, &LevelListModel::reset);
    connect(document, &LevelDocument::levelSettled, this, [this](int row) {
        m_thumbnails.remove(idAt(row));
        emit dataChanged(index(row), index(row));
    });
}

void LevelListModel::reset()
{
    beginResetModel();
    m_thumbnails.clear();
    endResetModel();
}

int LevelListModel::idAt(int row) const
{
    return m_bench.document().levels().at(row).id;
}

void LevelListModel::setBadge(int index, const LevelBadge& badge)
{
    if (index < 0 || index >= rowCount())
        return;
    m_badges[idAt(index)] = badge;
    emit dataChanged(this->index(index), this->index(index));
}

int LevelListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_bench.document().count();
}

QPixmap LevelListModel::thumbnail(int row) const
{
    if (const QPixmap* cached = m_thumbnails[idAt(row)])
        return *cached;
    const double scale = qGuiApp->devicePixelRatio();
    QPixmap picture = QPixmap::fromImage(
        levelThumbnail(m_bench.document().plan(row), m_bench.document().legend(row), thumbnailSize * scale));
    picture.setDevicePixelRatio(scale);
    m_thumbnails.insert(idAt(row), new QPixmap(picture));
    return picture;
}

QVariant LevelListModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.row() >= rowCount())
        return {};
    const LevelDocument& document = m_bench.document();
    const int row = index.row();
    const auto found = m_badges.find(idAt(row));
    const LevelBadge badge = found == m_badges.end() ? LevelBadge() : found->second;
    const QString size = LevelList::tr("%1 × %2")
                             .arg(document.legend(row).widthOf(document.plan(row)))
                             .arg(document.plan(row).height());
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return document.name(row);
    case Qt::DecorationRole:
        return thumbnail(row);
    case Qt::ToolTipRole:
        return Qt::convertFromPlainText(
            QString("%1\n%2\n%3").arg(document.name(row), size, badge.toolTip).trimmed(),
            Qt::WhiteSpaceNormal);
    case DetailRole:
        return badge.text.isEmpty() ? size : badge.text;
    case LevelList::windowRole:
        return badge.windowMs;
    case BadgeIconRole:
        return badge.icon;
    default:
        return {};
    }
}

bool LevelListModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || !index.isValid() || value == data(index, role))
        return false;
    // Later, because renaming resets the model while its editor is still open.
    QMetaObject::invokeMethod(
        this,
        [this, row = index.row(), name = value.toString()] {
            if (row < rowCount())
                m_bench.document().renameLevel(row, name);
        },
        Qt::QueuedConnection);
    return true;
}

Qt::ItemFlags LevelListModel::flags(const QModelIndex& index) const
{
    if (!index.isValid() || index.row() >= rowCount())
        return Qt::ItemIsDropEnabled;
    Qt::ItemFlags flags = QAbstractListModel::flags(index);
    flags.setFlag(Qt::ItemIsEditable, m_bench.document().whyNameIsFixed(index.row()).isEmpty());
    return flags.setFlag(Qt::ItemIsDragEnabled, m_bench.document().whyListIsFixed().isEmpty());
}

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

void LevelList::setBadge(int index, const LevelBadge& badge)
{
    m_model->setBadge(index, badge);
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
