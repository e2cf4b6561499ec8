#pragma once

#include <QIcon>
#include <QListView>

namespace loopscope {

class LevelListModel;
class Workbench;

/// A mark on a level in the list, such as a checker's verdict.
struct LevelBadge {
    QIcon icon;
    QString text;        ///< a word or two
    QString toolTip;     ///< plain text
    double windowMs = 0; ///< of its tightest jump; 0 if that is not known
};

/// The file's levels. They can be renamed in place, and dragged into another order.
class LevelList : public QListView {
    Q_OBJECT

public:
    /// The model gives each level's LevelBadge::windowMs under this role.
    static constexpr int windowRole = Qt::UserRole + 1;

    explicit LevelList(Workbench& bench, QWidget* parent = nullptr);

    /// The badge stays with the level when levels move.
    void setBadge(int index, const LevelBadge& badge);

protected:
    void dropEvent(QDropEvent* event) override;

private:
    Workbench& m_bench;
    LevelListModel* m_model;
};

} // namespace loopscope
