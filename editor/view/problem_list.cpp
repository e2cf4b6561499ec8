#include "editor/view/problem_list.h"

#include "editor/tools/workbench.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace loopscope {

ProblemList::ProblemList(Workbench& bench, QWidget* parent)
    : QWidget(parent),
      m_bench(bench),
      m_list(new QListWidget),
      m_evenRows(new QPushButton(tr("Even out the rows")))
{
    m_list->setAccessibleName(tr("Problems"));
    m_list->setWordWrap(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setSpacing(2);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_evenRows->setToolTip(tr("Give all rows one length. Only empty cells are added or removed."));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_list);
    layout->addWidget(m_evenRows);

    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated}) {
        connect(m_list, signal, this, [this](const QModelIndex& index) {
            if (const QVariant cell = index.data(Qt::UserRole); cell.isValid())
                emit cellChosen(cell.toPoint());
        });
    }
    connect(m_evenRows, &QPushButton::clicked, this, [this] {
        m_bench.edit(withEvenRows(m_bench.plan(), m_bench.legend().empty()), tr("Even out the rows"));
    });
    connect(&bench, &Workbench::surveyed, this, &ProblemList::refill);
    refill();
}

void ProblemList::refill()
{
    const std::vector<PlanProblem>& problems = m_bench.survey().problems;
    m_list->clear();
    for (const PlanProblem& problem : problems) {
        const auto icon = problem.severity == PlanProblem::StopsPlay ? QStyle::SP_MessageBoxCritical
                                                                     : QStyle::SP_MessageBoxWarning;
        auto* item = new QListWidgetItem(style()->standardIcon(icon), problem.text, m_list);
        if (problem.cell) {
            item->setText(tr("Column %1, row %2: %3")
                              .arg(problem.cell->x() + 1)
                              .arg(problem.cell->y() + 1)
                              .arg(problem.text));
            item->setData(Qt::UserRole, *problem.cell);
        }
    }
    if (problems.empty())
        (new QListWidgetItem(tr("No problems in this level."), m_list))->setFlags(Qt::NoItemFlags);
    m_evenRows->setVisible(std::ranges::any_of(problems, &PlanProblem::isRaggedness));
}

} // namespace loopscope
