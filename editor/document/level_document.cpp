#include "editor/document/level_document.h"

#include "core/limits.h"
#include "editor/document/history_steps.h"

#include <QFileInfo>
#include <QUndoStack>

namespace loopscope {
namespace {

QString nameFitForAComment(QString name)
{
    // The backticks go first, or one could be all that keeps "*" from "/".
    constexpr int longest = 60;
    return textOf(rowOf(name.remove('`').replace("*/", "* /").simplified()).mid(0, longest)).trimmed();
}

} // namespace

LevelDocument::LevelDocument(QObject* parent) : QObject(parent), m_undoStack(new QUndoStack(this))
{
    connect(m_undoStack, &QUndoStack::cleanChanged, this, &LevelDocument::statusChanged);
    load(blankFile());
}

LevelDocument::~LevelDocument()
{
    m_undoStack->disconnect(); // it signals as it is cleared
}

LevelFile LevelDocument::blankFile()
{
    const QByteArray sky = QByteArray(40, '.') + '\n';
    return LevelFile::fromBytes(sky.repeated(15) + "...@" + QByteArray(32, '.') + "o...\n" +
                                QByteArray(40, '#') + '\n');
}

void LevelDocument::load(LevelFile file, bool modified)
{
    m_stroke.reset();
    m_playable.clear();
    m_file = std::move(file);
    m_untitled = m_file.path.isEmpty() || m_file.path == "-" || m_file.path.startsWith(':');
    m_isFileMissing = false;
    m_nextId = limits::levelsPerFile; // past the ids that reading gives out
    emit loaded();
    m_undoStack->clear();
    if (modified)
        m_undoStack->resetClean();
    emit statusChanged();
}

LevelPtr LevelDocument::level(int index) const
{
    LevelPtr& cached = m_playable[m_file.levels.at(index).id];
    if (!cached)
        cached = m_file.level(index);
    return cached;
}

QString LevelDocument::title() const
{
    if (m_untitled)
        return tr("Untitled");
    const QString fileName = QFileInfo(m_file.path).fileName();
    if (m_isFileMissing)
        return tr("%1 (not on disk)").arg(fileName);
    return m_file.source ? fileName : tr("%1 (imported)").arg(fileName);
}

bool LevelDocument::isModified() const
{
    return m_stroke || m_isFileMissing || !m_undoStack->isClean();
}

void LevelDocument::setFileMissing(bool isMissing)
{
    m_isFileMissing = isMissing;
    emit statusChanged();
}

void LevelDocument::markSaved(const QString& path, const LevelFormat* format,
                              std::shared_ptr<const LevelSource> source)
{
    m_file.path = path;
    m_file.format = format;
    m_file.source = std::move(source);
    m_untitled = false;
    m_isFileMissing = false;
    m_undoStack->setClean();
    emit statusChanged();
}

void LevelDocument::setSource(std::shared_ptr<const LevelSource> source)
{
    m_file.source = std::move(source);
    emit statusChanged();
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
    LevelEntry& level = m_file.levels.at(index);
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

QString LevelDocument::whyListIsFixed() const
{
    return m_file.source ? m_file.source->whyListIsFixed : QString();
}

QString LevelDocument::whyNameIsFixed(int index) const
{
    return m_file.source ? m_file.source->layoutOf(m_file.levels.at(index)).place.whyNameIsFixed : QString();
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
    m_file.levels.insert(m_file.levels.begin() + index, level);
    emit listChanged(index);
}

void LevelDocument::dropLevels(int index, int number)
{
    for (int dropped = index; dropped < index + number; ++dropped)
        m_playable.erase(m_file.levels.at(dropped).id);
    m_file.levels.erase(m_file.levels.begin() + index, m_file.levels.begin() + index + number);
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
    const LevelEntry& like = m_file.levels.at(model);
    const LevelCutting layout = m_file.source ? m_file.source->cuttingOf(like) : nullptr;
    const bool takesNames = whyNameIsFixed(model).isEmpty();
    for (LevelEntry& level : levels)
        level = {takesNames ? nameFitForAComment(level.name) : QString(), level.plan, like.edition,
                 m_nextId++, layout};
    const auto put = [this, index, levels = std::move(levels)] {
        m_file.levels.insert(m_file.levels.begin() + index, levels.begin(), levels.end());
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
            [this, index, level = m_file.levels.at(index)] { putLevel(index, level); });
}

void LevelDocument::moveLevel(int from, int to)
{
    const auto move = [this](int source, int target) {
        const LevelEntry level = m_file.levels.at(source);
        m_file.levels.erase(m_file.levels.begin() + source);
        putLevel(target, level);
    };
    if (whyListIsFixed().isEmpty() && from != to && to >= 0 && to < count())
        change(tr("Move level"), [=] { move(from, to); }, [=] { move(to, from); });
}

void LevelDocument::renameLevel(int index, const QString& name)
{
    const auto set = [this, index](const QString& text) {
        m_file.levels.at(index).name = text;
        emit listChanged(index);
    };
    const QString before = m_file.levels.at(index).name;
    const QString after = nameFitForAComment(name);
    if (whyNameIsFixed(index).isEmpty() && after != before)
        change(tr("Rename level"), [=] { set(after); }, [=] { set(before); });
}

void LevelDocument::setRules(const FileRules& rules)
{
    const auto set = [this](const FileRules& value) {
        m_file.rules = value;
        m_playable.clear();
        emit rulesChanged();
    };
    if (rules != m_file.rules)
        change(tr("Change rules"), [=] { set(rules); }, [set, before = m_file.rules] { set(before); });
}

} // namespace loopscope
