#include "app/panels/comparison_table.h"

#include "app/graphs/graph_style.h"
#include "app/session/run_diagnosis.h"
#include "app/store/review_figures.h"

#include <QEvent>
#include <QHeaderView>

namespace loopscope {

ComparisonTable::ComparisonTable(const RunDiagnosis& diagnosis) : m_diagnosis(diagnosis)
{
    setAccessibleName(tr("Before and after"));
    setFrameShape(QFrame::NoFrame);
    setRootIsDecorated(false);
    setIconSize({10, 10});
    setHeaderLabels({QString(), tr("Before"), tr("After"), tr("Change"), QString()});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(&diagnosis, &RunDiagnosis::changed, this, &ComparisonTable::present);
}

void ComparisonTable::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        present();
    QTreeWidget::changeEvent(event);
}

void ComparisonTable::present()
{
    const std::vector<LaneReview>& reviews = m_diagnosis.result().reviews;
    const auto changes = reviews.size() > 1 ? changesBetween(reviews.front().review, reviews.back().review)
                                            : std::vector<FigureChange>();
    while (topLevelItemCount() > std::ssize(changes))
        delete takeTopLevelItem(0);
    if (changes.empty())
        return;
    for (const auto& [column, lane] : {std::pair(1, reviews.front().lane), {2, reviews.back().lane}}) {
        QPixmap chip(iconSize());
        chip.fill(laneColour(lane, palette()));
        headerItem()->setIcon(column, chip);
    }
    const GraphStyle colours(palette(), font(), 1);
    for (int row = 0; row < std::ssize(changes); ++row) {
        FigureChange change = changes[row];
        change.before.decimals = change.after.decimals = std::min(change.before.decimals, 2);
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        const QStringList cells{change.before.title, change.before.text(), change.after.text(), change.text(),
                                change.judgement()};
        for (int column = 0; column < cells.size(); ++column)
            item->setText(column, cells[column]);
        for (const int column : {1, 2, 3})
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(4, change.isBetter() == true ? colours.lanes[2] : colours.warning);
    }
}

} // namespace loopscope
