#pragma once

#include <QDoubleSpinBox>

#include <optional>

namespace loopscope {

/// A spin box that shows no needless zeros, takes a point or a comma, and reports a value once it is typed.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(double least, double most, const QString& unit, const QString& name);

    /// Sets the value without a signal.
    void present(double number);

    QString textFromValue(double number) const override;
    double valueFromText(const QString& text) const override;
    QValidator::State validate(QString& text, int& position) const override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

private:
    std::optional<double> read(QString text) const;
};

} // namespace loopscope
