#include "editor/view/level_canvas.h"

#include "editor/document/level_document.h"
#include "editor/view/play_overlays.h"

#include <QKeyEvent>
#include <QPainter>

namespace loopscope {

LevelCanvas::LevelCanvas(Workbench& bench, QWidget* parent)
    : QWidget(parent), m_bench(bench), m_painter(bench, m_view)
{
    setObjectName("canvas");
    setAccessibleName(tr("Level canvas"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 140);
    setTool(allTools().front());
    m_levelId = bench.document().file().levels[bench.index()].id;

    connect(&bench, &Workbench::levelReplaced, this, [this] {
        m_painter.clear();
        const int id = m_bench.document().file().levels[m_bench.index()].id;
        if (std::exchange(m_levelId, id) != id) {
            cancelGesture();
            m_trail.clear();
            fitLevel();
        }
        refresh();
    });
    connect(&bench.document(), &LevelDocument::loaded, this, [this] {
        cancelGesture();
        m_trail.clear();
        fitLevel();
    });
    connect(&bench, &Workbench::planChanged, this, [this](QRect cells) {
        m_painter.invalidate(cells);
        refresh();
    });
    for (const auto signal :
         {&Workbench::brushChanged, &Workbench::cursorMoved, &Workbench::selectionChanged})
        connect(&bench, signal, this, &LevelCanvas::refresh);
}

void LevelCanvas::refresh()
{
    update();
    emit statusChanged();
}

void LevelCanvas::setTool(const ToolInfo& info)
{
    if (m_tool)
        m_tool->cancel();
    m_tool = info.make(m_bench);
    m_toolTakesTwoCorners = info.takesTwoCorners;
    refresh();
}

void LevelCanvas::setOption(bool Options::* option, bool on)
{
    m_options.*option = on;
    m_typingColumn = m_bench.cursor().x();
    refresh();
}

void LevelCanvas::setOverlay(const QString& name, Overlay overlay)
{
    if (overlay)
        m_overlays[name] = std::move(overlay);
    else
        m_overlays.erase(name);
    update();
}

void LevelCanvas::setTrail(const QPolygonF& trail)
{
    m_trail = trail;
    update();
}

void LevelCanvas::viewMoved()
{
    m_keepsFitting = false;
    m_view.keepNear(m_bench.plan().bounds());
    refresh();
}

void LevelCanvas::zoom(int steps)
{
    m_view.zoomAbout(m_pointer.value_or(inPixels(rect().center())), steps);
    viewMoved();
}

void LevelCanvas::zoomToBookSize()
{
    m_view.zoomTo(m_pointer.value_or(inPixels(rect().center())), std::round(20 * devicePixelRatioF()));
    viewMoved();
}

void LevelCanvas::fitLevel()
{
    m_view.size = size() * devicePixelRatioF();
    m_view.fit(m_bench.plan().bounds(), qRound(26 * devicePixelRatioF()), 32 * devicePixelRatioF());
    m_keepsFitting = true;
    refresh();
}

void LevelCanvas::goTo(QPoint cell)
{
    m_pointer.reset();
    m_bench.setCursor(cell);
    m_view.reveal(m_bench.cursor(), qRound(24 * devicePixelRatioF()));
    refresh();
}

QPoint LevelCanvas::centreOf(QPoint cell) const
{
    return (QRectF(m_view.pixelsOf({cell, cell})).center() / devicePixelRatioF()).toPoint();
}

std::optional<QPoint> LevelCanvas::hoveredCell() const
{
    if (m_pointer && m_bench.plan().bounds().contains(m_view.cellAt(*m_pointer)))
        return m_view.cellAt(*m_pointer);
    return std::nullopt;
}

QString LevelCanvas::statusText() const
{
    if (m_draggedEdges)
        return tr("Resize to %1 × %2").arg(m_newFrame.width()).arg(m_newFrame.height());
    const QPoint cell = activeCell();
    const char32_t character = m_bench.plan().at(cell);
    const auto kind = m_bench.legend().kindOf(character);
    QString text = tr("Column %1, row %2: %3")
                       .arg(cell.x() + 1)
                       .arg(cell.y() + 1)
                       .arg(kind                  ? kindTitle(*kind)
                            : character == noCell ? tr("missing")
                                                  : quotedCharacter(character));
    if (cell.x() >= m_bench.plan().width())
        text += tr(" (outside the game's level)");
    if (const QRect area = m_bench.selection().bounds(); !area.isEmpty())
        text += tr(" · %1 × %2 selected").arg(area.width()).arg(area.height());
    return text;
}

ToolEvent LevelCanvas::toolEvent() const
{
    return {m_pointer ? m_view.cellAt(*m_pointer) : m_bench.cursor(), m_modifiers,
            m_button == Qt::RightButton};
}

void LevelCanvas::cancelGesture()
{
    m_tool->cancel();
    m_button = Qt::NoButton;
    m_panGrip.reset();
    m_draggedEdges = {};
    refresh();
}

bool LevelCanvas::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && isTypedCharacter(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::Leave && m_button == Qt::NoButton) {
        m_pointer.reset();
        refresh();
    } else if (event->type() == QEvent::FocusOut) {
        m_spaceIsDown = false;
        m_modifiers = {};
        m_bench.document().endStroke();
        cancelGesture();
    }
    return QWidget::event(event);
}

void LevelCanvas::resizeEvent(QResizeEvent*)
{
    m_view.size = size() * devicePixelRatioF();
    if (m_keepsFitting)
        fitLevel();
}

void LevelCanvas::paintEvent(QPaintEvent*)
{
    m_view.size = size() * devicePixelRatioF();
    QPainter painter(this);
    painter.fillRect(rect(), palette().window().color().darker(118));
    painter.save();
    painter.scale(1 / devicePixelRatioF(), 1 / devicePixelRatioF());
    m_painter.paintLevel(painter, m_options.paths);
    if (m_options.grid)
        m_painter.paintGrid(painter);
    const auto inCells = [&](const Overlay& overlay) {
        painter.save();
        painter.setTransform(m_view.cellsToPixels(), true);
        overlay(painter, m_view.visibleCells());
        painter.restore();
    };
    for (const auto& entry : m_overlays)
        inCells(entry.second);
    inCells([this](QPainter& cells, const QRectF&) {
        if (m_options.trail)
            paintTrail(cells, m_trail);
        if (m_options.jumpReach)
            paintJumpArcs(cells, jumpArcs(m_bench, activeCell()));
    });
    paintMarks(painter);
    painter.restore();
    if (m_options.coordinates)
        paintRulers(painter, m_view, m_bench.plan().bounds(), *this);
    painter.setPen(hasFocus() ? palette().highlight().color() : palette().mid().color());
    painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
}

void LevelCanvas::paintMarks(QPainter& painter)
{
    const QColor accent = palette().highlight().color().lighter(140);
    m_painter.paintCellSet(painter, m_bench.selection(),
                           QColor(accent.red(), accent.green(), accent.blue(), 70), accent);
    const bool isIdle =
        !m_panGrip && !m_spaceIsDown && !m_draggedEdges && !m_modifiers.testFlag(Qt::AltModifier);
    if (isIdle && (hoveredCell() || m_tool->isPressed()))
        m_painter.paintPreview(painter, m_tool->preview(toolEvent(), m_view.visibleCells()), accent);

    const int thickness = qRound(2 * devicePixelRatioF());
    const QRect frame = m_view.pixelsOf(m_draggedEdges ? m_newFrame : m_bench.plan().bounds())
                            .adjusted(-thickness, -thickness, thickness, thickness);
    if (m_draggedEdges) {
        painter.setPen(QPen(palette().highlight(), thickness));
        painter.drawRect(frame);
    }
    // Grips, to show that the edges can be dragged.
    const int reach = 5 * thickness;
    for (const int x : {frame.left() - thickness, frame.right()})
        painter.fillRect(x, frame.center().y() - reach, thickness + 1, 2 * reach,
                         palette().placeholderText());
    for (const int y : {frame.top() - thickness, frame.bottom()})
        painter.fillRect(frame.center().x() - reach, y, 2 * reach, thickness + 1,
                         palette().placeholderText());

    const QColor cursor =
        m_options.typing ? QColor(255, 214, 90) : QColor(255, 255, 255, hasFocus() ? 255 : 150);
    painter.setPen(QPen(cursor, thickness, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(m_view.pixelsOf({m_bench.cursor(), m_bench.cursor()}));
}

} // namespace loopscope
