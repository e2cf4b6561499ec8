#pragma once

#include "app/panels/live_panel.h"

class QLabel;
class QTreeWidget;

namespace loopscope {

/// Each lane's totals, up to the frame shown or over a whole capture.
class LaneTable : public LivePanel {
    Q_OBJECT

public:
    explicit LaneTable(Session& session);

private:
    void refresh() override;

    QTreeWidget* m_table;
    QLabel* m_display;
};

} // namespace loopscope
