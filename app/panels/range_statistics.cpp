#include "app/panels/range_statistics.h"

#include "app/graphs/graph_panel.h"
#include "app/graphs/statistics_panel.h"
#include "app/live/run_labels.h"
#include "app/live/session.h"

#include <QBoxLayout>

namespace loopscope {

RangeStatistics::RangeStatistics(Session& session, const GraphPanel& graphs)
    : LivePanel(session, std::chrono::milliseconds(1000)), m_graphs(graphs), m_statistics(new StatisticsPanel)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_statistics);
    connect(&graphs, &GraphPanel::selectionChanged, this, &LivePanel::refreshNow);
    connect(&session.transport(), &Transport::runChanged, this, [this] {
        m_shown[0] = -1;
        refreshNow();
    });
}

void RangeStatistics::refresh()
{
    const int lane = session().selectedLane();
    const Trace& trace = session().run().trace(lane);
    std::int64_t begin = trace.first();
    std::int64_t end = trace.size();
    QString caption = tr("Whole run");
    constexpr std::int64_t mostWhileLive = 200'000;
    if (const auto range = m_graphs.selection()) {
        begin = trace.times().upperBound(range->first);
        end = trace.times().upperBound(range->second);
        caption =
            tr("%1 to %2 s").arg(toSeconds(range->first), 0, 'f', 2).arg(toSeconds(range->second), 0, 'f', 2);
    } else if (session().transport().isPlaying() && !session().transport().isInPast() &&
               end - begin > mostWhileLive) {
        begin = end - mostWhileLive;
        caption = tr("Latest frames");
    }
    if (session().run().laneCount() > 1)
        caption = tr("%1 · %2").arg(caption, laneName(session().shown(), lane));
    if (const std::array<std::int64_t, 3> wanted{lane, begin, end}; std::exchange(m_shown, wanted) != wanted)
        m_statistics->setFrames(trace.deltas(begin, end), caption);
}

} // namespace loopscope
