#pragma once

#include "app/graphs/annotations.h"
#include "app/graphs/graph.h"
#include "app/graphs/graph_data.h"

#include <QImage>
#include <QPalette>
#include <QRegion>
#include <QStringList>
#include <QVariantMap>

#include <deque>
#include <utility>

namespace loopscope {

/// The graphs, one above another on one time axis. It paints on a widget or an image alike.
class GraphStack {
public:
    explicit GraphStack(GraphStyle style);

    const GraphSource& source() const { return m_source; }
    void setData(GraphData data);
    void setLaneHidden(int lane, bool hidden);

    const GraphStyle& style() const { return m_style; }
    void setStyle(GraphStyle style);

    /// All of them, shown or not, in their order on the screen.
    std::deque<Graph>& graphs() { return m_graphs; }
    const std::deque<Graph>& graphs() const { return m_graphs; }
    const Graph* graphAt(int y) const;
    Graph* graphAt(int y) { return const_cast<Graph*>(std::as_const(*this).graphAt(y)); }
    /// A key is a kind's, or the name of any series in the data. With no such key, the usual three.
    void showGraphs(const QStringList& keys);
    QStringList shownGraphs() const;
    /// How many graphs can be read in an area of this height.
    int roomForGraphs(int height) const;
    /// Leaves `count` graphs in view: the top one, against which the rest are read, and those that follow
    /// the `skipped` ones below it.
    void scrollTo(int skipped, int count);
    bool hasGraphsOutOfView() const;

    /// Lays out the graphs and fits their axes to the view. Returns whether more changed than the plots.
    bool arrange(const QRect& area, TimeRange view);
    /// Renews the headers and the box beside the pointer. Returns what needs painting.
    QRegion read(const GraphOverlay& overlay);
    void paint(QPainter& painter, const QRegion& region, const GraphOverlay& overlay);

    const TimeScale& time() const { return m_time; }
    GraphContext context() const { return {m_source, m_style, m_time}; }
    /// From the top of the first plot to the bottom of the last.
    const QRect& plots() const { return m_plots; }
    QRect ruler() const { return {QPoint(m_area.left(), m_plots.bottom() + 2), m_area.bottomRight()}; }
    /// What changes with every frame.
    QRegion scrollingRegion() const;

    /// The frame that the pointer means. Where frames are too narrow to point at, it is the most extreme
    /// one nearby, so that a spike can be picked at any zoom.
    std::optional<ReadingPoint> pick(QPoint pointer) const;

private:
    void invalidate();
    int gutterWidth() const;
    bool renewTimedParts();
    std::optional<HoverBox> hoverAt(QPoint pointer) const;
    void paintOver(QPainter& painter, const Graph& graph, const GraphOverlay& overlay) const;

    GraphSource m_source;
    GraphStyle m_style;
    std::deque<Graph> m_graphs;
    TimeScale m_time;
    QRect m_area;
    QRect m_plots;
    int m_flagsHeight = 0; ///< of the row under the times
    std::optional<HoverBox> m_hover;
};

class GraphStack;

/// Which graphs are shown, and their axes, as they are kept between sessions.
QVariantMap savedGraphSettings(const GraphStack& stack);
/// What is missing or damaged gets its default.
void restoreGraphSettings(GraphStack& stack, const QVariantMap& state);

/// The whole run as a picture, with its legend. `graphs` are GraphKind's keys; none means the usual three.
/// It needs a QGuiApplication, for fonts.
QImage renderGraphs(const GraphData& data, QSize size, const QPalette& palette,
                    const QStringList& graphs = {});

} // namespace loopscope
