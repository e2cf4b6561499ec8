#pragma once

#include <QObject>

class QKeyEvent;

namespace loopscope {

class TimeNavigator;

/// What plain keys do while the graphs have the focus.
class GraphKeys : public QObject {
    Q_OBJECT

public:
    explicit GraphKeys(TimeNavigator& navigator) : m_navigator(navigator) {}

    /// False for a key that is not the graphs'.
    bool press(const QKeyEvent& event);

signals:
    void cursorAboutToMove();
    void zoomRequested(double factor);
    void laneToggled(int lane);

private:
    bool moveCursor(int key, bool selects);

    TimeNavigator& m_navigator;
};

} // namespace loopscope
