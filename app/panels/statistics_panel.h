#pragma once

#include "app/panels/live_panel.h"
#include "core/qt/job.h"
#include "core/run/run_log.h"
#include "core/trace/statistics.h"

#include <QWidget>

#include <optional>

namespace loopscope {

class GraphStyle;

/// All that is shown about a range of frames.
struct FrameSummary {
    QString caption;
    FrameStatistics statistics;
    Histogram histogram;
    std::vector<PercentilePoint> curve;
};

/// The figures, the histogram and the percentile curve of some frames.
class StatisticsPanel : public QWidget {
    Q_OBJECT

public:
    explicit StatisticsPanel(QWidget* parent = nullptr);

    /// Many frames are summed on another thread, and the last figures stay until that is done.
    /// A `capture` gives its own frame times, in place of the clock that its loops read.
    void setFrames(const Clock& clock, std::int64_t begin, std::int64_t end, const QString& caption,
                   const std::shared_ptr<const Measurements>& capture = {});
    const FrameSummary& summary() const { return m_summary; }
    /// The figures as text, a line each.
    QString text() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Figure {
        QString name;
        QString value;
        QString definition;
    };

    struct Areas {
        QRect figures;
        QRect histogram;
        QRect curve;
        QRect footer;
        int rowHeight = 0;
    };

    void showSummary(FrameSummary summary);
    std::vector<Figure> figures() const;
    Areas areas(const GraphStyle& style) const;
    QString helpAt(QPoint position) const;

    FrameSummary m_summary;
    JobPool m_pool{1}; ///< one, so that of several requests that wait only the newest is summed
    Job m_job{m_pool};
};

class GraphPanel;
class StatisticsPanel;

/// The statistics of the selected lane's frames: those selected on the graphs, or else all.
class RangeStatistics : public LivePanel {
    Q_OBJECT

public:
    RangeStatistics(Session& session, const GraphPanel& graphs);

private:
    void refresh() override;

    const GraphPanel& m_graphs;
    StatisticsPanel* m_statistics;
    std::array<std::int64_t, 3> m_shown{-1, 0, 0}; ///< the lane, and the range of its frames
};

} // namespace loopscope
