#pragma once

#include "core/loop/options.h"

#include <QWidget>

class QFormLayout;

namespace loopscope {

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
