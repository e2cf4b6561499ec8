#include "editor/view/canvas_scroller.h"

#include "editor/view/level_canvas.h"

#include <QGridLayout>
#include <QScrollBar>

namespace loopscope {

CanvasScroller::CanvasScroller(LevelCanvas& canvas, const Workbench& bench, QWidget* parent)
    : QWidget(parent),
      m_canvas(canvas),
      m_bench(bench),
      m_sideways(new QScrollBar(Qt::Horizontal)),
      m_upright(new QScrollBar(Qt::Vertical))
{
    m_sideways->setAccessibleName(tr("Scroll the level sideways"));
    m_upright->setAccessibleName(tr("Scroll the level up and down"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(&canvas, 0, 0);
    grid->addWidget(m_upright, 0, 1);
    grid->addWidget(m_sideways, 1, 0);

    for (const QScrollBar* bar : {m_sideways, m_upright}) {
        connect(bar, &QScrollBar::valueChanged, this,
                [this] { m_canvas.panTo(-QPoint(m_sideways->value(), m_upright->value())); });
        connect(bar, &QScrollBar::sliderReleased, this, &CanvasScroller::showView);
    }
    connect(&canvas, &LevelCanvas::refreshed, this, &CanvasScroller::showView);
    showView();
}

CanvasScroller::~CanvasScroller()
{
    m_canvas.disconnect(this); // it still gets events while QWidget's destructor runs
}

void CanvasScroller::showView()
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

} // namespace loopscope
