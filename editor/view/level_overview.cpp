#include "editor/view/level_overview.h"

#include "editor/art/level_picture.h"
#include "editor/document/level_document.h"
#include "editor/view/difficulty_curve.h"

#include <QBoxLayout>
#include <QCache>
#include <QCoreApplication>
#include <QDialog>
#include <QLabel>
#include <QListView>
#include <QSlider>
#include <QWheelEvent>

namespace loopscope {
namespace {

/// Draws a level only when it comes into view.
class OverviewModel : public QAbstractListModel {
    Q_DECLARE_TR_FUNCTIONS(LevelOverview)

public:
    OverviewModel(const LevelDocument& document, const QAbstractItemModel& badges, double pixelRatio)
        : m_levels(document.set()), m_badges(badges), m_pixelRatio(pixelRatio)
    {
    }

    void setSize(QSize size)
    {
        m_size = size;
        m_pictures.clear();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_levels.count(); }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const int row = index.row();
        if (role == Qt::DisplayRole) {
            const QString badge = m_badges.index(row, 0).data(Qt::AccessibleDescriptionRole).toString();
            return badge.isEmpty() ? m_levels.name(row) : tr("%1: %2").arg(m_levels.name(row), badge);
        }
        if (role == Qt::ToolTipRole)
            return m_badges.index(row, 0).data(role);
        if (role != Qt::DecorationRole)
            return {};
        if (!m_pictures.contains(row)) {
            QPixmap picture = QPixmap::fromImage(
                levelThumbnail(m_levels.plan(row), m_levels.legend(row), m_size * m_pixelRatio));
            picture.setDevicePixelRatio(m_pixelRatio);
            auto* icon = new QIcon(picture);
            icon->addPixmap(picture, QIcon::Selected);
            m_pictures.insert(row, icon, m_size.width());
        }
        return *m_pictures[row];
    }

private:
    LevelSet m_levels;
    const QAbstractItemModel& m_badges;
    double m_pixelRatio;
    QSize m_size;
    mutable QCache<int, QIcon> m_pictures{40'000};
};

class OverviewList : public QListView {
public:
    explicit OverviewList(QSlider& zoom) : m_zoom(zoom) {}

private:
    void wheelEvent(QWheelEvent* event) override
    {
        if (event->modifiers().testFlag(Qt::ControlModifier))
            m_zoom.setValue(m_zoom.value() + event->angleDelta().y() / 4);
        else
            QListView::wheelEvent(event);
    }

    QSlider& m_zoom;
};

} // namespace

std::optional<int> askForLevel(QWidget* parent, const LevelDocument& document,
                               const QAbstractItemModel& badges, int current)
{
    OverviewModel model(document, badges, parent->devicePixelRatioF());
    QDialog dialog(parent);
    dialog.setObjectName("overview");
    dialog.setWindowTitle(OverviewModel::tr("All Levels"));
    auto* zoom = new QSlider(Qt::Horizontal);
    zoom->setRange(64, 1000);
    zoom->setSingleStep(20);
    zoom->setPageStep(100);
    auto* list = new OverviewList(*zoom);
    list->setAccessibleName(OverviewModel::tr("All levels"));
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setUniformItemSizes(true);
    QObject::connect(zoom, &QSlider::valueChanged, list, [&](int width) {
        const QSize size(width, width * 5 / 8);
        model.setSize(size);
        list->setIconSize(size);
        list->setGridSize(size + QSize(12, list->fontMetrics().height() + 14));
    });
    zoom->setValue(document.count() > 12 ? 150 : 300);
    list->setModel(&model);
    QObject::connect(&badges, &QAbstractItemModel::dataChanged, list->viewport(),
                     qOverload<>(&QWidget::update));
    list->setCurrentIndex(model.index(current));
    for (const auto signal : {&QListView::clicked, &QListView::activated})
        QObject::connect(list, signal, &dialog, &QDialog::accept);
    auto* label = new QLabel(OverviewModel::tr("&Zoom"));
    label->setBuddy(zoom);
    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel(OverviewModel::tr("Click a level to edit it.")), 2);
    row->addWidget(label);
    row->addWidget(zoom, 1);
    auto* layout = new QVBoxLayout(&dialog);
    auto* curve = new DifficultyCurve(badges, &dialog);
    QObject::connect(curve, &DifficultyCurve::levelClicked, &dialog, [&](int level) {
        list->setCurrentIndex(model.index(level));
        dialog.accept();
    });
    layout->addWidget(curve);
    layout->addWidget(list);
    layout->addLayout(row);
    dialog.resize(parent->window()->size() * 0.85);
    return dialog.exec() == QDialog::Accepted ? std::optional(list->currentIndex().row()) : std::nullopt;
}

} // namespace loopscope
