#pragma once

#include <QDialog>

class QDoubleSpinBox;

namespace loopscope {

class Graph;

/// Asks for a fixed range for a graph's y axis.
class RangeDialog : public QDialog {
    Q_OBJECT

public:
    RangeDialog(const Graph& graph, QWidget* parent);

    double low() const;
    double high() const;

private:
    QDoubleSpinBox* m_high;
    QDoubleSpinBox* m_low;
};

} // namespace loopscope
