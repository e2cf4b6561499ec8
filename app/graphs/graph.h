#pragma once

#include "app/graphs/graph_data.h"
#include "app/graphs/plot.h"
#include "app/graphs/readings.h"
#include "app/graphs/time_axis.h"
#include "app/graphs/value_axis.h"

#include <QCoreApplication>

class QPainter;

namespace loopscope {

/// What all the graphs of a stack share.
struct GraphContext {
    const GraphSource& source;
    const GraphStyle& style;
    const TimeScale& time;
};

/// One graph: a header of readings, a y axis, and the plot.
class Graph {
    Q_DECLARE_TR_FUNCTIONS(Graph)

public:
    explicit Graph(GraphKind kind) : m_kind(std::move(kind)) {}

    const GraphKind& kind() const { return m_kind; }
    bool isShown() const { return m_isShown; }
    void setShown(bool shown) { m_isShown = shown; }
    /// Shown, and not scrolled out of sight.
    bool isInView() const { return m_isShown && !m_isScrolledAway; }
    void setScrolledAway(bool isAway) { m_isScrolledAway = isAway; }

    AxisMode mode() const { return m_mode; }
    /// Fixed keeps the range that is showing.
    void setMode(AxisMode mode);
    /// Does nothing unless the range is a usable one.
    void fixAxis(double low, double high);
    /// Fixes the axis at `factor` times its range, about 0 if that is on it.
    void stretchAxis(double factor);
    const ValueAxis& axis() const { return m_axis; }
    double yOf(double value) const;

    /// `area` is for all of it; the plot starts at `plotLeft`.
    void place(const QRect& area, int plotLeft, int plotWidth, const GraphStyle& style);
    const QRect& area() const { return m_area; }
    const QRect& plot() const { return m_plot; }
    QRect header() const { return {m_area.topLeft(), QPoint(m_area.right(), m_plot.top() - 2)}; }

    /// For when more has changed than new frames and the view.
    void invalidate();
    /// For a stack whose parts the capture names. Returns whether they changed.
    bool setParts(std::vector<GraphKind::Curve> parts);
    /// These two return whether anything changed.
    bool fitAxis(const GraphContext& context);
    bool read(const GraphContext& context, std::optional<ReadingPoint> point);
    const std::vector<Reading>& readings() const { return m_readings; }

    void paintHeader(QPainter& painter, const GraphStyle& style) const;
    void paintAxis(QPainter& painter, const GraphStyle& style) const;
    void paintPlot(QPainter& painter, const GraphContext& context);

private:
    bool setAxis(const ValueAxis& axis);
    std::vector<double> ticks(const GraphStyle& style) const;
    QString reasonForNoPlot(const GraphSource& source) const;

    GraphKind m_kind;
    bool m_isShown = false;
    bool m_isScrolledAway = false;
    AxisMode m_mode = AxisMode::Automatic;
    ValueAxis m_axis;
    bool m_isAxisFitted = false;
    QRect m_area;
    QRect m_plot;
    PlotRing m_ring;
    std::vector<Reading> m_readings;
};

/// A y axis for the frames in view. A linear one leaves out values many times the usual, so that a stall
/// does not flatten the rest. `current` is kept while it still suits, so that a live axis holds still.
ValueAxis automaticAxis(const GraphKind& kind, const GraphSource& source, TimeRange view, bool isLogarithmic,
                        const std::optional<ValueAxis>& current);

class Graph;
struct GraphContext;

/// The dashed lines for the budget, the step or the most steps: each stretch at the value that it had.
void paintGuideLines(QPainter& painter, const Graph& graph, const GraphContext& context);

} // namespace loopscope
