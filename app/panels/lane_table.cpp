#include "app/panels/lane_table.h"

#include "app/graphs/graph_style.h"
#include "app/panels/plain_label.h"
#include "app/session/session.h"
#include "core/text/text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace loopscope {

LaneTable::LaneTable(Session& session)
    : LivePanel(session, std::chrono::milliseconds(400)),
      m_table(new QTreeWidget),
      m_display(makePlainLabel())
{
    const QList<std::pair<QString, QString>> columns{
        {tr("Lane"), tr("The loop, and its frames where they differ")},
        {tr("Steps"), tr("Steps run so far")},
        {tr("Dropped"), tr("Game time thrown away by a clamp, a cap or a reset")},
        {tr("Drift"), tr("Simulated time, accumulator and dropped time together, less the clock")},
        {tr("Anim. error"),
         tr("How far the picture's step in time differs from the display's, on average. 0 is smooth.")},
        {tr("Irregular"), tr("Frames whose animation error is over a quarter of their time on screen")}};
    m_table->setColumnCount(static_cast<int>(columns.size()));
    for (int column = 0; column < columns.size(); ++column) {
        m_table->headerItem()->setText(column, columns[column].first);
        m_table->headerItem()->setToolTip(column, columns[column].second);
        m_table->headerItem()->setTextAlignment(column, column > 0 ? Qt::AlignRight | Qt::AlignVCenter
                                                                   : Qt::AlignVCenter);
        m_table->header()->setSectionResizeMode(column, column > 0 ? QHeaderView::ResizeToContents
                                                                   : QHeaderView::Stretch);
    }
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setMinimumSectionSize(fontMetrics().horizontalAdvance("0000.0 ms") + 8);
    m_table->setAccessibleName(tr("Totals of each lane"));
    m_table->setRootIsDecorated(false);
    m_table->setFrameShape(QFrame::NoFrame);
    connect(m_table, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        this->session().selectLane(std::max(m_table->indexOfTopLevelItem(item), 0));
    });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_table, 1);
    m_display->setObjectName("displayBasis");
    m_display->setContentsMargins(6, 2, 6, 2);
    m_display->setToolTip(tr("The animation error is measured against the times at which pictures appear"));
    layout->addWidget(m_display);
}

void LaneTable::refresh()
{
    // A capture is opened at its start, and its verdict is wanted at once.
    const bool isWhole = session().running().frames.runsAtOnce();
    const World& world = isWhole ? session().run().now() : session().shown();
    m_table->headerItem()->setText(0, isWhole ? tr("Lane, over the whole capture")
                                      : session().transport().isInPast()
                                          ? tr("Lane, up to frame %L1").arg(world.latestFrame().number)
                                          : tr("Lane"));
    const auto count = static_cast<int>(world.lanes().size());
    const auto ms = [](double seconds, int decimals) {
        return tr("%1 ms").arg(formatFixed(seconds * 1000, decimals).c_str());
    };
    QStringList displays;
    for (const Lane& lane : world.lanes())
        displays << QString::fromStdString(lane.display().text());
    const bool displaysDiffer = displays.count(displays.front()) < count;
    for (int lane = 0; lane < count && displaysDiffer; ++lane)
        displays[lane] = tr("lane %1 %2").arg(lane + 1).arg(displays[lane]);
    displays.removeDuplicates();
    m_display->setText(tr("Display: %1.").arg(displays.join("; ")));
    const QSignalBlocker quiet(m_table);
    while (m_table->topLevelItemCount() > count)
        delete m_table->takeTopLevelItem(count);
    for (int lane = 0; lane < count; ++lane) {
        QTreeWidgetItem* row =
            lane < m_table->topLevelItemCount() ? m_table->topLevelItem(lane) : new QTreeWidgetItem(m_table);
        const Smoothness& totals = world.lanes()[lane].totals();
        const auto error = totals.animationError();
        const QStringList cells{session().laneName(lane),
                                QLocale().toString(qint64{totals.steps()}),
                                totals.knowsDropped() ? ms(totals.dropped(), 1) : "–",
                                ms(totals.drift(), 1),
                                error ? ms(*error, 3) : "–",
                                QLocale().toString(qint64{totals.irregularFrames()})};
        for (int column = 0; column < cells.size(); ++column) {
            row->setText(column, column == 0 || world.lanes()[lane].hasLoop() ? cells[column] : "–");
            row->setTextAlignment(column, Qt::Alignment(m_table->headerItem()->textAlignment(column)));
        }
        row->setToolTip(0, "<nobr>" + cells[0].toHtmlEscaped() + "</nobr>");
        row->setData(0, Qt::DecorationRole, laneColour(lane, palette()));
    }
}

} // namespace loopscope
