#pragma once

#include <QObject>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;

namespace loopscope {

/// The rows of a form that ask what display a capture was shown on. A rate of 0 is a variable one.
class DisplayRows : public QObject {
    Q_OBJECT

public:
    explicit DisplayRows(QFormLayout& form);

    /// Chooses the rate that so many frames suggest, and says why.
    void propose(double hz, std::size_t frames);
    double hz() const;

private:
    enum Refresh { FixedRefresh, VariableRefresh };

    QComboBox* m_refresh;
    QDoubleSpinBox* m_rate;
    QLabel* m_hint;
    double m_proposedHz = 0;
};

} // namespace loopscope
