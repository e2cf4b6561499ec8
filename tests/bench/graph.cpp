#include "app/graphs/graph_panel.h"
#include "app/graphs/graph_stack.h"
#include "core/time/units.h"
#include "tests/app/graphs/sample_run.h"
#include "tests/bench/graph_peers.h"

#include <QPaintEvent>
#include <QPainter>

#include <random>

namespace loopscope::bench {
namespace {

/// One graph with its axes and header, which is what the peers draw.
class LoneGraph : public QWidget {
public:
    explicit LoneGraph(const Trace& trace)
        : m_data{{{&trace, "lane", {{.budgetMs = 1000.0 / 60}}}}}, m_stack(GraphStyle(palette(), font(), 1))
    {
        setAttribute(Qt::WA_OpaquePaintEvent);
        m_stack.showGraphs({"dt"});
    }

    /// From the data up: every column is drawn again, and the axis fitted again.
    void redraw()
    {
        m_stack.setData(m_data);
        m_stack.arrange(rect(), m_stack.source().extent());
        m_stack.read({});
        repaint();
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QPainter painter(this);
        m_stack.paint(painter, event->region(), {});
    }

private:
    GraphData m_data;
    GraphStack m_stack;
};

Nanoseconds noisyDelta(std::mt19937& random)
{
    return fromMs(random() % 300 == 0 ? 33.3 : 15.67) + Nanoseconds(random() % 2'000'000);
}

} // namespace

LOOPSCOPE_BENCH_ROW(graph)
{
    constexpr QSize size(1200, 240);
    std::mt19937 random(1);
    Trace trace;
    FrameRecord frame;
    for (const auto& [points, timesFaster] :
         {std::pair(600, 1), {6000, 1}, {1'000'000, 5}, {10'000'000, 20}}) {
        while (trace.size() < points) {
            frame.stepping.raw = noisyDelta(random);
            frame.stepping.dt = toSeconds(frame.stepping.raw);
            frame.time += frame.stepping.raw;
            trace.append(frame);
        }
        LoneGraph graph(trace);
        graph.resize(size);
        graph.redraw();
        graph.show();
        QCoreApplication::processEvents();
        const int count = points < 10'000 ? 500 : 50;
        const Samples ours = timed(count, [&] { graph.redraw(); });
        const QString work =
            QString("Redraw a 1200 × 240 graph of %1 points, with axes").arg(grouped(points));
        report({work,
                "ms",
                ours,
                repaintWithQCustomPlot(trace, size, count),
                {Target::TimesBetter, 1.0 * timesFaster}});
        if (points < 10'000)
            report({work, "ms", ours, repaintWithQtCharts(trace, size, count / 5), {Target::TimesBetter, 1}});
    }
}

LOOPSCOPE_BENCH_ROW(panel)
{
    for (const int lanes : {1, limits::lanes}) {
        test::SampleRun sample(std::vector<std::string>(lanes, "fixed:rate=50,interpolate=on"));
        sample.add(600);
        GraphPanel panel;
        panel.resize(620, 750);
        panel.setData(sample.graphData());
        panel.show();
        std::mt19937 random(1);
        report(
            {QString("A live frame of three graphs, 620 × 750, lanes: %1").arg(lanes), "ms", timed(3000, [&] {
                 sample.add(1, noisyDelta(random));
                 panel.framesAdded();
                 QCoreApplication::processEvents();
             })});
    }
}

} // namespace loopscope::bench
