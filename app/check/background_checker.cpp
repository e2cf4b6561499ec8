#include "app/check/background_checker.h"

#include "app/check/check_job.h"
#include "app/check/file_check.h"
#include "editor/document/level_document.h"

#include <set>

namespace loopscope {
namespace {

constexpr std::int64_t shortLookWork = 50'000'000;

/// `file` holds only the level to check.
std::shared_ptr<const KeyScript> routeWorthTrying(const RateCheck& check, const LevelFile& file)
{
    const auto isStillThere = [&plan = file.plan(0), legend = file.legend(0)](Cell coin) {
        return legend.playsAs(plan.at({coin.x, coin.y})) == Kind::Coin;
    };
    return std::ranges::all_of(check.lastRouteCoins, isStillThere) ? check.lastRoute : nullptr;
}

} // namespace

BackgroundChecker::BackgroundChecker(const LevelDocument& document, QObject* parent)
    : QObject(parent), m_document(document), m_rates(parseCheckRates(usualCheckRates))
{
    // One core stays free for the running loop. The upper limit bounds the memory.
    m_pool.setMaxThreadCount(std::clamp(QThread::idealThreadCount() - 1, 1, 4));
    m_pool.setThreadPriority(QThread::IdlePriority);
    m_requestPool.setMaxThreadCount(1);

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
        for (const auto& job : m_jobs)
            job->cancelled = true;
        m_entries.clear();
        m_request.reset();
        followList();
    });

    // The first jobs wait for the event loop, so that the owner can finish setting up.
    m_enabled = false;
    followList();
    m_enabled = true;
    QMetaObject::invokeMethod(this, "collect", Qt::QueuedConnection);
}

BackgroundChecker::~BackgroundChecker()
{
    for (const auto& job : m_jobs)
        job->cancelled = true;
    m_pool.waitForDone();
    m_requestPool.waitForDone();
}

void BackgroundChecker::setRates(const QList<double>& rates)
{
    if (rates == m_rates)
        return;
    m_rates = rates;
    for (auto& [id, entry] : m_entries)
        std::erase_if(entry.byRate, [&](const auto& check) { return !rates.contains(check.first); });
    for (const auto& job : m_jobs) {
        if (!job->isRequest && !rates.contains(job->options.rate))
            job->cancelled = true;
    }
    followList();
}

void BackgroundChecker::setCurrentLevel(int index)
{
    // Not at once: the document may be in the middle of announcing a new list, with this object yet to hear.
    if (std::exchange(m_current, index) != index)
        QMetaObject::invokeMethod(this, "collect", Qt::QueuedConnection);
}

void BackgroundChecker::setEnabled(bool enabled)
{
    m_enabled = enabled;
    for (const auto& job : m_jobs) {
        if (!enabled && !job->isRequest)
            job->cancelled = true;
    }
    followList();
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
    for (const auto& job : m_jobs) {
        if (job->isRequest)
            job->cancelled = true;
    }
    // From the document, since a caller that reacts to its signals may be ahead of this object.
    m_request = Task{m_document.levels().at(index).id, rate, true};
    QMetaObject::invokeMethod(this, "collect", Qt::QueuedConnection);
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
    for (const auto& job : m_jobs) {
        if (job->id == id)
            job->cancelled = true;
    }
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
    for (const auto& job : m_jobs) {
        if (!m_entries.contains(job->id))
            job->cancelled = true;
    }
    if (m_request && !m_entries.contains(m_request->id))
        m_request.reset();
    emit reset();
    schedule();
}

std::optional<BackgroundChecker::Task> BackgroundChecker::nextTask() const
{
    const auto isUnderWay = [this](int id, double rate) {
        return std::ranges::any_of(m_jobs, [&](const auto& job) {
            return job->id == id && job->options.rate == rate && !job->cancelled && !job->isRequest;
        });
    };
    for (const RateCheck::Progress progress : {RateCheck::Stale, RateCheck::Looking}) {
        for (int offset = 0; offset < count(); ++offset) {
            const int index = (std::max(m_current, 0) + offset) % count();
            const int id = m_order[index];
            for (const double rate : m_rates) {
                if (at(index, rate).progress == progress && !m_entries.at(id).isBeingPainted &&
                    !isUnderWay(id, rate))
                    return Task{id, rate, progress == RateCheck::Looking};
            }
        }
    }
    return std::nullopt;
}

void BackgroundChecker::schedule()
{
    const auto isLiveRequest = [](const auto& job) { return job->isRequest && !job->cancelled; };
    if (m_request && !m_entries[m_request->id].isBeingPainted && std::ranges::none_of(m_jobs, isLiveRequest))
        start(*m_request, true);

    const int currentId = m_current >= 0 && m_current < count() ? m_order[m_current] : -1;
    const auto rankOf = [&](int id, bool isLong) { return (isLong ? 2 : 0) + (id == currentId ? 0 : 1); };
    while (const auto task = m_enabled ? nextTask() : std::nullopt) {
        const auto busy = std::ranges::count_if(m_jobs, [](const auto& job) { return !job->isRequest; });
        if (busy < m_pool.maxThreadCount()) {
            start(*task, false);
            continue;
        }
        // Less urgent work gives way, and is started afresh later.
        for (const auto& job : m_jobs) {
            if (!job->isRequest &&
                (job->cancelled || rankOf(job->id, job->isLong) > rankOf(task->id, task->isLong))) {
                job->cancelled = true;
                break;
            }
        }
        break;
    }
}

void BackgroundChecker::start(const Task& task, bool isRequest)
{
    const int index = indexOf(task.id);
    const auto job = std::make_shared<CheckJob>();
    job->id = task.id;
    job->isLong = task.isLong;
    job->isRequest = isRequest;
    job->file.levels = {m_document.levels().at(index)};
    job->file.rules = m_document.rules();
    job->options = {.rate = task.rate,
                    .mostWork = task.isLong ? m_mostWork : std::min(m_mostWork, shortLookWork),
                    .memoryBytes = std::size_t{128} << 20,
                    .previousRoute = routeWorthTrying(at(index, task.rate), job->file)};
    job->stage = CheckJob::Ready;
    m_jobs.push_back(job);
    (isRequest ? m_requestPool : m_pool).start([this, job] {
        job->run();
        QMetaObject::invokeMethod(this, "collect", Qt::QueuedConnection);
    });
}

void BackgroundChecker::collect()
{
    // One at a time, because a receiver may edit the document, and so cancel those that are left.
    const auto isDone = [](const auto& job) { return job->stage == CheckJob::Done; };
    for (auto found = m_jobs.begin(); (found = std::ranges::find_if(m_jobs, isDone)) != m_jobs.end();) {
        const std::shared_ptr<CheckJob> job = std::move(*found);
        m_jobs.erase(found);
        if (!job->cancelled)
            deliver(*job);
    }
    schedule();
}

void BackgroundChecker::deliver(CheckJob& job)
{
    const int index = indexOf(job.id);
    if (job.isRequest) {
        m_request.reset();
        emit routeReady(index, job.options.rate, job.result.route);
        return;
    }
    RateCheck& check = m_entries[job.id].byRate[job.options.rate];
    const bool goesOn = job.result.verdict == Verdict::Unknown && job.wasSearched && !job.isLong;
    check.progress = goesOn ? RateCheck::Looking : RateCheck::Final;
    if (job.result.route) {
        check.lastRoute = job.result.route;
        check.lastRouteCoins = std::move(job.coins);
    }
    check.result = std::move(job.result);
    check.path = std::move(job.path);
    emit levelUpdated(index);
}

} // namespace loopscope
