#include "editor/view/problem_list.h"

#include "editor/document/level_document.h"
#include "editor/document/presets.h"
#include "editor/document/rule_guessing.h"
#include "editor/tools/workbench.h"
#include "editor/view/focus_sign.h"
#include "editor/view/icons.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

namespace loopscope {
namespace {

/// They differ in shape as well as in colour.
QIcon problemIcon(PlanProblem::Severity severity)
{
    return drawnIcon([severity](QPainter& painter) {
        const bool stops = severity == PlanProblem::StopsPlay;
        const QColor colour = stops ? QColor(222, 70, 60) : QColor(230, 159, 0);
        painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(colour);
        if (stops)
            painter.drawEllipse(3, 3, 18, 18);
        else
            painter.drawPolygon(QPolygon({{12, 3}, {22, 21}, {2, 21}}));
        painter.setPen(QPen(stops ? Qt::white : Qt::black, 2.4, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(12, stops ? 7 : 9, 12, stops ? 13 : 14);
        painter.drawPoint(12, stops ? 17 : 18);
    });
}

} // namespace

ProblemList::ProblemList(Workbench& bench, QWidget* parent)
    : QWidget(parent),
      m_bench(bench),
      m_list(new QListWidget),
      m_evenRows(new QPushButton(tr("Even out the rows"))),
      m_makePlayable(new QPushButton(tr("Make Playable"))),
      m_usePreset(new QPushButton(tr("Use Its Preset")))
{
    m_list->setAccessibleName(tr("Problems"));
    addFocusSign(*m_list);
    m_list->setWordWrap(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setSpacing(2);
    m_list->setIconSize({16, 16});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_evenRows->setToolTip(tr("Give all rows one length. Only empty cells are added or removed."));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_list);
    layout->addWidget(m_evenRows);
    layout->addWidget(m_usePreset);
    layout->addWidget(m_makePlayable);
    connect(m_usePreset, &QPushButton::clicked, this, [this] {
        LevelDocument& document = m_bench.document();
        if (const Preset* preset = presetThatFits({document.levels().at(m_bench.index())}))
            document.setRules(withPreset(document.set(), *preset));
    });
    m_makePlayable->setToolTip(tr("Play it by the book's physics, with a guess at the player, coins and "
                                  "hazards. Legend shows the guess."));
    connect(m_makePlayable, &QPushButton::clicked, this, [this] {
        LevelDocument& document = m_bench.document();
        document.setRules(madePlayable(document.rules(), document.levels()));
    });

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

void ProblemList::setFoundProblem(const std::optional<PlanProblem>& problem)
{
    if ((problem ? problem->text : QString()) == (m_found ? m_found->text : QString()))
        return;
    m_found = problem;
    refill();
}

int ProblemList::count() const
{
    return static_cast<int>(m_bench.survey().problems.size()) + (m_found ? 1 : 0);
}

void ProblemList::refill()
{
    const std::vector<PlanProblem>& problems = m_bench.survey().problems;
    m_list->clear();
    const auto add = [this](const PlanProblem& problem, const QString& text) {
        auto* item = new QListWidgetItem(problemIcon(problem.severity), text, m_list);
        if (problem.cell)
            item->setData(Qt::UserRole, *problem.cell);
    };
    for (const PlanProblem& problem : problems) {
        const auto cell = problem.cell;
        add(problem, cell
                         ? tr("Row %1, column %2: %3").arg(cell->y() + 1).arg(cell->x() + 1).arg(problem.text)
                         : problem.text);
    }
    if (m_found)
        add(*m_found, m_found->text);
    const bool isPlayable = m_bench.legend().isPlayable();
    const Preset* preset =
        isPlayable ? nullptr : presetThatFits({m_bench.document().levels().at(m_bench.index())});
    m_makePlayable->setVisible(!isPlayable && preset == nullptr);
    m_usePreset->setVisible(preset != nullptr);
    const QString text =
        isPlayable ? tr("No problems in this level.")
        : preset == nullptr
            ? tr("You can edit this grid as it is. If it is a platform level, press Make Playable below to "
                 "play and check it too.")
            : tr("This looks like a level of %1. A preset has the rules to play and check it.")
                  .arg(QString::fromStdString(preset->title.text()));
    if (count() == 0)
        (new QListWidgetItem(text, m_list))->setFlags(Qt::ItemIsEnabled);
    m_evenRows->setVisible(std::ranges::any_of(problems, &PlanProblem::isRaggedness));
    emit refilled();
}

} // namespace loopscope
