#include "editor/document/plan_survey.h"

#include "core/limits.h"
#include "editor/document/recoding.h"

#include <QCoreApplication>

#include <cmath>
#include <limits>

namespace loopscope {
namespace {

class PlanSurveyor {
    Q_DECLARE_TR_FUNCTIONS(PlanSurveyor)

public:
    PlanSurveyor(const Plan& plan, const Legend& legend)
        : m_plan(plan), m_legend(legend), m_width(legend.widthOf(plan))
    {
    }

    PlanSurvey run()
    {
        m_survey.counts = CharacterCounts(m_plan);
        if (!m_legend.isPlayable())
            return std::move(m_survey); // only its own game knows what is wrong with it
        for (int y = 0; y < m_plan.height(); ++y) {
            const Row& row = m_plan.rows[y];
            for (int x = 0; x < row.size(); ++x) {
                const auto kind = m_legend.kindOf(row[x]);
                if (!kind)
                    m_unknown.try_emplace(row[x], x, y);
                else if (isActor(*kind) && x < m_width)
                    noteActor(*kind, {x, y});
                else if (*kind == Kind::Exit && x < m_width)
                    m_hasExit = true;
            }
        }
        const auto start = m_legend.mechanics().start;
        if (m_players == 0 && start && start->x < m_width && start->y < m_plan.height())
            noteActor(Kind::Player, {start->x, start->y});
        if (m_players == 0)
            add(PlanProblem::StopsPlay, tr("There is no player. Place one from the palette."));
        if (m_actors > limits::actors)
            add(PlanProblem::StopsPlay,
                tr("There are %L1 actors; at most 100,000 can be played.").arg(m_actors));
        noteMissingGoal();
        noteRaggedRows();
        noteUnknownCharacters();
        return std::move(m_survey);
    }

private:
    static constexpr int mostOfASort = 50;

    void add(PlanProblem::Severity severity, const QString& text, std::optional<QPoint> cell = {})
    {
        const auto place = std::ranges::upper_bound(m_survey.problems, severity, {}, &PlanProblem::severity);
        m_survey.problems.insert(place, {severity, text, cell});
    }

    void noteMissingGoal()
    {
        const Goal goal = m_legend.mechanics().goal;
        if (goal == Goal::Coins && m_legend.characterFor(Kind::Coin) == noCell)
            add(PlanProblem::Warning,
                tr("No character is a coin. Choose what wins in Rules, or name a coin in Legend."));
        else if (goal == Goal::Coins && !m_hasCoin)
            add(PlanProblem::Warning, tr("There is no coin, so the level cannot be won."));
        else if (needsExit(goal) && !m_hasExit)
            add(PlanProblem::Warning, tr("There is no exit, so the level cannot be won."));
        else if (goal == Goal::Coins && m_hasExit)
            add(PlanProblem::Warning, tr("The exit does nothing, because the goal is to take all coins. "
                                         "Choose the goal in Rules."));
    }

    void noteActor(Kind kind, QPoint cell)
    {
        ++m_actors;
        m_hasCoin = m_hasCoin || kind == Kind::Coin;
        m_players += kind == Kind::Player ? 1 : 0;
        if (kind == Kind::Player && m_players > 1 && m_players <= mostOfASort)
            add(PlanProblem::StopsPlay, tr("Another player. Keep only one."), cell);
        if ((kind != Kind::Player && kind != Kind::Monster) || m_stuck == mostOfASort)
            return;
        // Only these two are larger than their cell.
        const Box box = startBox(kind, {cell.x(), cell.y()}, m_legend.mechanics().playerSize);
        const Vec end = box.position + box.size;
        for (auto y = static_cast<int>(std::floor(box.position.y)); y < end.y; ++y) {
            for (int x = cell.x(); x < end.x; ++x) {
                const Kind touched = (y < 0 && !m_legend.mechanics().openAbove) || x >= m_width
                                         ? Kind::Wall
                                         : m_legend.playsAs(m_plan.at({x, y}));
                if (touched == Kind::Wall || touched == Kind::Lava) {
                    const QString text =
                        touched == Kind::Wall ? tr("%1 starts inside a wall.") : tr("%1 starts inside lava.");
                    add(PlanProblem::Warning, text.arg(kindTitle(kind)), cell);
                    ++m_stuck;
                    return;
                }
            }
        }
    }

