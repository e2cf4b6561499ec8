#pragma once

#include <QListView>

#include "editor/view/level_list_model.h"

namespace loopscope {

/// The file's levels. They can be renamed in place, and dragged into another order.
class LevelList : public QListView {
    Q_OBJECT

public:
    explicit LevelList(Workbench& bench, QWidget* parent = nullptr);

    LevelListModel& levels() const { return *m_model; }

protected:
    void dropEvent(QDropEvent* event) override;

private:
    Workbench& m_bench;
    LevelListModel* m_model;
};

} // namespace loopscope
