#pragma once

#include "core/game/rules.h"

#include <QWidget>

namespace loopscope {

/// A running jump on flat ground, over a grid of cells, with its height at three rates.
class JumpArc : public QWidget {
    Q_OBJECT

public:
    explicit JumpArc(QWidget* parent = nullptr);

    void setRules(const Rules& rules);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Rules m_rules;
};

} // namespace loopscope
