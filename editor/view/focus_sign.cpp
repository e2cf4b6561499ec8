#include "editor/view/focus_sign.h"

#include <QAbstractItemView>
#include <QEvent>
#include <QPainter>

namespace loopscope {
namespace {

/// Lies over the pane, since styles draw a focused frame faintly or not at all.
class PaneFocusRing : public QWidget {
public:
    explicit PaneFocusRing(QAbstractScrollArea& pane) : QWidget(&pane), m_pane(pane)
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        hide();
        pane.installEventFilter(this);
    }

private:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut ||
            event->type() == QEvent::Resize) {
            setGeometry(m_pane.rect());
            setVisible(m_pane.hasFocus());
            raise();
        }
        return false;
    }

    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        // The inner line separates the ring from a selected row, which has the same colour.
        for (const auto& [role, width] : {std::pair(QPalette::Base, 6), std::pair(QPalette::Highlight, 4)}) {
            painter.setPen(QPen(palette().color(role), width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter.drawRect(QRectF(rect()));
        }
    }

    QAbstractScrollArea& m_pane;
};

} // namespace

void addFocusSign(QAbstractScrollArea& pane)
{
    new PaneFocusRing(pane);
    if (auto* view = qobject_cast<QAbstractItemView*>(&pane))
        view->setItemDelegate(new FocusDelegate(view));
}

void FocusDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    if (option->widget == nullptr || option->widget->hasFocus())
        return;
    QPalette& palette = option->palette;
    const QColor base = palette.color(QPalette::Base);
    const QColor strong = palette.color(QPalette::Active, QPalette::Highlight);
    const auto pale = [](int ground, int ink) { return (7 * ground + 3 * ink) / 10; };
    palette.setColor(QPalette::Highlight, {pale(base.red(), strong.red()), pale(base.green(), strong.green()),
                                           pale(base.blue(), strong.blue())});
    palette.setColor(QPalette::HighlightedText, palette.color(QPalette::Text));
}

} // namespace loopscope
