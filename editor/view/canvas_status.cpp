#include "editor/view/canvas_status.h"

#include "editor/view/level_canvas.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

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

CanvasStatus::CanvasStatus(const LevelCanvas& canvas, const Workbench& bench, QWidget* parent)
    : QWidget(parent), m_canvas(canvas), m_bench(bench), m_place(new QLabel), m_hintLabel(new HintLabel)
{
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_place->setTextFormat(Qt::PlainText);
    m_place->setMinimumWidth(1);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(4, 2, 4, 0);
    line->setSpacing(16);
    line->addWidget(m_place);
    line->addWidget(m_hintLabel, 1);
    connect(&canvas, &LevelCanvas::refreshed, this, &CanvasStatus::showState);
    setHint(canvas.toolInfo().hint);
}

void CanvasStatus::setHint(const QString& hint)
{
    m_hint = hint;
    showState();
}

void CanvasStatus::showState()
{
    m_place->setText(placeText());
    const bool masks = m_canvas.masksTool();
    m_hintLabel->setText(masks ? tr("Only the selection is painted. Esc clears it.") : m_hint);
    QFont hintFont = font();
    hintFont.setBold(masks);
    m_hintLabel->setFont(hintFont);
}

QString CanvasStatus::placeText() const
{
    if (const auto frame = m_canvas.draggedFrame())
        return tr("Resize to %1 × %2").arg(frame->width()).arg(frame->height());
    const QPoint cell = m_canvas.activeCell();
    const char32_t character = m_bench.plan().at(cell);
    const auto kind = m_bench.legend().kindOf(character);
    const QString content = kind                  ? kindTitle(*kind)
                            : character == noCell ? tr("missing")
                                                  : quotedCharacter(character);
    const QString pattern = cell.x() < m_bench.plan().width()
                                ? tr("Row %1, column %2: %3")
                                : tr("Row %1, column %2: %3 (outside the game's level)");
    QStringList parts{pattern.arg(cell.y() + 1).arg(cell.x() + 1).arg(content)};
    if (const QRect area = m_bench.selection().bounds(); !area.isEmpty())
        parts << tr("%1 × %2 selected").arg(area.width()).arg(area.height());
    return parts.join(" · ");
}

} // namespace loopscope
