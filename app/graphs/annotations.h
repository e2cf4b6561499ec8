#pragma once

#include "app/graphs/graph.h"
#include "app/graphs/graph_data.h"

// Changes of setting, as they are drawn over a plot.

namespace loopscope {

struct MarkLabel {
    QString text;
    QRect box;
};

/// Beside their lines, in up to three rows under the one that spikes' labels use. Later marks choose first.
std::vector<MarkLabel> markLabelsIn(const QRect& plot, const GraphContext& context);

void paintMarkLines(QPainter& painter, const QRect& plot, const GraphContext& context);
void paintMarkLabels(QPainter& painter, const QRect& plot, const GraphContext& context);

/// A frame that goes off a graph's axis.
struct Spike {
    TimeRange time;
    double value = 0;
};

/// The furthest in each stretch of about a label's width, furthest first.
std::vector<Spike> spikesOf(const Graph& graph, const GraphContext& context);

void paintSpikeLabels(QPainter& painter, const Graph& graph, const GraphContext& context);

/// The box beside the pointer: a frame, its values in one graph, and the marks nearby.
class HoverBox {
    Q_DECLARE_TR_FUNCTIONS(HoverBox)

public:
    /// It keeps inside `room` if it can.
    HoverBox(const GraphKind& kind, const GraphContext& context, ReadingPoint point, QPoint pointer,
             const QRect& room);

    ReadingPoint point() const { return m_point; }
    const QRect& box() const { return m_box; }
    void paint(QPainter& painter, const GraphStyle& style) const;

private:
    void addMarksNear(int x, const GraphContext& context, int widest);
    QSize sizeIn(const GraphStyle& style) const;

    ReadingPoint m_point;
    std::vector<Reading> m_lines;
    QRect m_box;
};

/// The times under the plots, with tags for the cursor and the selection. Labels may use all of `strip`.
void paintTimeRuler(QPainter& painter, const QRect& strip, const QRect& plots, const GraphContext& context,
                    const GraphOverlay& overlay);

} // namespace loopscope
