#pragma once

#include "core/findings/loop_score.h"
#include "core/qt/job.h"

#include <QObject>

namespace loopscope {

class Session;

/// Every loop on every display, worked out a cell at a time in the background.
class Sweep : public QObject {
    Q_OBJECT

public:
    struct Display {
        QString name;
        QString detail;
        Frames frames; ///< as a run takes them
        TestFrames test;
    };

    struct Cell {
        std::optional<LoopScore> score; ///< without its deltas
        QString failure;

        bool isDone() const { return score || !failure.isEmpty(); }
    };

    explicit Sweep(Session& session);

    /// Takes in the session's loops and captures, and goes on with the cells that are still to do.
    void update(bool withBuiltInLoops);
    void stop() { m_job.cancel(); }

    /// The session's own come first.
    const std::vector<LaneChoice>& loops() const { return m_loops; }
    std::size_t ownLoops() const { return m_ownLoops; }
    const std::vector<Display>& displays() const { return m_displays; }
    const Cell& cell(std::size_t loop, std::size_t display) const { return m_cells[loop][display]; }
    /// Starts a run of that loop on that display.
    void open(std::size_t loop, std::size_t display);

signals:
    /// Loops or displays have come or gone.
    void reshaped();
    void cellDone(std::size_t loop, std::size_t display);

private:
    bool takeCaptures(const Scenario& scenario);
    void runNextCell();

    Session& m_session;
    std::vector<LaneChoice> m_loops;
    std::size_t m_ownLoops = 0;
    std::vector<Display> m_displays;
    std::vector<std::vector<Cell>> m_cells;
    std::optional<LaneChoice> m_opened; ///< the lane that open() last started, which changes no row
    JobPool m_pool{1, QThread::LowPriority};
    Job m_job{m_pool};
};

} // namespace loopscope
