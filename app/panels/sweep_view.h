#pragma once

#include "app/session/sweep.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QTableWidget;

namespace loopscope {

struct LoopFigure;

/// The Sweep page: loops against displays, coloured by one figure. It works only while it is shown.
class SweepView : public QWidget {
    Q_OBJECT

public:
    explicit SweepView(Session& session);

    const Sweep& sweep() const { return m_sweep; }

signals:
    /// Just before a cell takes the place of the run.
    void opening();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void renew();
    void presentAll();
    void presentCell(std::size_t loop, std::size_t display);
    void open(int row, int column);

    Sweep m_sweep;
    QComboBox* m_figure;
    QCheckBox* m_builtIn;
    QLabel* m_help;
    QTableWidget* m_table;
};

} // namespace loopscope
