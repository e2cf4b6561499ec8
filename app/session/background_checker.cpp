#include "app/session/background_checker.h"

#include "app/session/file_check.h"
#include "core/game/step.h"
#include "core/time/units.h"
#include "editor/document/level_document.h"
#include "editor/formats/level_file.h"

#include <QThread>

#include <set>

namespace loopscope {
namespace {

constexpr std::int64_t shortLookWork = 50'000'000;

/// Also fills in an arc for each of `jumps`.
QPolygonF pathOfRoute(const Level& level, const CheckResult& result, double rate, std::span<const Jump> jumps,
                      std::vector<QPolygonF>& arcs)
{
    arcs.resize(jumps.size());
    std::size_t jump = 0;
    const double dt = 1.0 / rate;
    const std::int64_t steps = std::llround(result.seconds * rate);
    const std::int64_t stride = std::max<std::int64_t>(1, std::llround(rate / 60));
    Player player = State(level).player;
    QPolygonF path;
    for (std::int64_t index = 0; index <= steps; ++index) {
        const QPointF centre(player.box().centre().x, player.box().centre().y);
        const bool isDue = index % stride == 0 || index == steps || player.velocity.y == 0;
        if (isDue && (path.isEmpty() || path.last() != centre))
            path << centre;
        // Here the player is as step `index` finds it.
        if (jump < jumps.size() && index > jumps[jump].firstStep && (isDue || index > jumps[jump].lastStep))
            arcs[jump] << centre;
        if (jump < jumps.size() && index > jumps[jump].lastStep) {
            ++jump;
            if (jump < jumps.size() && index > jumps[jump].firstStep)
                arcs[jump] << centre;
        }
        movePlayer(level, player, dt, result.route->at(fromSeconds(static_cast<double>(index) * dt)));
    }
    return path;
}

/// `file` holds only the level to check.
std::shared_ptr<const KeyScript> routeWorthTrying(const RateCheck& check, const LevelFile& file)
{
    const auto isStillThere = [&plan = file.plan(0), legend = file.legend(0)](Cell coin) {
        return legend.playsAs(plan.at({coin.x, coin.y})) == Kind::Coin;
    };
    return std::ranges::all_of(check.lastRouteCoins, isStillThere) ? check.lastRoute : nullptr;
}

} // namespace

struct BackgroundChecker::Outcome {
    CheckResult result;
    QPolygonF path;
    std::vector<Cell> coins;  ///< that the route takes
    bool wasSearched = false; ///< false if more time would change nothing
    std::optional<Tightness> tightness;
    std::vector<QPolygonF> arcs;
};

BackgroundChecker::BackgroundChecker(const LevelDocument& document, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_rates(parseCheckRates(usualCheckRates)),
      // One core stays free for the running loop. The upper limit bounds the memory.
      m_pool(std::clamp(QThread::idealThreadCount() - 1, 1, 4), QThread::IdlePriority)
{
    const auto onEdit = [this](int index, bool isBeingPainted) {
        const int id = m_document.levels().at(index).id;
        const bool wasBeingPainted = std::exchange(m_entries[id].isBeingPainted, isBeingPainted);
        if (wasBeingPainted && isBeingPainted)
            return;
        invalidate(id);
        emit levelUpdated(index);
        schedule();
    };
    connect(&document, &LevelDocument::levelChanged, this, [onEdit](int index) { onEdit(index, true); });
    connect(&document, &LevelDocument::levelSettled, this, [onEdit](int index) { onEdit(index, false); });
    connect(&document, &LevelDocument::listChanged, this, &BackgroundChecker::followList);
    connect(&document, &LevelDocument::rulesChanged, this, [this] {
        for (const int id : m_order)
            invalidate(id);
        followList();
    });
    connect(&document, &LevelDocument::loaded, this, [this] {
        m_looks.clear();
        m_requestJob.cancel();
        m_entries.clear();
        m_request.reset();
        followList();
    });

    // The first jobs wait for the event loop, so that the owner can finish setting up.
    m_enabled = false;
    followList();
    m_enabled = true;
    scheduleSoon();
}

void BackgroundChecker::setRates(const QList<double>& rates)
{
    if (rates == m_rates)
        return;
    m_rates = rates;
    for (auto& [id, entry] : m_entries)
        std::erase_if(entry.byRate, [&](const auto& check) { return !rates.contains(check.first); });
    m_looks.remove_if([&](const Look& look) { return !rates.contains(look.task.rate); });
    followList();
}

void BackgroundChecker::setCurrentLevel(int index)
{
    // Not at once: the document may be in the middle of announcing a new list, with this object yet to hear.
    if (std::exchange(m_current, index) != index)
        scheduleSoon();
}

void BackgroundChecker::setEnabled(bool enabled)
{
    m_enabled = enabled;
    if (!enabled)
        m_looks.clear();
    followList();
}

void BackgroundChecker::setMeasuresJumps(bool measures)
{
    m_measuresJumps = measures;
    m_looks.remove_if([&](const Look& look) { return !measures && look.task.stage == Task::Jumps; });
    scheduleSoon();
}

std::optional<double> BackgroundChecker::muchTighterRate(int index) const
{
    std::map<double, const Jump*> byRate;
    for (const double rate : m_rates) {
        if (const RateCheck& check = at(index, rate); check.progress == RateCheck::Final && check.tightness)
            byRate[rate] = check.tightest();
    }
    return loopscope::muchTighterRate(byRate);
}

const RateCheck& BackgroundChecker::at(int index, double rate) const
{
    static const RateCheck unchecked;
    if (index < 0 || index >= count())
        return unchecked;
    const auto& byRate = m_entries.at(m_order[index]).byRate;
    const auto found = byRate.find(rate);
    return found == byRate.end() ? unchecked : found->second;
}

LevelStanding BackgroundChecker::standing(int index) const
{
    std::set<Verdict> verdicts;
    bool isFinal = true;
    for (const double rate : m_rates) {
        const RateCheck& check = at(index, rate);
        if (check.progress == RateCheck::Final)
            verdicts.insert(check.result.verdict);
        else
            isFinal = false;
    }
    if (verdicts.contains(Verdict::Unwinnable))
        return verdicts.contains(Verdict::Winnable) ? LevelStanding::RateDependent
                                                    : LevelStanding::Unwinnable;
    if (!isFinal || verdicts.empty())
        return LevelStanding::Checking;
    return verdicts.contains(Verdict::Unknown) ? LevelStanding::Unknown : LevelStanding::Winnable;
}

void BackgroundChecker::requestRoute(int index, double rate)
{
    m_requestJob.cancel();
    // From the document, since a caller that reacts to its signals may be ahead of this object.
    m_request = Task{m_document.levels().at(index).id, rate, Task::LongLook};
    scheduleSoon();
}

int BackgroundChecker::indexOf(int id) const
{
    const auto& levels = m_document.levels();
    const auto found = std::ranges::find(levels, id, &LevelEntry::id);
    return found == levels.end() ? -1 : static_cast<int>(found - levels.begin());
}

void BackgroundChecker::invalidate(int id)
{
    for (auto& [rate, check] : m_entries[id].byRate)
        check.progress = RateCheck::Stale;
    m_looks.remove_if([id](const Look& look) { return look.task.id == id; });
    if (m_request && m_request->id == id)
        m_requestJob.cancel();
}

void BackgroundChecker::followList()
{
    std::map<int, Entry> kept;
    m_order.clear();
    for (const LevelEntry& level : m_document.levels()) {
        m_order.push_back(level.id);
        kept[level.id] = std::move(m_entries[level.id]);
    }
    m_entries = std::move(kept);
    m_looks.remove_if([this](const Look& look) { return !m_entries.contains(look.task.id); });
    if (m_request && !m_entries.contains(m_request->id)) {
        m_requestJob.cancel();
        m_request.reset();
    }

    emit reset();
    schedule();
}

std::optional<BackgroundChecker::Task> BackgroundChecker::nextTask() const
{
    const auto isUnderWay = [this](int id, double rate) {
        return std::ranges::any_of(
            m_looks, [&](const Look& look) { return look.task.id == id && look.task.rate == rate; });
    };
    std::optional<Task> next;
    for (int offset = 0; offset < count() && !(next && next->stage == Task::ShortLook); ++offset) {
        const int index = (std::max(m_current, 0) + offset) % count();
        const int id = m_order[index];
        for (const double rate : m_rates) {
            const RateCheck& check = at(index, rate);
            const Task task{id, rate,
                            check.progress == RateCheck::Stale     ? Task::ShortLook
                            : check.progress == RateCheck::Looking ? Task::LongLook
                                                                   : Task::Jumps};
            const bool isDue =
                task.stage != Task::Jumps || (m_measuresJumps && check.result.route && !check.isMeasured);
            if (isDue && (!next || rankOf(task) < rankOf(*next)) && !m_entries.at(id).isBeingPainted &&
                !isUnderWay(id, rate))
                next = task;
        }
    }
    return next;
}

/// The short looks come first, then the rest of the current level, and then the rest of the others.
int BackgroundChecker::rankOf(const Task& task) const
{
    const bool isCurrent = m_current >= 0 && m_current < count() && m_order[m_current] == task.id;
    return task.stage == Task::ShortLook ? (isCurrent ? 0 : 1) : 1 + task.stage + (isCurrent ? 0 : 2);
}

void BackgroundChecker::scheduleSoon()
{
    QMetaObject::invokeMethod(this, &BackgroundChecker::schedule, Qt::QueuedConnection);
}

void BackgroundChecker::schedule()
{
    if (m_request && !m_entries[m_request->id].isBeingPainted && !m_requestJob.isRunning()) {
        start(m_requestJob, *m_request, [this](const Outcome& outcome) {
            const Task task = *std::exchange(m_request, {});
            emit routeReady(indexOf(task.id), task.rate, outcome.result.route);
        });
    }
    while (const auto task = m_enabled ? nextTask() : std::nullopt) {
        if (std::ssize(m_looks) == m_pool.maxThreadCount()) {
            // Less urgent work gives way, and is started afresh later.
            const auto lesser = std::ranges::find_if(
                m_looks, [&](const Look& look) { return rankOf(look.task) > rankOf(*task); });
            if (lesser == m_looks.end())
                return;
            m_looks.erase(lesser);
        }
        const auto look = m_looks.emplace(m_looks.end(), *task, m_pool);
        start(look->job, *task, [this, look, task = *task](Outcome outcome) {
            m_looks.erase(look);
            keep(task, std::move(outcome));
            schedule();
        });
    }
}

void BackgroundChecker::start(Job& job, const Task& task, const std::function<void(Outcome)>& done)
{
    const int index = indexOf(task.id);
    LevelFile file;
    file.levels = {m_document.levels().at(index)};
    file.rules = m_document.rules();
    const CheckOptions options{
        .rate = task.rate,
        .mostWork = task.stage != Task::ShortLook ? m_mostWork : std::min(m_mostWork, shortLookWork),
        .memoryBytes = std::size_t{128} << 20,
        .previousRoute = routeWorthTrying(at(index, task.rate), file)};
    const auto verdict =
        task.stage == Task::Jumps ? std::optional(at(index, task.rate).result) : std::nullopt;
    job.start(
        [file, options, verdict](Job::Control& control) {
            return verdict ? runMeasuring(file, options, *verdict, control)
                           : runCheck(file, options, control);
        },
        done, [done](const QString& why) { done({{Verdict::Unknown, why.toStdString()}}); });
}

BackgroundChecker::Outcome BackgroundChecker::runCheck(const LevelFile& file, CheckOptions options,
                                                       const Job::Control& control)
{
    options.shouldStop = [&control] { return control.isCancelled(); };
    FileCheck found = checkLevelOfFile(file, 0, options);
    Outcome outcome{.result = std::move(found.result),
                    .wasSearched = found.level && !found.level->has(Kind::Unsimulated)};
    if (outcome.result.route) {
        outcome.path = pathOfRoute(*found.level, outcome.result, options.rate, {}, outcome.arcs);
        for (const Coin& coin :
             needsCoins(found.level->mechanics().goal) ? found.level->coins() : std::span<const Coin>())
            outcome.coins.push_back(coin.cell);
    }
    return outcome;
}

BackgroundChecker::Outcome BackgroundChecker::runMeasuring(const LevelFile& file, CheckOptions options,
                                                           CheckResult result, const Job::Control& control)
{
    options.shouldStop = [&control] { return control.isCancelled(); };
    const LevelPtr level = file.buildLevel(0);
    Outcome outcome{.result = std::move(result)};
    outcome.tightness = measureTightness(*level, outcome.result.route, options);
    if (outcome.tightness) {
        adoptRoute(outcome.result, *outcome.tightness, *level, file.rules);
        outcome.path =
            pathOfRoute(*level, outcome.result, options.rate, outcome.tightness->jumps, outcome.arcs);
    }
    return outcome;
}

void BackgroundChecker::keep(const Task& task, Outcome outcome)
{
    RateCheck& known = m_entries[task.id].byRate[task.rate];
    known.isMeasured = task.stage == Task::Jumps;
    known.tightness = std::move(outcome.tightness);
    known.arcs = std::move(outcome.arcs);
    if (known.isMeasured && !known.tightness) {
        emit levelUpdated(indexOf(task.id));
        return;
    }
    const bool goesOn =
        outcome.result.verdict == Verdict::Unknown && outcome.wasSearched && task.stage == Task::ShortLook;
    known.progress = goesOn ? RateCheck::Looking : RateCheck::Final;
    if (outcome.result.route)
        known.lastRoute = outcome.result.route;
    if (outcome.result.route && !known.isMeasured)
        known.lastRouteCoins = std::move(outcome.coins);
    known.result = std::move(outcome.result);
    known.path = std::move(outcome.path);
    emit levelUpdated(indexOf(task.id));
}

} // namespace loopscope
