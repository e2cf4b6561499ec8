#include "app/panels/lane_table.h"

#include "app/graphs/graph_style.h"
#include "app/panels/plain_label.h"
#include "app/session/session.h"
#include "app/store/loop_figures.h"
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
    QList<std::pair<QString, QString>> columns{
        {tr("Lane"), tr("The loop, and its frames where they differ")}};
    const QStringList headings{tr("Steps"),     tr("Dropped"), tr("Drift"),         tr("Anim.\nerror"),
                               tr("Irregular"), tr("Latency"), tr("Lost\npresses"), tr("Doubled\npresses")};
    for (const LoopFigure& figure : loopFiguresOf(Smoothness()))
        columns.append({headings.value(columns.size() - 1), "<p>" + figure.help + "</p>"});
    m_table->setColumnCount(static_cast<int>(columns.size()));
    for (int column = 0; column < columns.size(); ++column) {
        m_table->headerItem()->setText(column, columns[column].first);
        m_table->headerItem()->setToolTip(column, columns[column].second);
        m_table->headerItem()->setTextAlignment(column, column > 0 ? Qt::AlignRight | Qt::AlignVCenter
                                                                   : Qt::AlignVCenter);
        m_table->header()->setSectionResizeMode(column, column > 0 ? QHeaderView::ResizeToContents
                                                                   : QHeaderView::Fixed);
    }
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setMinimumSectionSize(fontMetrics().horizontalAdvance("00.0%") + 8);
    // What a player feels comes first, since a narrow table must be scrolled for the rest.
    for (const int column : {8, 7, 6, 4})
        m_table->header()->moveSection(m_table->header()->visualIndex(column), 1);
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
    m_table->headerItem()->setText(0, isWhole ? tr("Lane, over the\nwhole capture")
                                      : session().transport().isInPast()
                                          ? tr("Lane, up to frame %L1").arg(world.latestFrame().number)
                                          : tr("Lane"));
    const auto count = static_cast<int>(world.lanes().size());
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
        QStringList cells{session().laneName(lane)};
        for (const LoopFigure& figure : loopFiguresOf(world.lanes()[lane].totals()))
            cells << (figure.decimals == 0 ? QLocale().toString(qRound64(figure.value))
                                           : figure.textWithUnit());
        for (int column = 0; column < cells.size(); ++column) {
            row->setText(column, column == 0 || world.lanes()[lane].hasLoop() ? cells[column] : "–");
            row->setTextAlignment(column, Qt::Alignment(m_table->headerItem()->textAlignment(column)));
        }
        row->setToolTip(0, "<nobr>" + cells[0].toHtmlEscaped() + "</nobr>");
        row->setData(0, Qt::DecorationRole, laneColour(lane, palette()));
    }
    const int figures = m_table->header()->length() - m_table->columnWidth(0);
    m_table->setColumnWidth(0, std::max(m_table->viewport()->width() - figures, 11 * fontMetrics().height()));
}

} // namespace loopscope
