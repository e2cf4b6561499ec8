#include "app/graphs/graph_bar.h"

#include "app/graphs/graph_data.h"
#include "app/graphs/graph_style.h"

#include <QMenu>
#include <QPainter>
#include <QToolButton>

#include <ranges>

namespace loopscope {
namespace {

/// A swatch and a name. A hidden lane's swatch is hollow and its name struck out.
class LegendEntry : public QToolButton {
public:
    LegendEntry(int lane, QWidget* parent) : QToolButton(parent), m_lane(lane)
    {
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
    }

    QSize sizeHint() const override
    {
        const int line = fontMetrics().height();
        return {fontMetrics().horizontalAdvance(accessibleName()) + line * 7 / 4 + 2, line * 3 / 2};
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const int line = fontMetrics().height();
        QColor ink = palette().color(QPalette::WindowText);
        if (hasFocus() || underMouse()) {
            painter.setPen(hasFocus() ? QPen(palette().color(QPalette::Highlight)) : QPen(Qt::NoPen));
            painter.setBrush(QColor(ink.red(), ink.green(), ink.blue(), 20));
            painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        }
        const QColor colour = laneColour(m_lane, palette());
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(isChecked() ? QBrush(colour) : QBrush());
        painter.drawEllipse(QPointF(line * 0.7, height() / 2.0), line * 0.28, line * 0.28);
        QFont type = font();
        type.setStrikeOut(!isChecked());
        painter.setFont(type);
        ink.setAlpha(isChecked() ? 255 : 140);
        painter.setPen(ink);
        const QRect room = rect().adjusted(line * 5 / 4, 0, -line / 4, 0);
        painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(accessibleName(), Qt::ElideMiddle, room.width()));
    }

private:
    int m_lane;
};

} // namespace

GraphBar::GraphBar(QAction* fit, QAction* live, QMenu* menu, QWidget* parent) : QWidget(parent)
{
    for (int lane = 0; lane < limits::lanes; ++lane) {
        QToolButton* entry = m_entries.emplace_back(new LegendEntry(lane, this));
        entry->hide();
        connect(entry, &QToolButton::clicked, this,
                [this, lane](bool shown) { emit laneToggled(lane, shown); });
    }
    const auto addButton = [this] {
        QToolButton* button = m_buttons.emplace_back(new QToolButton(this));
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::TabFocus);
        return button;
    };
    QToolButton* graphs = addButton();
    graphs->setText(tr("Graphs ▾"));
    graphs->setAccessibleName(tr("Choose graphs"));
    graphs->setToolTip(tr("Choose the graphs and their axes"));
    connect(graphs, &QToolButton::clicked, menu,
            [graphs, menu] { menu->popup(graphs->mapToGlobal(QPoint(0, graphs->height()))); });
    for (QAction* action : {fit, live}) {
        QToolButton* button = addButton();
        button->setDefaultAction(action);
        button->setAccessibleName(action->iconText());
    }
}

void GraphBar::showLanes(const GraphSource& source)
{
    m_names.clear();
    for (std::size_t lane = 0; lane < m_entries.size(); ++lane) {
        QToolButton* entry = m_entries[lane];
        entry->setVisible(lane < source.lanes.size());
        if (lane >= source.lanes.size())
            continue;
        m_names.append(source.lanes[lane].name.simplified());
        entry->setAccessibleName(m_names.back());
        entry->setToolTip("<qt>" + tr("%1<br>Click to hide or show this lane (%2)")
                                       .arg(m_names.back().toHtmlEscaped(), QString::number(lane + 1)));
        entry->setChecked(!source.hidden[lane]);
        entry->update();
    }
}

int GraphBar::arrange(int width)
{
    const int line = fontMetrics().height();
    const int row = std::max(line * 3 / 2, m_buttons.front()->sizeHint().height());
    int right = width - line / 2;
    for (auto* button : std::views::reverse(m_buttons)) {
        const int wide = button->sizeHint().width();
        right -= wide;
        button->setGeometry(right, 2, wide, row);
    }
    QPoint at(2, 2);
    int height = row;
    const int widest = std::max(m_names.size() > 1 ? std::min(width / 2, right) - 2 : right - 2, 4 * line);
    for (qsizetype lane = 0; lane < m_names.size(); ++lane) {
        const int wide = std::min(m_entries[lane]->sizeHint().width(), widest);
        if (lane > 0 && at.x() + wide > right) {
            at = {2, at.y() + height};
            height = line * 5 / 4;
            right = width;
        }
        m_entries[lane]->setGeometry(QRect(at, QSize(wide, height)));
        at.rx() += wide;
    }
    return at.y() + height;
}

} // namespace loopscope
