#include "editor/view/canvas_pane.h"

#include "editor/view/level_canvas.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QScrollBar>

namespace loopscope {
namespace {

/// A line of text that is cut short, and never makes its pane wider.
class HintLabel : public QLabel {
public:
    HintLabel()
    {
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

private:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.setOpacity(0.65);
        painter.drawText(rect(), Qt::AlignRight | Qt::AlignVCenter,
                         fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }
};

} // namespace

CanvasPane::CanvasPane(LevelCanvas& canvas, const Workbench& bench, QWidget* parent)
    : QWidget(parent),
      m_canvas(canvas),
      m_bench(bench),
      m_sideways(new QScrollBar(Qt::Horizontal)),
      m_upright(new QScrollBar(Qt::Vertical)),
      m_place(new QLabel),
      m_hintLabel(new HintLabel)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_place->setTextFormat(Qt::PlainText);
    m_place->setMinimumWidth(1);
    auto* status = new QWidget;
    status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* line = new QHBoxLayout(status);
    line->setContentsMargins(4, 2, 4, 0);
    line->setSpacing(16);
    line->addWidget(m_place);
    line->addWidget(m_hintLabel, 1);
    m_sideways->setAccessibleName(tr("Scroll the level sideways"));
    m_upright->setAccessibleName(tr("Scroll the level up and down"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(&canvas, 0, 0);
    grid->addWidget(m_upright, 0, 1);
    grid->addWidget(m_sideways, 1, 0);
    grid->addWidget(status, 2, 0, 1, 2);

    for (const QScrollBar* bar : {m_sideways, m_upright}) {
        connect(bar, &QScrollBar::valueChanged, this,
                [this] { m_canvas.panTo(-QPoint(m_sideways->value(), m_upright->value())); });
        connect(bar, &QScrollBar::sliderReleased, this, &CanvasPane::showView);
    }
    connect(&canvas, &LevelCanvas::refreshed, this, &CanvasPane::showView);
    connect(&canvas, &LevelCanvas::refreshed, this, &CanvasPane::showState);
    showView();
    setHint(canvas.toolInfo().hint);
}

CanvasPane::~CanvasPane()
{
    m_canvas.disconnect(this); // it still gets events while QWidget's destructor runs
}

void CanvasPane::showView()
{
    const Viewport& view = m_canvas.view();
    const QSize level = view.pixelsOf(m_bench.plan().bounds()).size();
    const int margin = m_canvas.margin();
    const auto showAlong = [margin](QScrollBar& bar, int place, int levelLength, int viewLength) {
        if (bar.isSliderDown())
            return; // a new range would move the handle from under the pointer
        // The range takes in the view, which may have been panned further than the bar would go.
        const QSignalBlocker blocker(bar);
        bar.setRange(std::min(place, -margin), std::max(place, levelLength + margin - viewLength));
        bar.setValue(place);
        bar.setPageStep(viewLength);
        bar.setSingleStep(margin);
        bar.setEnabled(bar.minimum() < bar.maximum());
    };
    showAlong(*m_sideways, -view.origin.x(), level.width(), view.size.width());
    showAlong(*m_upright, -view.origin.y(), level.height(), view.size.height());
}

void CanvasPane::setHint(const QString& hint)
{
    m_hint = hint;
    showState();
}

void CanvasPane::showState()
{
    m_place->setText(placeText());
    const bool masks = m_canvas.masksTool();
    m_hintLabel->setText(masks ? tr("Only the selection is painted. Esc clears it.") : m_hint);
    QFont hintFont = font();
    hintFont.setBold(masks);
    m_hintLabel->setFont(hintFont);
}

QString CanvasPane::placeText() const
{
    if (const auto frame = m_canvas.draggedFrame())
        return tr("Resize to %1 × %2").arg(frame->width()).arg(frame->height());
    const QPoint cell = m_canvas.activeCell();
    const char32_t character = m_bench.plan().at(cell);
    const QString title = m_bench.legend().titleOf(character);
    const QString content = character == noCell ? tr("missing")
                            : title.isEmpty()   ? quotedCharacter(character)
                                                : title;
    const QString pattern = cell.x() < m_bench.legend().widthOf(m_bench.plan())
                                ? tr("Row %1, column %2: %3")
                                : tr("Row %1, column %2: %3 (outside the game's level)");
    QStringList parts{pattern.arg(cell.y() + 1).arg(cell.x() + 1).arg(content)};
    if (const QRect area = m_bench.selection().bounds(); !area.isEmpty())
        parts << tr("%1 × %2 selected").arg(area.width()).arg(area.height());
    return parts.join(" · ");
}

} // namespace loopscope
