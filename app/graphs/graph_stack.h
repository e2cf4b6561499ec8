#pragma once

#include "app/graphs/graph.h"

#include <QRegion>

namespace loopscope {

/// What is laid over the graphs, besides the marks.
struct GraphOverlay {
    std::optional<std::int64_t> cursor; ///< an index of the first lane's trace
    std::optional<TimeRange> selection;
    std::optional<QPoint> pointer;
};

/// The graphs, one above another on one time axis. It paints on a widget or an image alike.
class GraphStack {
    Q_DECLARE_TR_FUNCTIONS(GraphStack)

public:
    explicit GraphStack(GraphStyle style);

    const GraphSource& source() const { return m_source; }
    void setData(GraphData data);
    void setLaneHidden(int lane, bool hidden);

    const GraphStyle& style() const { return m_style; }
    void setStyle(GraphStyle style);

    /// All of them, shown or not, in the order of GraphId.
    std::vector<Graph>& graphs() { return m_graphs; }
    const std::vector<Graph>& graphs() const { return m_graphs; }
    const Graph* graphAt(int y) const;
    /// With no known key, the usual three.
    void showGraphs(const QStringList& keys);

    /// Lays out the graphs and fits their axes to the view. Returns whether more changed than the plots.
    bool arrange(const QRect& area, TimeRange view);
    /// Renews the headers and the box beside the pointer. Returns what needs painting.
    QRegion read(const GraphOverlay& overlay);
    void paint(QPainter& painter, const QRegion& region, const GraphOverlay& overlay);

    const TimeAxis& time() const { return m_time; }
    GraphContext context() const { return {m_source, m_style, m_time}; }
    /// From the top of the first plot to the bottom of the last.
    const QRect& plots() const { return m_plots; }
    QRect ruler() const { return {QPoint(m_area.left(), m_plots.bottom() + 2), m_area.bottomRight()}; }
    /// What changes with every frame.
    QRegion scrollingRegion() const;

    int xOf(Nanoseconds time) const;
    Nanoseconds timeAt(double x) const;
    /// The frame that the pointer means. Where frames are too narrow to point at, it is the most extreme
    /// one nearby, so that a spike can be picked at any zoom.
    std::optional<ReadingPoint> pick(QPoint pointer) const;

private:
    struct Hover {
        ReadingPoint point;
        std::vector<Reading> lines;
        QRect box;
    };

    void invalidate();
    int gutterWidth() const;
    std::optional<Hover> hoverAt(QPoint pointer) const;
    QRect bandOf(TimeRange range, const QRect& within) const;
    void paintOver(QPainter& painter, const Graph& graph, const GraphOverlay& overlay) const;
    void paintMarks(QPainter& painter, const QRect& plot) const;
    void paintRuler(QPainter& painter, const GraphOverlay& overlay) const;
    void paintHover(QPainter& painter) const;

    GraphSource m_source;
    GraphStyle m_style;
    std::vector<Graph> m_graphs;
    TimeAxis m_time;
    QRect m_area;
    QRect m_plots;
    std::optional<Hover> m_hover;
};

} // namespace loopscope
