#pragma once

#include <QWidget>

class QLabel;

namespace loopscope {

class LevelCanvas;
class Workbench;

/// The line under a canvas: the cell at hand, and a hint for the tool.
class CanvasStatus : public QWidget {
    Q_OBJECT

public:
    CanvasStatus(const LevelCanvas& canvas, const Workbench& bench, QWidget* parent = nullptr);

    void setHint(const QString& hint);

private:
    QString placeText() const;
    void showState();

    const LevelCanvas& m_canvas;
    const Workbench& m_bench;
    QLabel* m_place;
    QLabel* m_hintLabel;
    QString m_hint;
};

} // namespace loopscope
