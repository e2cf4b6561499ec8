#include "tests/bench/graph_peers.h"

#include "core/time/units.h"

#ifdef LOOPSCOPE_HAS_QCUSTOMPLOT
#include <qcustomplot.h>
#endif
#ifdef LOOPSCOPE_HAS_QTCHARTS
#include <QChartView>
#include <QLineSeries>
#endif

namespace loopscope::bench {

Peer repaintWithQCustomPlot([[maybe_unused]] const Trace& trace, [[maybe_unused]] QSize size,
                            [[maybe_unused]] int count)
{
    Peer peer{"QCustomPlot"};
#ifdef LOOPSCOPE_HAS_QCUSTOMPLOT
    QVector<QCPGraphData> points(trace.size());
    for (qsizetype index = 0; index < points.size(); ++index)
        points[index] = {toSeconds(trace.times()[index]), trace[seriesName::rawDt][index]};
    QCustomPlot plot;
    QCPGraph* graph = plot.addGraph();
    graph->setAdaptiveSampling(true);
    graph->data()->set(points, true);
    plot.rescaleAxes();
    plot.yAxis->setRangeLower(0);
    plot.resize(size);
    plot.show();
    QCoreApplication::processEvents();
    peer.samples = timed(count, [&] { plot.replot(QCustomPlot::rpImmediateRefresh); });
#endif
    return peer;
}

Peer repaintWithQtCharts([[maybe_unused]] const Trace& trace, [[maybe_unused]] QSize size,
                         [[maybe_unused]] int count)
{
    Peer peer{"Qt Charts"};
#ifdef LOOPSCOPE_HAS_QTCHARTS
    QList<QPointF> points(trace.size());
    for (qsizetype index = 0; index < points.size(); ++index)
        points[index] = {toSeconds(trace.times()[index]), trace[seriesName::rawDt][index]};
    QChartView view;
    auto* series = new QLineSeries;
    series->replace(points);
    view.chart()->addSeries(series);
    series->setPen(QPen(Qt::blue, 0)); // its default, two pixels wide, is far slower
    view.chart()->createDefaultAxes();
    view.chart()->legend()->hide();
    view.resize(size);
    view.show();
    QCoreApplication::processEvents();
    peer.samples = timed(count, [&] {
        series->replace(points);
        view.viewport()->repaint();
    });
#endif
    return peer;
}

} // namespace loopscope::bench