    void noteRaggedRows()
    {
        const auto isOdd = [this](const Row& row) { return row.size() != m_plan.width(); };
        const auto first = std::ranges::find_if(m_plan.rows, isOdd);
        if (first == m_plan.rows.end() || m_legend.isOwn())
            return;
        const auto count = std::ranges::count_if(m_plan.rows, isOdd);
        const QString text =
            count == 1 ? tr("One row is not %1 cells long like the first.").arg(m_plan.width())
                       : tr("%1 rows are not %2 cells long like the first.").arg(count).arg(m_plan.width());
        const QPoint cell(std::min(static_cast<int>(first->size()), m_plan.width()),
                          static_cast<int>(first - m_plan.rows.begin()));
        m_survey.problems.push_back({PlanProblem::Warning, text, cell, true});
    }

    void noteUnknownCharacters()
    {
        if (m_unknown.empty())
            return;
        const bool throws = !m_legend.isOwn() && !m_legend.edition().isSecond();
        QStringList names;
        for (const auto& entry : m_unknown)
            names << tr("%1 (%2×)")
                         .arg(quotedCharacter(entry.first), QString::number(m_survey.counts.of(entry.first)));
        const QString text =
            throws ? tr("The book's game would throw on %1. Give each a kind in Legend, or replace it.")
                   : tr("These play as empty until you give them a kind in Legend: %1.");
        add(throws ? PlanProblem::StopsPlay : PlanProblem::Warning, text.arg(listOfFew(names)),
            m_unknown.begin()->second);
    }

    const Plan& m_plan;
    const Legend& m_legend;
    int m_width;
    PlanSurvey m_survey;
    std::map<char32_t, QPoint> m_unknown; ///< where each is first met
    int m_players = 0;
    int m_actors = 0;
    int m_stuck = 0;
    bool m_hasCoin = false;
    bool m_hasExit = false;
};

} // namespace

PlanSurvey surveyPlan(const Plan& plan, const Legend& legend)
{
    return PlanSurveyor(plan, legend).run();
}

qint64 countInPlay(const Plan& plan, const Legend& legend, Kind kind)
{
    qint64 count = 0;
    const int width = legend.widthOf(plan);
    for (const Row& row : plan.rows) {
        count += std::count_if(row.begin(), row.begin() + std::min<qsizetype>(row.size(), width),
                               [&](char32_t character) { return legend.playsAs(character) == kind; });
    }
    return count;
}

std::optional<QPoint> nearestRoomForPlayer(const Plan& plan, const Legend& legend, QPoint cell)
{
    const int width = legend.widthOf(plan);
    const auto fits = [&](int left, int bottom) {
        const Vec size = legend.mechanics().playerSize;
        for (int y = bottom; y > bottom - size.y; --y) {
            for (int x = left; x < left + size.x; ++x) {
                const Kind kind = legend.playsAs(plan.at({x, y}));
                if (x >= width || (y < 0 && !legend.mechanics().openAbove) || kind == Kind::Wall ||
                    kind == Kind::Lava || infoOf(kind).motion.startVelocity != nullptr)
                    return false;
            }
        }
        return true;
    };
    std::optional<QPoint> nearest;
    qint64 least = std::numeric_limits<qint64>::max();
    for (int y = 0; y < plan.height(); ++y) {
        const qint64 down = y - cell.y();
        for (int x = 0; x < width && down * down < least; ++x) {
            const qint64 across = x - cell.x();
            if (const qint64 distance = down * down + across * across; distance < least && fits(x, y)) {
                least = distance;
                nearest = QPoint(x, y);
            }
        }
    }
    return nearest;
}

} // namespace loopscope
