#pragma once

#include "app/graphs/graph_style.h"
#include "core/trace/statistics.h"

#include <QCoreApplication>

namespace loopscope {

/// The two small charts of how frame times are spread. Each has a title, and axes around its plot.
class DistributionCharts {
    Q_DECLARE_TR_FUNCTIONS(DistributionCharts)

public:
    DistributionCharts(const GraphStyle& style, const QRect& area);

    /// Bars are as high as the square root of their counts, so that a few slow frames show beside thousands.
    void paint(QPainter& painter, const Histogram& histogram) const;
    /// Each further nine of a percentile gets the same width, since stutter lives in the last percent.
    void paint(QPainter& painter, const std::vector<PercentilePoint>& curve) const;

    /// What lies under a place, in words.
    QString describe(const Histogram& histogram, int x) const;
    QString describe(const std::vector<PercentilePoint>& curve, int x) const;

private:
    void paintFrame(QPainter& painter, const QString& title, const QString& unit) const;
    void labelLeft(QPainter& painter, double fraction, const QString& text) const;
    /// Leaves the label out if it would start before `free`, which it moves on.
    void labelBelow(QPainter& painter, double fraction, const QString& text, int& free) const;

    const GraphStyle& m_style;
    QRect m_area;
    QRect m_plot;
};

} // namespace loopscope
