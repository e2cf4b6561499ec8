#pragma once

#include "editor/document/plan_survey.h"

#include <QWidget>

class QListWidget;
class QPushButton;

namespace loopscope {

class Workbench;

/// What is wrong with the current level.
class ProblemList : public QWidget {
    Q_OBJECT

public:
    explicit ProblemList(Workbench& bench, QWidget* parent = nullptr);

    /// One that the plan alone does not show. Its text names its own place.
    void setFoundProblem(const std::optional<PlanProblem>& problem);
    int count() const;

signals:
    void refilled();
    void cellChosen(QPoint cell);

private:
    void refill();

    Workbench& m_bench;
    QListWidget* m_list;
    QPushButton* m_evenRows;
    QPushButton* m_makePlayable;
    QPushButton* m_usePreset;
    std::optional<PlanProblem> m_found;
};

} // namespace loopscope
