#pragma once

#include "editor/document/legend.h"

#include <QScrollArea>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;

namespace loopscope {

class Workbench;

/// Edits the file's physics.
class RulesPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit RulesPanel(Workbench& bench, QWidget* parent = nullptr);

private:
    void addNumber(QFormLayout& form, const QString& title, const QString& unit, double FileRules::* member);

    void change(const std::function<void(FileRules&)>& edit);
    void refill();

    Workbench& m_bench;
    std::vector<std::pair<QDoubleSpinBox*, double FileRules::*>> m_numbers;
    QComboBox* m_below;
};

} // namespace loopscope
