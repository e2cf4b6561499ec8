#pragma once

#include "app/latest_job.h"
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
    void setFrames(std::vector<Nanoseconds> deltas, QString caption);
    const FrameSummary& summary() const { return m_summary; }
    /// The figures as text, a line each.
    QString text() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Request {
        std::vector<Nanoseconds> deltas;
        QString caption;
    };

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

    void startWaiting();
    void showSummary(FrameSummary summary);
    std::vector<Figure> figures() const;
    Areas areas(const GraphStyle& style) const;
    QString helpAt(QPoint position) const;

    FrameSummary m_summary;
    std::optional<Request> m_waiting;
    LatestJob m_job;
};

} // namespace loopscope
