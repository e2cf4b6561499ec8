#include "editor/document/level_document.h"

#include "core/limits.h"
#include "editor/document/plan_diff.h"
#include "editor/document/plan_edits.h"

#include <QUndoGroup>
#include <QUndoStack>

namespace loopscope {
namespace {

/// One short line, which is safe to store in a comment.
QString cleanLevelName(QString name)
{
    // The backticks go first, or one could be all that keeps "*" from "/".
    constexpr int longest = 60;
    return textOf(rowOf(name.remove('`').replace("*/", "* /").simplified()).mid(0, longest)).trimmed();
}

/// A change that is small enough to be kept as two functions.
class PairedStep : public QUndoCommand {
public:
    PairedStep(const QString& action, std::function<void()> redo, std::function<void()> undo)
        : QUndoCommand(action), m_redo(std::move(redo)), m_undo(std::move(undo))
    {
    }

    void redo() override { m_redo(); }
    void undo() override { m_undo(); }

private:
    std::function<void()> m_redo;
    std::function<void()> m_undo;
};

/// A change to one level's cells. It is pushed after the plan has changed, so its first redo does nothing.
class PlanStep : public QUndoCommand {
public:
    /// Applies `patch` to the level's plan, and then restores the selection if it is not null.
    using Replay =
        std::function<void(int index, const std::function<void(Plan&)>& patch, const CellSet* selection)>;

    PlanStep(const QString& action, int index, PlanDiff diff, std::optional<SelectionChange> selection,
             int mergeId, Replay replay)
        : QUndoCommand(action),
          m_index(index),
          m_mergeId(mergeId),
          m_selection(std::move(selection)),
          m_replay(std::move(replay))
    {
        m_diffs.push_back(std::move(diff));
    }

    int id() const override { return m_mergeId; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto* next = static_cast<const PlanStep*>(other);
        if (next->m_index == m_index)
            m_diffs.push_back(next->m_diffs.front());
        return next->m_index == m_index;
    }

    void redo() override
    {
        const auto apply = [this](Plan& plan) {
            for (const PlanDiff& diff : m_diffs)
                diff.apply(plan);
        };
        if (!std::exchange(m_isNew, false))
            m_replay(m_index, apply, m_selection ? &m_selection->after : nullptr);
    }

    void undo() override
    {
        const auto revert = [this](Plan& plan) {
            std::for_each(m_diffs.rbegin(), m_diffs.rend(), [&](const PlanDiff& diff) { diff.revert(plan); });
        };
        m_replay(m_index, revert, m_selection ? &m_selection->before : nullptr);
    }

