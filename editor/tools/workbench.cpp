#include "editor/tools/workbench.h"

#include "editor/document/level_document.h"

namespace loopscope {

Workbench::Workbench(LevelDocument& document, QObject* parent) : QObject(parent), m_document(document)
{
    connect(&document, &LevelDocument::loaded, this, &Workbench::startOnFirstLevel);
    connect(&document, &LevelDocument::listChanged, this, &Workbench::switchToLevel);
    connect(&document, &LevelDocument::rulesChanged, this, [this] { switchToLevel(m_index); });
    connect(&document, &LevelDocument::levelChanged, this, [this](int index, QRect cells) {
        m_floating.reset();
        if (index != m_index)
            switchToLevel(index); // an undo shows the level that it changes
        emit planChanged(cells);
    });
    connect(&document, &LevelDocument::levelSettled, this, [this] {
        setCursor(m_cursor);
        // A selection that the level has shrunk away from would keep the tools from painting anywhere.
        if (!m_selection.isEmpty() && !plan().bounds().contains(m_selection.bounds()))
            select(m_selection);
        startSurvey();
    });
    connect(&document, &LevelDocument::selectionRestored, this, &Workbench::select);
    startOnFirstLevel();
}

void Workbench::startOnFirstLevel()
{
    m_levelId = -1;
    switchToLevel(0);
    const char32_t wall = m_legend.characterFor(Kind::Wall);
    setCharacter(wall != noCell ? wall : m_legend.empty());
}

const Plan& Workbench::plan() const
{
    // Another receiver of listChanged() may call this before m_index has been updated.
    return m_document.plan(std::min(m_index, m_document.count() - 1));
}

void Workbench::setIndex(int index)
{
    if (index == m_index || index < 0 || index >= m_document.count())
        return;
    m_document.endStroke();
    switchToLevel(index);
}

void Workbench::switchToLevel(int index)
{
    const bool moved = std::exchange(m_index, index) != index;
    const int id = m_document.levels()[index].id;
    const Legend before = std::exchange(m_legend, m_document.legend(index));
    if (before.edition() != m_legend.edition() && !m_legend.isOwn())
        setCharacter(m_legend.fromStandard(before.toStandard(m_character)));
    if (std::exchange(m_levelId, id) != id) {
        select({});
        setCursor({});
    }
    emit levelReplaced();
    startSurvey();
    if (moved)
        emit indexChanged(index);
}

void Workbench::startSurvey()
{
    const auto show = [this](PlanSurvey survey) {
        m_survey = std::move(survey);
        emit surveyed();
    };
    const QRect bounds = plan().bounds();
    m_surveyJob.cancel();
    if (bounds.width() * bounds.height() <= 1 << 18)
        show(surveyPlan(plan(), m_legend));
    else
        m_surveyJob.start(
            [rows = plan(), legend = m_legend](Job::Control&) { return surveyPlan(rows, legend); }, show);
}

void Workbench::edit(const Plan& plan, const QString& action, int mergeId)
{
    m_document.editPlan(m_index, plan, action, mergeId);
}

void Workbench::stroke(const Plan& plan, const QString& action)
{
    m_document.continueStroke(m_index, plan, action);
}

void Workbench::strokeAndSelect(const Plan& plan, const QString& action, const CellSet& cells)
{
    m_document.continueStroke(m_index, plan, action, SelectionChange{m_selection, cells});
    select(cells);
}

void Workbench::setCharacter(char32_t character)
{
    m_character = character;
    setStamp(Plan::filled({1, 1}, character));
}

void Workbench::setStamp(const Plan& stamp)
{
    m_stamp = stamp;
    emit brushChanged();
}

void Workbench::setFillsRectangles(bool fills)
{
    m_fillsRectangles = fills;
    emit brushChanged();
}

void Workbench::setCursor(QPoint cell)
{
    const QRect bounds = plan().bounds();
    cell = {std::clamp(cell.x(), 0, std::max(0, bounds.right())), std::clamp(cell.y(), 0, bounds.bottom())};
    if (std::exchange(m_cursor, cell) != cell)
        emit cursorMoved();
}

void Workbench::select(const CellSet& cells)
{
    m_floating.reset();
    m_selection = cells.clipped(plan().bounds());
    emit selectionChanged();
}

CellSet Workbench::target() const
{
    const CellSet inside = m_selection.clipped(plan().bounds());
    return inside.isEmpty() ? CellSet::filled({m_cursor, m_cursor}) : inside;
}

bool Workbench::isMasked(QPoint cell) const
{
    return !m_selection.isEmpty() && !m_selection.contains(cell);
}

CellSet Workbench::unmasked(const CellSet& cells) const
{
    return m_selection.isEmpty() ? cells : cells.intersected(m_selection);
}

Workbench::Floating Workbench::liftSelection() const
{
    if (m_floating)
        return *m_floating;
    const CellSet cells = target();
    Floating lifted{stampOf(plan(), cells, m_legend.empty()), cells.bounds().topLeft(), plan()};
    paintCells(lifted.under, cells, m_legend.empty(), m_legend);
    return lifted;
}

void Workbench::putDown(const Floating& floating, const QString& action)
{
    Plan result = floating.under;
    paintStamp(result, floating.stamp, {floating.corner}, m_legend);
    strokeAndSelect(result, action, cellsOfStamp(floating.stamp).translated(floating.corner));
    m_floating = floating;
}

} // namespace loopscope
