#pragma once

#include "core/findings/diagnosis.h"
#include "core/qt/job.h"
#include "core/trace/timeline.h"

#include <QObject>

namespace loopscope {

class Session;

/// Keeps the findings and the reviews of a session's run, and works them out in the background.
class RunDiagnosis : public QObject {
    Q_OBJECT

public:
    /// While frames are coming, only so many of the latest are judged, so that the cost does not grow.
    static constexpr std::int64_t mostFramesWhileGrowing = 7200;

    RunDiagnosis(Session& session, QObject* parent);

    /// Judges the run again, if it has changed.
    void refresh();
    bool isBusy() const { return m_job.isRunning(); }
    /// The part of a capture to judge, as when loading screens are left out. Other runs are judged whole.
    void setRange(std::optional<Diagnosis::Range> range);

    /// It stays until a new one replaces it. It has no reviews until the run has been judged once.
    const Diagnosis::Result& result() const { return m_result; }
    /// These two describe result().
    const std::optional<Diagnosis::Range>& range() const { return m_judged.range; }
    bool isOfLatestOnly() const { return m_judged.isOfLatestOnly; }

signals:
    void changed();
    /// It wants a refresh(), which is left to whoever shows the result.
    void becameStale();

private:
    struct Scope {
        Moment upTo;
        std::optional<Diagnosis::Range> range;
        bool isOfLatestOnly = false;

        bool operator==(const Scope&) const = default;
    };

    void forgetWork();

    Session& m_session;
    JobPool m_pool{1}; ///< one, since judging a long run takes much memory
    Job m_job{m_pool};
    Diagnosis::Result m_result;
    std::optional<Diagnosis::Range> m_range;
    std::optional<Scope> m_started;
    Scope m_judged;
    bool m_isStale = false;
};

} // namespace loopscope
