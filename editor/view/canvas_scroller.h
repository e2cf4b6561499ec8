#pragma once

#include <QWidget>

class QScrollBar;

namespace loopscope {

class LevelCanvas;
class Workbench;

/// A canvas with scroll bars. They are always there, so that zooming never changes the canvas's size.
class CanvasScroller : public QWidget {
    Q_OBJECT

public:
    CanvasScroller(LevelCanvas& canvas, const Workbench& bench, QWidget* parent = nullptr);
    ~CanvasScroller() override;

private:
    void showView();

    LevelCanvas& m_canvas;
    const Workbench& m_bench;
    QScrollBar* m_sideways;
    QScrollBar* m_upright;
};

} // namespace loopscope
