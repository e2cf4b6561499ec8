#pragma once

#include "editor/document/legend.h"

#include <QScrollArea>

class QDoubleSpinBox;
class QFormLayout;

namespace loopscope {

class JumpArc;
class Workbench;

/// Edits the file's physics and its goal.
class RulesPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit RulesPanel(Workbench& bench, QWidget* parent = nullptr);

private:
    struct Range {
        double least = 0;
        double most = 0;
        int decimals = 2;
        double step = 1;
    };
    template <typename Value>
    struct Access {
        std::function<Value(const Rules&)> get;
        std::function<void(FileRules&, Value)> set;
    };

    void addPresets();
    void addJump();
    void addGame();
    void addSpeeds();
    void addHeading(const QString& title);
    QDoubleSpinBox* addNumber(const QString& title, const QString& unit, Range range,
                              const Access<double>& access);
    void addChoice(const QString& title, const QStringList& choices, const Access<int>& access);

    Rules rulesInPlay() const;
    void change(const std::function<void(FileRules&)>& edit);
    void refill();

    Workbench& m_bench;
    QFormLayout* m_form;
    JumpArc* m_arc;
    std::vector<std::function<void(const Rules&)>> m_refills;
};

} // namespace loopscope
