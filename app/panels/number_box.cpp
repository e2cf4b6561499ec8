#include "app/panels/number_box.h"

#include "core/text/text.h"

namespace loopscope {

NumberBox::NumberBox(double least, double most, const QString& unit, const QString& name)
{
    setDecimals(8);
    setRange(least, most);
    setSuffix(unit.isEmpty() ? QString() : ' ' + unit);
    setAccessibleName(name);
    setKeyboardTracking(false);
    setCorrectionMode(CorrectToPreviousValue);
}

void NumberBox::present(double number)
{
    const QSignalBlocker quiet(this);
    if (std::abs(number - value()) > 1e-8)
        setValue(number);
}

QString NumberBox::textFromValue(double number) const
{
    return QString::fromStdString(formatRounded(number, number < 1 ? 6 : 4));
}

std::optional<double> NumberBox::read(QString text) const
{
    return parseNumber(text.remove(suffix().trimmed()).trimmed().toStdString());
}

double NumberBox::valueFromText(const QString& text) const
{
    // Leaving the field must not round a value that was never touched.
    return text == textFromValue(value()) + suffix() ? value() : read(text).value_or(value());
}

QValidator::State NumberBox::validate(QString& text, int& /*position*/) const
{
    const auto number = read(text);
    return number && *number >= minimum() && *number <= maximum() ? QValidator::Acceptable
                                                                  : QValidator::Intermediate;
}

QSize NumberBox::sizeHint() const
{
    return {fontMetrics().horizontalAdvance("000.000 Hz") + 26, QDoubleSpinBox::sizeHint().height()};
}

} // namespace loopscope
