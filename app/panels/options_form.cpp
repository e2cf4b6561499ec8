#include "app/panels/options_form.h"

#include "core/text/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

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
    return {fontMetrics().horizontalAdvance("000.0000 Hz") + 26, QDoubleSpinBox::sizeHint().height()};
}

namespace {

double spinStepFor(const Option& option)
{
    const double usual = option.toEngine(option.initial);
    if (option.type == Option::Whole || usual > 1 || option.engineUnitText() == "Hz")
        return 1;
    return usual > 0 && usual < 0.1 ? 0.001 : 0.1;
}

} // namespace

OptionsForm::OptionsForm(QWidget* parent) : QWidget(parent), m_layout(new QFormLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setVerticalSpacing(4);
    m_layout->setRowWrapPolicy(QFormLayout::WrapLongRows);
}

void OptionsForm::present(const Settings& settings, std::string_view leftOut)
{
    if (m_options != &settings.options()) {
        m_options = &settings.options();
        m_presenters.clear();
        while (m_layout->rowCount() > 0)
            m_layout->removeRow(0);
        for (const Option& option : *m_options) {
            if (option.key != leftOut)
                addField(option);
        }
    }
    for (const auto& presenter : m_presenters)
        presenter(settings);
}

void OptionsForm::addField(const Option& option)
{
    const QString label = QString::fromStdString(option.label());
    QWidget* field = nullptr;
    if (option.isToggle()) {
        auto* box = new QCheckBox(label);
        connect(box, &QCheckBox::clicked, this,
                [this, &option](bool on) { emit edited(option.key, on ? 1 : 0); });
        m_presenters.emplace_back(
            [box, &option](const Settings& values) { box->setChecked(values.isOn(option.key)); });
        m_layout->addRow(field = box);
    } else if (option.type == Option::Choice) {
        auto* box = new QComboBox;
        for (const std::string& choice : option.choices)
            box->addItem(QString::fromStdString(choice));
        connect(box, &QComboBox::activated, this,
                [this, &option](int index) { emit edited(option.key, index); });
        m_presenters.emplace_back(
            [box, &option](const Settings& values) { box->setCurrentIndex(values.whole(option.key)); });
        m_layout->addRow(label, field = box);
    } else {
        const auto [least, most] = std::minmax({option.toEngine(option.least), option.toEngine(option.most)});
        auto* box = new NumberBox(least, most, QString::fromStdString(option.engineUnitText()), label);
        box->setSingleStep(spinStepFor(option));
        box->setSpecialValueText(QString::fromStdString(option.leastCaption.text()));
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, &option](double typed) {
            const double scale = option.type == Option::Whole ? 1 : 1e6;
            emit edited(option.key, std::clamp(std::round(option.fromEngine(typed) * scale) / scale,
                                               option.least, option.most));
        });
        m_presenters.emplace_back(
            [box, &option](const Settings& values) { box->present(option.toEngine(values[option.key])); });
        m_layout->addRow(label, field = box);
    }
    field->setObjectName(QString::fromStdString(option.key));
    field->setAccessibleName(label);
    field->setToolTip(tr("%1.\nIn a spec: %2, %3")
                          .arg(option.help.text().c_str(), option.key.c_str(), option.rangeText().c_str()));
}

} // namespace loopscope
