#pragma once

#include <QWidget>

class QLabel;
class QScrollBar;

namespace loopscope {

class LevelCanvas;
class Workbench;

/// A canvas with its scroll bars, and a status line that names the active cell and gives a hint for the tool.
/// The bars are always there, so that zooming never changes the canvas's size.
class CanvasPane : public QWidget {
    Q_OBJECT

public:
    CanvasPane(LevelCanvas& canvas, const Workbench& bench, QWidget* parent = nullptr);
    ~CanvasPane() override;

    void setHint(const QString& hint);

private:
    void showView();
    void showState();
    QString placeText() const;

    LevelCanvas& m_canvas;
    const Workbench& m_bench;
    QScrollBar* m_sideways;
    QScrollBar* m_upright;
    QLabel* m_place;
    QLabel* m_hintLabel;
    QString m_hint;
};

} // namespace loopscope
