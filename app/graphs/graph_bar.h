#pragma once

#include <QWidget>

class QMenu;
class QToolButton;

namespace loopscope {

struct GraphSource;

/// The row above the graphs: the legend, whose entries hide and show lanes, and the view's buttons.
class GraphBar : public QWidget {
    Q_OBJECT

public:
    GraphBar(QAction* fit, QAction* live, QMenu* menu, QWidget* parent);

    void showLanes(const GraphSource& source);
    /// Places the entries for a width, on more rows if they need them, and returns the height that takes.
    int arrange(int width);

signals:
    void laneToggled(int lane, bool shown);

private:
    std::vector<QToolButton*> m_entries;
    std::vector<QToolButton*> m_buttons;
    QStringList m_names;
};

} // namespace loopscope
