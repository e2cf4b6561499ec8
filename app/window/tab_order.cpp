#include "app/window/tab_order.h"

#include <QLayout>
#include <QWidget>

namespace loopscope {
namespace {

void addWidgetsOf(const QLayout& layout, QWidgetList& widgets)
{
    for (int index = 0; index < layout.count(); ++index) {
        if (QLayoutItem* item = layout.itemAt(index); item->widget() != nullptr)
            widgets << item->widget();
        else if (item->layout() != nullptr)
            addWidgetsOf(*item->layout(), widgets);
    }
}

QWidgetList childrenAsRead(const QWidget& parent)
{
    QWidgetList children;
    if (parent.layout() != nullptr)
        addWidgetsOf(*parent.layout(), children);
    if (!children.isEmpty())
        return children;
    // Splitters, tabs and scroll areas place their children themselves.
    children = parent.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    std::ranges::stable_sort(children, {},
                             [](const QWidget* child) { return std::pair(child->y(), child->x()); });
    return children;
}

void addTabStops(QWidget& widget, QWidgetList& stops)
{
    if ((widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr)
        stops << &widget;
    for (QWidget* child : childrenAsRead(widget)) {
        if (child->isVisible() && child->isEnabled() && !child->isWindow())
            addTabStops(*child, stops);
    }
}

} // namespace

bool tabByLayout(QWidget& window, bool forward)
{
    QWidgetList stops;
    addTabStops(window, stops);
    const qsizetype current = stops.indexOf(window.focusWidget());
    if (current < 0)
        return false;
    window.setAttribute(Qt::WA_KeyboardFocusChange); // the style draws focus frames only then
    stops[(current + stops.size() + (forward ? 1 : -1)) % stops.size()]->setFocus(
        forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

} // namespace loopscope
