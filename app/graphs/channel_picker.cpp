#include "app/graphs/channel_picker.h"

#include "app/graphs/graph_data.h"
#include "app/graphs/value_axis.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

namespace loopscope {

ChannelPicker::ChannelPicker(const GraphSource& source, const QStringList& shown, QWidget* parent)
    : QDialog(parent), m_search(new QLineEdit), m_list(new QTreeWidget), m_note(new QLabel)
{
    setWindowTitle(tr("Channels"));
    m_search->setPlaceholderText(tr("Search; Enter ticks the selected channel"));
    m_search->setAccessibleName(tr("Search the channels"));
    m_search->setClearButtonEnabled(true);
    m_list->setAccessibleName(tr("Channels"));
    m_list->setRootIsDecorated(false);
    m_list->setHeaderLabels({tr("Channel"), tr("Mean"), tr("Greatest")});
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    const auto alignFigures = [](QTreeWidgetItem* item) {
        for (const int column : {1, 2})
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    };
    alignFigures(m_list->headerItem());
    QSet<QString> listed;
    for (const GraphLane& lane : source.lanes) {
        for (const Channel* each : lane.trace->channels()) {
            const Channel& channel = *each;
            const QString key = QString::fromStdString(std::string(seriesName::channelPrefix) + channel.name);
            if (channel.values.size() == 0 || listed.contains(key))
                continue;
            listed.insert(key);
            auto* item =
                new QTreeWidgetItem(m_list, {QString::fromStdString(channel.name),
                                             formatReading(channel.mean()), formatReading(channel.max)});
            item->setData(0, Qt::UserRole, key);
            item->setCheckState(0, shown.contains(key) ? Qt::Checked : Qt::Unchecked);
            alignFigures(item);
        }
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_note, 1);
    bottom->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_search);
    layout->addWidget(m_list);
    layout->addLayout(bottom);
    resize(QSize(32, 28) * fontMetrics().height());
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_search, &QLineEdit::textChanged, this, &ChannelPicker::filter);
    connect(m_list, &QTreeWidget::itemChanged, this, &ChannelPicker::tick);
    filter();
}

void ChannelPicker::filter()
{
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    int matches = 0;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        item->setHidden(!std::ranges::all_of(
            words, [&](const QString& word) { return item->text(0).contains(word, Qt::CaseInsensitive); }));
        if (!item->isHidden() && matches++ == 0)
            m_list->setCurrentItem(item);
    }
    m_note->setText(tr("Showing %1 of %2").arg(matches).arg(m_list->topLevelItemCount()));
}

void ChannelPicker::tick(QTreeWidgetItem* item)
{
    emit toggled(item->data(0, Qt::UserRole).toString(), item->checkState(0) == Qt::Checked);
}

/// The list is steered from the search field, which keeps the focus.
void ChannelPicker::keyPressEvent(QKeyEvent* event)
{
    QTreeWidgetItem* item = m_list->currentItem();
    const bool hasItem = item != nullptr && !item->isHidden();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        if (hasItem)
            item->setCheckState(0, item->checkState(0) == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    } else if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up) {
        if (QTreeWidgetItem* next = !hasItem                       ? nullptr
                                    : event->key() == Qt::Key_Down ? m_list->itemBelow(item)
                                                                   : m_list->itemAbove(item))
            m_list->setCurrentItem(next);
    } else {
        QDialog::keyPressEvent(event);
    }
}

} // namespace loopscope
