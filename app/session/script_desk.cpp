#include "app/session/script_desk.h"

#include "app/session/session.h"
#include "app/store/script_lanes.h"
#include "core/qt/file_identity.h"

#include <QFileInfo>

namespace loopscope {
namespace {

bool fileHolds(const QString& path, const QString& source)
{
    try {
        return QFileInfo(path).isFile() && readScript(path) == source;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

bool ScriptDesk::Entry::owns(const LoopScript* script) const
{
    return script != nullptr &&
           std::ranges::any_of(versions, [&](const auto& version) { return version.lock().get() == script; });
}

ScriptDesk::ScriptDesk(Session& session) : m_session(session)
{
    session.observe(this, [this] { followLanes(); });
    connect(&session, &Session::scriptFailed, this,
            [this](const InputError& error, const LoopScript* script) {
                for (Entry& entry : m_entries) {
                    // The error of an older text that is still running would point at the wrong line.
                    if (entry.owns(script) && script->source == entry.triedSource.toStdString())
                        entry.failure = error;
                }
                emit changed();
            });
}

std::vector<ScriptDocument*> ScriptDesk::documents()
{
    std::vector<ScriptDocument*> all;
    for (Entry& entry : m_entries)
        all.push_back(&entry.document);
    return all;
}

std::optional<int> ScriptDesk::lane() const
{
    const std::vector<LaneChoice> lanes = m_session.running().lanes;
    const auto found = std::ranges::find_if(lanes, [this](const LaneChoice& one) {
        return m_current != nullptr && m_current->owns(one.script());
    });
    return found != lanes.end() ? std::optional(static_cast<int>(found - lanes.begin())) : std::nullopt;
}

ScriptDesk::Entry& ScriptDesk::add(const QString& name, const QString& source, bool hasFile)
{
    QString unique = name;
    const auto isTaken = [&](const Entry& other) { return other.document.name() == unique; };
    for (int number = 2; !hasFile && std::ranges::any_of(m_entries, isTaken); ++number)
        unique = QString("%1-%2.js").arg(QFileInfo(name).completeBaseName()).arg(number);
    Entry& entry = m_entries.emplace_back(unique, source, hasFile);
    connect(&entry.document, &ScriptDocument::settled, this, [this, &entry] {
        if (entry.document.source() != entry.triedSource || entry.document.name() != entry.triedName)
            run(entry);
    });
    connect(&entry.document, &ScriptDocument::statusChanged, this, &ScriptDesk::changed);
    connect(&entry.document, &ScriptDocument::recoveryFailed, &m_session, &Session::announce);
    entry.triedName = unique;
    entry.triedSource = source;
    return entry;
}

void ScriptDesk::run(Entry& entry)
{
    entry.triedName = entry.document.name();
    entry.triedSource = entry.document.source();
    entry.failure.reset();
    const auto steps = scriptLane(entry.triedName, entry.triedSource).givenSteps;
    std::erase_if(entry.versions, std::mem_fn(&std::weak_ptr<const LoopScript>::expired));
    entry.versions.emplace_back(steps->script);
    m_session.edit([&](Scenario& scenario) {
        const auto runsIt = [&](const LaneChoice& lane) { return entry.owns(lane.script()); };
        const LaneChoice* taken = std::ranges::none_of(scenario.lanes, runsIt) && &entry == m_current
                                      ? &scenario.lanes[m_session.selectedLane()]
                                      : nullptr;
        for (LaneChoice& lane : scenario.lanes) {
            if (runsIt(lane) || &lane == taken) {
                lane.loop.clear();
                lane.givenSteps = steps;
            }
        }
    });
    emit changed();
}

void ScriptDesk::choose(const ScriptDocument& document)
{
    m_current = &*std::ranges::find(m_entries, &document, [](const Entry& entry) { return &entry.document; });
    if (const std::optional<int> running = lane())
        m_session.selectLane(*running);
    else
        run(*m_current);
    emit changed();
}

void ScriptDesk::begin(const QString& name, const QString& source)
{
    choose(add(name, source, false).document);
}

void ScriptDesk::open(const QString& path)
{
    const auto known = std::ranges::find_if(m_entries, [&](const Entry& entry) {
        return entry.document.hasFile() && isSameFile(entry.document.name(), path);
    });
    choose((known != m_entries.end() ? *known : add(path, readScript(path), true)).document);
}

bool ScriptDesk::recover(const ScriptDocument::Recovered& work)
{
    // The file may have changed since, so the text comes back as a script of its own.
    Entry& entry = add(QFileInfo(work.name).fileName(), work.source, false);
    entry.document.setModified(true);
    choose(entry.document);
    return entry.document.keepForRecovery();
}

void ScriptDesk::followLanes()
{
    const Scenario scenario = m_session.scenario();
    const Entry* shownBefore = m_current;
    bool hasAdopted = false;
    Entry* selected = nullptr;
    for (int index = 0; index < std::ssize(scenario.lanes); ++index) {
        const LaneChoice& lane = scenario.lanes[index];
        if (lane.script() == nullptr)
            continue;
        const auto known =
            std::ranges::find_if(m_entries, [&](const Entry& entry) { return entry.owns(lane.script()); });
        const QString name = QString::fromStdString(lane.script()->file);
        const auto twin = std::ranges::find_if(m_entries, [&](const Entry& entry) {
            return entry.triedName == name && entry.triedSource.toStdString() == lane.script()->source;
        });
        Entry* entry = known != m_entries.end() ? &*known : twin != m_entries.end() ? &*twin : nullptr;
        if (entry == nullptr) {
            const QString source = QString::fromStdString(lane.script()->source);
            entry = &add(name, source, fileHolds(name, source));
        }
        if (!entry->owns(lane.script())) {
            entry->versions.emplace_back(lane.givenSteps->script);
            m_current = entry;
            hasAdopted = true;
        }
        selected = index == m_session.selectedLane() ? entry : selected;
    }
    // Only when another lane is selected, so that a script that has failed to take over this one stays in
    // view.
    if (std::exchange(m_selectedLane, m_session.selectedLane()) != m_selectedLane && selected != nullptr)
        m_current = selected;
    if (m_current != shownBefore)
        emit changed();
    if (hasAdopted)
        emit adopted();
}

} // namespace loopscope
