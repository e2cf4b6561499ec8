#pragma once

#include "core/qt/job.h"
#include "core/solve/tightness.h"

#include <QObject>
#include <QPolygonF>
#include <QThread>

#include <list>
#include <map>

namespace loopscope {

class LevelDocument;
struct LevelFile;

/// What is known of one level at one rate.
struct RateCheck {
    enum Progress {
        Stale,   ///< `result`, if any, is of the level as it was before an edit
        Looking, ///< a first look ended Unknown, and a longer one is to come
        Final,
    };

    Progress progress = Stale;
    CheckResult result;
    QPolygonF path; ///< of the player's centre along the route, in cells
    /// These come some time after a verdict of Winnable. The route is then the most forgiving one.
    bool isMeasured = false;
    std::optional<Tightness> tightness; ///< empty if it could not be measured in time
    std::vector<QPolygonF> arcs;        ///< one for each of its jumps
    /// Outlives a verdict that it does not belong to, since the next edit may be an undo.
    std::shared_ptr<const KeyScript> lastRoute;
    std::vector<Cell> lastRouteCoins; ///< if one of them goes, the route would make a detour for nothing

    /// Null unless it is known, and of the level as it is now.
    const Jump* tightest() const { return progress == Final && tightness ? tightness->tightest() : nullptr; }
};

/// How a level stands over all rates. One rate is enough to make it Unwinnable, and RateDependent if another
/// is winnable. It is Winnable only if all are.
enum class LevelStanding { Checking, Winnable, Unwinnable, Unknown, RateDependent };

/// Keeps a verdict for each of a document's levels at each rate. All levels get a short look, the current one
/// first, before any gets a long one or has its jumps measured. An edit cancels the work on its level.
/// Nothing here waits for a worker but the destructor, and nothing runs while there is nothing to check.
class BackgroundChecker : public QObject {
    Q_OBJECT

public:
    explicit BackgroundChecker(const LevelDocument& document, QObject* parent = nullptr);

    /// The default is idle priority. It applies to threads that start afterwards.
    void setPriority(QThread::Priority priority) { m_pool.setThreadPriority(priority); }
    /// For the long look, in the units of CheckOptions::mostWork.
    void setMostWork(std::int64_t work) { m_mostWork = work; }

    const QList<double>& rates() const { return m_rates; }
    void setRates(const QList<double>& rates);
    void setCurrentLevel(int index);
    /// While off, verdicts go stale and only requested routes are searched for.
    void setEnabled(bool enabled);
    bool isEnabled() const { return m_enabled; }
    /// Off at first, as it takes several times as long as the verdicts.
    void setMeasuresJumps(bool measures);

    /// Follows the document's count, with `reset` when it changes.
    int count() const { return static_cast<int>(m_order.size()); }
    const RateCheck& at(int index, double rate) const;
    LevelStanding standing(int index) const;
    /// The rate at which the level is much tighter than at another, if there is one.
    std::optional<double> muchTighterRate(int index) const;
    bool isIdle() const { return m_looks.empty() && !m_requestJob.isRunning(); }

    /// Answered by routeReady, never from within this call. A later request replaces it, and opening another
    /// file or removing the level drops it.
    void requestRoute(int index, double rate);

signals:
    void levelUpdated(int index);
    /// The list of levels or of rates changed, or all verdicts did.
    void reset();
    /// `route` is null if none was found.
    void routeReady(int index, double rate, std::shared_ptr<const loopscope::KeyScript> route);

private:
    struct Entry {
        std::map<double, RateCheck> byRate;
        bool isBeingPainted = false;
    };
    struct Task {
        enum Stage { ShortLook, LongLook, Jumps };

        int id = 0; ///< the level's, which stays when the list changes
        double rate = 0;
        Stage stage = ShortLook;
    };

    struct Look {
        Look(const Task& what, QThreadPool& pool) : task(what), job(pool) {}

        Task task;
        Job job;
    };

    struct Outcome;

    static Outcome runCheck(const LevelFile& file, CheckOptions options, const Job::Control& control);
    static Outcome runMeasuring(const LevelFile& file, CheckOptions options, CheckResult result,
                                const Job::Control& control);
    int rankOf(const Task& task) const;
    void start(Job& job, const Task& task, const std::function<void(Outcome)>& done);
    void keep(const Task& task, Outcome outcome);
    void scheduleSoon();
    void invalidate(int id);
    void followList();
    void schedule();
    std::optional<Task> nextTask() const;

    int indexOf(int id) const;

    const LevelDocument& m_document;
    QList<double> m_rates;
    std::int64_t m_mostWork = 1'000'000'000;
    bool m_enabled = true;
    bool m_measuresJumps = false;
    int m_current = 0;
    std::vector<int> m_order; ///< ids
    std::map<int, Entry> m_entries;
    std::optional<Task> m_request;
    JobPool m_pool;
    JobPool m_requestPool{1}; ///< someone is waiting for these, so they run at normal priority
    std::list<Look> m_looks;
    Job m_requestJob{m_requestPool};
};

} // namespace loopscope
