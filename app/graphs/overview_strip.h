#pragma once

#include "app/graphs/graph_stack.h"

#include <QWidget>

namespace loopscope {

/// The whole run's deltas in small, with a handle for the part in view that can be moved and stretched.
class OverviewStrip : public QWidget {
    Q_OBJECT

public:
    OverviewStrip(const GraphStack& stack, QWidget* parent);

    /// `hasNewFrames` also has the run drawn again, and not only what lies over it.
    void showState(TimeRange view, const GraphOverlay& overlay, bool hasNewFrames);
    QRect handle() const;
    Nanoseconds takePaintTime() { return std::exchange(m_paintTime, {}); }

signals:
    void viewRequested(loopscope::TimeRange view);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    enum class Grip { Start, Whole, End };

    QRect inside() const { return rect().adjusted(1, 1, -1, -1); }
    TimeScale scale() const;
    Grip gripAt(int x) const;
    void drawRun();

    const GraphStack& m_stack;
    TimeRange m_whole;
    TimeRange m_view;
    GraphOverlay m_overlay;
    QImage m_run;
    bool m_isRunStale = true;
    Grip m_grip = Grip::Whole;
    TimeRange m_viewAtPress;
    Nanoseconds m_timeAtPress{};
    Nanoseconds m_paintTime{};
};

} // namespace loopscope