    std::size_t bytesUsed() const
    {
        std::size_t bytes = sizeof(*this);
        for (const PlanDiff& diff : m_diffs)
            bytes += diff.bytesUsed();
        if (m_selection)
            bytes += m_selection->before.runs().size_bytes() + m_selection->after.runs().size_bytes();
        return bytes;
    }

private:
    int m_index;
    int m_mergeId;
    std::vector<PlanDiff> m_diffs;
    std::optional<SelectionChange> m_selection;
    Replay m_replay;
    bool m_isNew = true;
};

} // namespace

LevelDocument::LevelDocument(QObject* parent) : QObject(parent), m_history(new QUndoGroup(this))
{
    useHistory(std::make_shared<QUndoStack>());
    connect(m_history, &QUndoGroup::cleanChanged, this, &LevelDocument::statusChanged);
}

LevelDocument::~LevelDocument()
{
    m_history->disconnect(); // it signals as its stack goes
}

void LevelDocument::useHistory(std::shared_ptr<QUndoStack> history)
{
    m_history->addStack(history.get());
    m_history->setActiveStack(history.get());
    m_undoStack = std::move(history);
}

LevelDocument::Shelved LevelDocument::shelve()
{
    endStroke();
    Shelved shelved{m_set, m_nextId, m_undoStack};
    useHistory(std::make_shared<QUndoStack>());
    return shelved;
}

void LevelDocument::unshelve(Shelved shelved)
{
    m_stroke.reset();
    m_playable.clear();
    m_set = std::move(shelved.set);
    m_nextId = shelved.nextId;
    emit loaded(false);
    useHistory(std::move(shelved.history));
    emit statusChanged();
}

Plan LevelDocument::blankPlan()
{
    const QString sky = QString(40, '.') + '\n';
    return Plan::fromText(sky.repeated(15) + "...@" + QString(32, '.') + "o...\n" + QString(40, '#'));
}

void LevelDocument::replaceAll(LevelSet set, bool modified, bool isReload)
{
    m_stroke.reset();
    m_playable.clear();
    m_set = std::move(set);
    m_nextId = limits::levelsPerFile; // past the ids that reading gives out
    emit loaded(isReload);
    m_undoStack->clear();
    if (modified)
        m_undoStack->resetClean();
    emit statusChanged();
}

LevelPtr LevelDocument::level(int index) const
{
    LevelPtr& cached = m_playable[m_set.levels.at(index).id];
    if (!cached)
        cached = m_set.buildLevel(index);
    return cached;
}

bool LevelDocument::isModified() const
{
    return m_stroke || !m_undoStack->isClean();
}

std::size_t LevelDocument::undoBytes() const
{
    std::size_t bytes = 0;
    for (int step = 0; step < m_undoStack->count(); ++step) {
        if (const auto* edit = dynamic_cast<const PlanStep*>(m_undoStack->command(step)))
            bytes += edit->bytesUsed();
    }
    return bytes;
}

void LevelDocument::showPlan(int index, const Plan& plan)
{
    LevelEntry& level = m_set.levels.at(index);
    const QRect area = changedArea(level.plan, plan);
    if (area.isEmpty() && level.plan == plan)
        return;
    level.plan = plan;
    m_playable.erase(level.id);
    emit levelChanged(index, area);
}

void LevelDocument::record(const Stroke& stroke, int mergeId)
{
    const auto replay = [this](int index, const std::function<void(Plan&)>& patch, const CellSet* selection) {
        cancelStroke();
        Plan patched = plan(index);
        patch(patched);
        showPlan(index, patched);
        if (selection != nullptr)
            emit selectionRestored(*selection);
        emit levelSettled(index);
    };
    m_undoStack->push(new PlanStep(stroke.action, stroke.index, PlanDiff(stroke.before, plan(stroke.index)),
                                   stroke.selection, mergeId, replay));
}

void LevelDocument::editPlan(int index, const Plan& plan, const QString& action, int mergeId)
{
    endStroke();
    const Stroke stroke{index, this->plan(index), action};
    if (plan == stroke.before)
        return;
    showPlan(index, plan);
    record(stroke, mergeId);
    emit levelSettled(index);
}

void LevelDocument::continueStroke(int index, const Plan& plan, const QString& action,
                                   std::optional<SelectionChange> selection)
{
    if (m_stroke && m_stroke->index != index)
        endStroke();
    if (!m_stroke)
        m_stroke = {index, this->plan(index), action};
    if (selection && m_stroke->selection)
        m_stroke->selection->after = std::move(selection->after);
    else if (selection)
        m_stroke->selection = std::move(selection);
    showPlan(index, plan);
}

void LevelDocument::endStroke()
{
    const auto stroke = std::exchange(m_stroke, std::nullopt);
    if (!stroke)
        return;
    if (stroke->before != plan(stroke->index))
        record(*stroke);
    emit levelSettled(stroke->index);
}

void LevelDocument::cancelStroke()
{
    const auto stroke = std::exchange(m_stroke, std::nullopt);
    if (!stroke)
        return;
    showPlan(stroke->index, stroke->before);
    if (stroke->selection)
        emit selectionRestored(stroke->selection->before);
    emit levelSettled(stroke->index);
}

void LevelDocument::change(const QString& action, std::function<void()> redo, std::function<void()> undo)
{
    endStroke();
    const auto withoutStroke = [this](std::function<void()> step) {
        return [this, step = std::move(step)] {
            cancelStroke();
            step();
        };
    };
    m_undoStack->push(new PairedStep(action, withoutStroke(std::move(redo)), withoutStroke(std::move(undo))));
}

void LevelDocument::putLevel(int index, const LevelEntry& level)
{
    m_set.levels.insert(m_set.levels.begin() + index, level);
    emit listChanged(index);
}

void LevelDocument::dropLevels(int index, int number)
{
    for (int dropped = index; dropped < index + number; ++dropped)
        m_playable.erase(m_set.levels.at(dropped).id);
    m_set.levels.erase(m_set.levels.begin() + index, m_set.levels.begin() + index + number);
    emit listChanged(std::min(index, count() - 1));
}

void LevelDocument::insertLevel(int index, const Plan& plan, int model, const QString& name)
{
    insertLevels(index, {{name, plan}}, model, tr("Add level"));
}

void LevelDocument::insertLevels(int index, std::vector<LevelEntry> levels, int model, const QString& action)
{
    const auto added = std::ssize(levels);
    if (!whyListIsFixed().isEmpty() || added == 0 || count() + added > limits::levelsPerFile)
        return;
    const LevelEntry& like = m_set.levels.at(model);
    const bool takesNames = whyNameIsFixed(model).isEmpty();
    for (LevelEntry& level : levels)
        level = {takesNames ? cleanLevelName(level.name) : QString(), level.plan, like.edition, m_nextId++};
    prepareToStore(levels, like);
    const auto put = [this, index, levels = std::move(levels)] {
        m_set.levels.insert(m_set.levels.begin() + index, levels.begin(), levels.end());
        emit listChanged(index);
    };
    change(action, put, [this, index, added] { dropLevels(index, static_cast<int>(added)); });
}

void LevelDocument::removeLevel(int index)
{
    endStroke();
    if (whyListIsFixed().isEmpty() && count() > 1)
        change(
            tr("Delete level"), [this, index] { dropLevels(index, 1); },
            [this, index, level = m_set.levels.at(index)] { putLevel(index, level); });
}

void LevelDocument::moveLevel(int from, int to)
{
    const auto move = [this](int source, int target) {
        const LevelEntry level = m_set.levels.at(source);
        m_set.levels.erase(m_set.levels.begin() + source);
        putLevel(target, level);
    };
    if (whyListIsFixed().isEmpty() && from != to && to >= 0 && to < count())
        change(tr("Move level"), [=] { move(from, to); }, [=] { move(to, from); });
}

void LevelDocument::renameLevel(int index, const QString& name)
{
    const auto set = [this, index](const QString& text) {
        m_set.levels.at(index).name = text;
        emit listChanged(index);
    };
    const QString before = m_set.levels.at(index).name;
    const QString after = cleanLevelName(name);
    if (whyNameIsFixed(index).isEmpty() && after != before)
        change(tr("Rename level"), [=] { set(after); }, [=] { set(before); });
}

void LevelDocument::exchangeAll(const LevelSet& set, const QString& action, int index)
{
    const auto show = [this, index](const LevelSet& value) {
        m_set = value;
        m_playable.clear();
        emit listChanged(std::min(index, count() - 1));
        emit rulesChanged();
    };
    endStroke();
    change(action, [=] { show(set); }, [show, before = m_set] { show(before); });
}

qint64 LevelDocument::replaceEverywhere(char32_t character, char32_t replacement)
{
    endStroke();
    const qint64 cells = character == replacement ? 0 : countCharacters(levels()).of(character);
    if (cells == 0)
        return 0;
    m_undoStack->beginMacro(tr("Replace in all levels"));
    for (int index = 0; index < count(); ++index) {
        Plan changed = plan(index);
        replaceCharacter(changed, character, replacement);
        editPlan(index, changed, {});
    }
    m_undoStack->endMacro();
    return cells;
}

namespace {

QString titleOfChange(const FileRules& before, const FileRules& after)
{
    const auto changedIn = [](const auto& one, const auto& other) {
        QStringList characters;
        for (const auto& [own, theirs] : {std::pair(&one, &other), std::pair(&other, &one)}) {
            for (const auto& [character, value] : *own) {
                if (!theirs->contains(character) || theirs->at(character) != value)
                    characters << quotedCharacter(character);
            }
        }
        characters.removeDuplicates();
        return characters;
    };
    const QStringList kinds = changedIn(before.meanings, after.meanings);
    const QStringList looks = changedIn(before.looks, after.looks);
    if (after.isPlayable && !before.isPlayable)
        return LevelDocument::tr("Make playable");
    if (kinds.size() + looks.size() == 1)
        return kinds.isEmpty() ? LevelDocument::tr("Change the look of %1").arg(looks.first())
                               : LevelDocument::tr("Change the kind of %1").arg(kinds.first());
    return kinds.isEmpty() && before.mechanics.goal != after.mechanics.goal
               ? LevelDocument::tr("Change the goal")
               : LevelDocument::tr("Change rules");
}

} // namespace

void LevelDocument::setRules(const FileRules& rules)
{
    const auto set = [this](const FileRules& value) {
        m_set.rules = value;
        m_playable.clear();
        emit rulesChanged();
    };
    if (rules != m_set.rules)
        change(
            titleOfChange(m_set.rules, rules), [=] { set(rules); },
            [set, before = m_set.rules] { set(before); });
}

} // namespace loopscope
