#include "editor/view/level_list_model.h"

#include "editor/art/level_picture.h"
#include "editor/document/level_document.h"
#include "editor/tools/workbench.h"

#include <QGuiApplication>
#include <QTextDocument>

namespace loopscope {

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
    return m_bench.document().file().levels.at(row).id;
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
    // Drawn large and then scaled down, so that thin walls show.
    const Plan& plan = m_bench.document().plan(row);
    QImage image(thumbnailSize * 4, QImage::Format_RGB32);
    const QSize cells = plan.bounds().size().expandedTo({1, 1});
    const double pixels =
        std::min(1.0 * image.width() / cells.width(), 1.0 * image.height() / cells.height());
    const QSize margin = (image.size() - cells * pixels) / 2;
    paintFlat(image, {margin.width(), margin.height()}, pixels, plan, m_bench.document().legend(row));
    const double scale = qGuiApp->devicePixelRatio();
    QPixmap picture = QPixmap::fromImage(
        image.scaled(thumbnailSize * scale, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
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
    const QString size = tr("%1 × %2").arg(document.plan(row).width()).arg(document.plan(row).height());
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

} // namespace loopscope
