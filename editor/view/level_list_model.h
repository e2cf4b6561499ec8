#pragma once

#include <QAbstractListModel>
#include <QCache>
#include <QIcon>

namespace loopscope {

class Workbench;

/// A mark on a level in the list, such as a checker's verdict.
struct LevelBadge {
    QIcon icon;
    QString text;    ///< a word or two
    QString toolTip; ///< plain text
};

class LevelListModel : public QAbstractListModel {
    Q_OBJECT

public:
    enum Role { DetailRole = Qt::UserRole, BadgeIconRole };
    static constexpr QSize thumbnailSize{64, 36};

    explicit LevelListModel(Workbench& bench, QObject* parent = nullptr);

    /// It stays with the level when levels move.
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

} // namespace loopscope
