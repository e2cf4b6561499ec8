#pragma once

#include "core/loop/options.h"

#include <QDoubleSpinBox>
#include <QWidget>

#include <optional>

class QFormLayout;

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

/// A field for each option of a registry entry, under the engine's own name and in its own unit.
class OptionsForm : public QWidget {
    Q_OBJECT

public:
    explicit OptionsForm(QWidget* parent = nullptr);

    /// The option called `leftOut` gets no field.
    void present(const Settings& settings, std::string_view leftOut = {});

signals:
    void edited(const std::string& key, double value);

private:
    void addField(const Option& option);

    QFormLayout* m_layout;
    const std::vector<Option>* m_options = nullptr;
    std::vector<std::function<void(const Settings&)>> m_presenters;
};

} // namespace loopscope
