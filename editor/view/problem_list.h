#pragma once

#include <QWidget>

class QListWidget;
class QPushButton;

namespace loopscope {

class Workbench;

/// What is wrong with the level at hand.
class ProblemList : public QWidget {
    Q_OBJECT

public:
    explicit ProblemList(Workbench& bench, QWidget* parent = nullptr);

signals:
    void cellChosen(QPoint cell);

private:
    void refill();

    Workbench& m_bench;
    QListWidget* m_list;
    QPushButton* m_evenRows;
};

} // namespace loopscope
