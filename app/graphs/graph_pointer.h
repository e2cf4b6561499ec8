#pragma once

#include "app/graphs/time_axis.h"

#include <QObject>
#include <QPoint>

#include <optional>

class QMouseEvent;
class QWheelEvent;

namespace loopscope {

class GraphStack;
class TimeNavigator;

/// What the mouse and the trackpad do on a widget that shows a stack of graphs. It filters the widget's
/// events.
class GraphPointer : public QObject {
    Q_OBJECT

public:
    GraphPointer(QWidget& widget, GraphStack& stack, TimeNavigator& navigator);

    /// Empty outside the widget, during a drag, and from forget() until the pointer next moves.
    std::optional<QPoint> position() const { return m_position; }
    void forget();
    /// For a zoom that the pointer did not ask for: about the cursor, else the pointer, else the middle.
    void zoom(double factor);

signals:
    void positionChanged();
    void axisChanged();
    void scrollRequested(int graphs);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Drag { None, Cursor, Select, Pan };

    void press(const QMouseEvent& event);
    void move(QPoint position);
    void dragTo(QPoint position);
    void release();
    void doubleClick(const QMouseEvent& event);
    void turnWheel(const QWheelEvent& event);
    void zoomAt(QPoint position, double factor);
    Nanoseconds anchorAt(QPoint position) const;
    QString helpAt(QPoint position) const;

    QWidget& m_widget;
    GraphStack& m_stack;
    TimeNavigator& m_navigator;
    std::optional<QPoint> m_position;
    Drag m_drag = Drag::None;
    QPoint m_pressedAt;
    Nanoseconds m_timeAtPress{};
    TimeRange m_viewAtPress;
    std::optional<QPoint> m_scrolledAt; ///< scrolling goes on here, though the header may have moved away
    double m_notchesLeftOver = 0;       ///< a trackpad scrolls by less than a graph at a time
};

} // namespace loopscope
