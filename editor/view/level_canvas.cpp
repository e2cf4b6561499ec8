#include "editor/view/level_canvas.h"

#include "core/limits.h"
#include "editor/art/game_art.h"
#include "editor/document/level_document.h"
#include "editor/document/number_cells.h"
#include "editor/tools/selection_edits.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

namespace loopscope {
namespace {

/// `frame` with these of its edges moved to the grid lines that meet at `corner`, as far as a level can go.
QRect withEdgesAt(QRect frame, Qt::Edges edges, QPoint corner)
{
    constexpr int most = limits::levelSide - 1;
    if (edges.testFlag(Qt::LeftEdge))
        frame.setLeft(std::clamp(corner.x(), frame.right() - most, frame.right()));
    if (edges.testFlag(Qt::RightEdge))
        frame.setRight(std::clamp(corner.x() - 1, 0, most));
    if (edges.testFlag(Qt::TopEdge))
        frame.setTop(std::clamp(corner.y(), frame.bottom() - most, frame.bottom()));
    if (edges.testFlag(Qt::BottomEdge))
        frame.setBottom(std::clamp(corner.y() - 1, 0, most));
    return frame;
}

Qt::CursorShape resizeCursorFor(Qt::Edges edges)
{
    if (!edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge))
        return Qt::SizeHorCursor;
    if (!edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge))
        return Qt::SizeVerCursor;
    return edges.testFlag(Qt::LeftEdge) == edges.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor
                                                                       : Qt::SizeBDiagCursor;
}

} // namespace

LevelCanvas::LevelCanvas(Workbench& bench, QWidget* parent)
    : QWidget(parent), m_bench(bench), m_painter(bench, m_view), m_levelId(bench.levelId())
{
    setObjectName("canvas");
    setAccessibleName(tr("Level canvas"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 140);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setTool(allTools().front());
    m_scrolling.setInterval(30);
    connect(&m_scrolling, &QTimer::timeout, this, &LevelCanvas::scrollTowardsPointer);

    connect(&bench, &Workbench::levelReplaced, this, [this] {
        m_painter.clear();
        if (m_bench.levelId() != m_levelId)
            switchToLevel(m_bench.levelId());
        refresh();
    });
    connect(&bench.document(), &LevelDocument::loaded, this, [this](bool isReload) {
        if (!isReload)
            m_chosenViews.clear();
        switchToLevel(m_levelId);
    });
    connect(&bench, &Workbench::planChanged, this, [this](QRect cells) {
        m_painter.invalidate(cells);
        refresh();
    });
    for (const auto signal :
         {&Workbench::brushChanged, &Workbench::cursorMoved, &Workbench::selectionChanged})
        connect(&bench, signal, this, &LevelCanvas::refresh);
}

void LevelCanvas::switchToLevel(int id)
{
    m_levelId = id;
    cancelGesture();
    m_trail.clear();
    const auto chosen = m_chosenViews.find(id);
    if (chosen == m_chosenViews.end()) {
        fitLevel();
        return;
    }
    m_view.cellPixels = chosen->second.cellPixels;
    panTo(chosen->second.origin);
}

void LevelCanvas::refresh()
{
    setCursor(pointerShape());
    update();
    emit refreshed();
}

void LevelCanvas::setTool(const ToolInfo& info)
{
    if (m_tool)
        m_tool->cancel();
    m_toolInfo = info;
    m_tool = info.make(m_bench);
    refresh();
}

bool LevelCanvas::masksTool() const
{
    return m_toolInfo.keepsToSelection && !m_options.typing && !m_bench.selection().isEmpty();
}

void LevelCanvas::setOption(bool Options::* option, bool on)
{
    m_options.*option = on;
    startAtCursor();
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
    m_chosenViews[m_levelId] = m_view;
    refresh();
}

void LevelCanvas::panTo(QPoint origin)
{
    m_view.origin = origin;
    viewMoved();
}

QPointF LevelCanvas::zoomCentre() const
{
    return m_pointer.value_or(inPixels(rect().center()));
}

void LevelCanvas::zoom(int steps)
{
    m_view.zoomAbout(zoomCentre(), steps);
    viewMoved();
}

void LevelCanvas::zoomToBookSize()
{
    m_view.zoomTo(zoomCentre(), std::round(20 * devicePixelRatioF()));
    viewMoved();
}

void LevelCanvas::fitLevel()
{
    m_view.size = size() * devicePixelRatioF();
    m_view.fit(m_bench.plan().bounds(), margin() + 2, 48 * devicePixelRatioF());
    m_keepsFitting = true;
    m_chosenViews.erase(m_levelId);
    refresh();
}

void LevelCanvas::goTo(QPoint cell)
{
    m_pointer.reset();
    m_bench.setCursor(cell);
    m_view.reveal(m_bench.cursor(), margin());
    if (!m_keepsFitting)
        m_chosenViews[m_levelId] = m_view;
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

bool LevelCanvas::event(QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride || !isTypedCharacter(*static_cast<QKeyEvent*>(event)))
        return QWidget::event(event);
    event->accept();
    return true;
}

void LevelCanvas::resizeEvent(QResizeEvent*)
{
    m_view.size = size() * devicePixelRatioF();
    if (m_keepsFitting)
        fitLevel();
    else
        refresh();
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
            PlanPainter::paintTrail(cells, m_trail);
        if (m_options.jumpReach)
            m_painter.paintJumpReach(cells, activeCell());
    });
    paintMarks(painter);
    painter.restore();
    if (m_options.coordinates)
        m_painter.paintRulers(painter, *this);
    painter.setPen(hasFocus() ? palette().highlight().color() : palette().mid().color());
    painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
}

void LevelCanvas::paintMarks(QPainter& painter)
{
    const QColor accent = palette().highlight().color().lighter(140);
    // While painting, the selection keeps its true colours and the rest is dimmed.
    m_painter.paintCellSet(painter, m_bench.selection(), art::faded(accent, masksTool() ? 0 : 70), accent);
    const bool isBusy = m_panGrip || m_panKeyIsDown || m_edges || m_modifiers.testFlag(Qt::AltModifier);
    if (!isBusy && (hoveredCell() || m_tool->isPressed()))
        m_painter.paintPreview(painter, m_tool->preview(toolEvent(), m_view.visibleCells()), accent);
    if (masksTool())
        m_painter.dimAllBut(painter, m_bench.selection());

    const int thickness = qRound(2 * devicePixelRatioF());
    const QRect frame = m_view.pixelsOf(draggedFrame().value_or(m_bench.plan().bounds()))
                            .adjusted(-thickness, -thickness, thickness, thickness);
    if (draggedFrame()) {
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

void LevelCanvas::cancelGesture()
{
    m_tool->cancel();
    m_button = Qt::NoButton;
    m_panGrip.reset();
    m_edges = {};
    m_scrolling.stop();
    refresh();
}

Qt::CursorShape LevelCanvas::pointerShape() const
{
    if (m_panGrip || m_panKeyIsDown)
        return m_panGrip ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
    if (m_tool->isPressed())
        return Qt::ArrowCursor;
    if (const Qt::Edges edges = m_edges ? m_edges : edgesAtPointer())
        return resizeCursorFor(edges);
    const auto cell = hoveredCell();
    const bool picks = m_modifiers.testFlag(Qt::AltModifier);
    return cell && !picks && masksTool() && m_bench.isMasked(*cell) ? Qt::ForbiddenCursor : Qt::ArrowCursor;
}

ToolEvent LevelCanvas::toolEvent() const
{
    return {m_pointer ? m_view.cellAt(*m_pointer) : m_bench.cursor(), m_modifiers,
            m_button == Qt::RightButton};
}

Qt::Edges LevelCanvas::edgesAtPointer() const
{
    const double reach = 8 * devicePixelRatioF();
    const QRectF box = m_view.pixelsOf(m_bench.plan().bounds());
    if (!m_pointer || !box.adjusted(-reach, -reach, reach, reach).contains(*m_pointer))
        return {};
    Qt::Edges edges;
    edges.setFlag(Qt::LeftEdge, m_pointer->x() < box.left());
    edges.setFlag(Qt::RightEdge, m_pointer->x() >= box.right());
    edges.setFlag(Qt::TopEdge, m_pointer->y() < box.top());
    edges.setFlag(Qt::BottomEdge, m_pointer->y() >= box.bottom());
    return edges;
}

void LevelCanvas::leaveEvent(QEvent*)
{
    if (!isButtonDown())
        m_pointer.reset();
    refresh();
}

void LevelCanvas::focusOutEvent(QFocusEvent*)
{
    m_panKeyIsDown = false;
    m_modifiers = {};
    m_bench.document().endStroke();
    cancelGesture();
}

void LevelCanvas::mousePressEvent(QMouseEvent* event)
{
    if (isButtonDown()) {
        cancelGesture(); // a second button cancels what the first began
        return;
    }
    m_tool->cancel();
    m_pointer = inPixels(event->position());
    m_modifiers = event->modifiers();
    m_button = event->button();
    const bool isLeft = m_button == Qt::LeftButton;
    if (m_button == Qt::MiddleButton || m_panKeyIsDown) {
        m_panGrip = *m_pointer - m_view.origin;
    } else if (const auto act = isLeft ? buttonAtPointer() : nullptr) {
        act();
    } else if (isLeft && edgesAtPointer()) {
        m_edges = edgesAtPointer();
        m_frame = m_bench.plan().bounds();
    } else if (isLeft && m_modifiers.testFlag(Qt::AltModifier)) {
        pickCharacter(m_bench, toolEvent().cell);
    } else if (isLeft || m_button == Qt::RightButton) {
        m_bench.setCursor(toolEvent().cell);
        if (!m_options.typing || !isLeft)
            m_tool->press(toolEvent());
    }
    startAtCursor();
    refresh();
}

void LevelCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const auto before = std::exchange(m_pointer, inPixels(event->position()));
    m_modifiers = event->modifiers();
    if (m_panGrip)
        panTo((*m_pointer - *m_panGrip).toPoint());
    else if (m_edges || !before || m_view.cellAt(*before) != m_view.cellAt(*m_pointer))
        continueDrag();
    const bool isDragging = isButtonDown() && (m_tool->isPressed() || m_edges);
    if (!isDragging || QRectF(rect()).contains(event->position()))
        m_scrolling.stop();
    else if (!m_scrolling.isActive())
        m_scrolling.start();
    if (!isButtonDown() && buttonAtPointer())
        setCursor(Qt::PointingHandCursor);
    else
        setCursor(pointerShape());
}

std::function<void()> LevelCanvas::buttonAtPointer() const
{
    return m_buttons && m_pointer ? m_buttons((*m_pointer - m_view.origin) / m_view.cellPixels) : nullptr;
}

void LevelCanvas::continueDrag()
{
    if (m_edges)
        m_frame =
            withEdgesAt(m_frame, m_edges, m_view.cellAt(*m_pointer + QPointF(0.5, 0.5) * m_view.cellPixels));
    else
        m_tool->drag(toolEvent());
    refresh();
}

void LevelCanvas::scrollTowardsPointer()
{
    const QRect cells = draggedFrame().value_or(m_bench.plan().bounds());
    if (!m_pointer || !m_view.scrollTowards(*m_pointer, cells, margin()))
        return;
    viewMoved();
    continueDrag();
}

void LevelCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != m_button)
        return;
    mouseMoveEvent(event);
    if (const auto frame = draggedFrame(); frame && frame != m_bench.plan().bounds()) {
        const QPoint corner = m_view.pixelsOf(*frame).topLeft();
        reframeLevel(m_bench, *frame, tr("Resize"));
        panTo(corner);
    }
    m_tool->release(toolEvent());
    cancelGesture();
}

void LevelCanvas::wheelEvent(QWheelEvent* event)
{
    m_pointer = inPixels(event->position());
    // A touchpad scrolls, a wheel zooms; Ctrl and Shift make either do the other.
    const bool isTouchpad = event->phase() != Qt::NoScrollPhase;
    if (event->modifiers().testFlag(Qt::ControlModifier) ||
        (!isTouchpad && !event->modifiers().testFlag(Qt::ShiftModifier) && event->angleDelta().x() == 0)) {
        m_wheelAngle += event->angleDelta().y();
        if (const int steps = m_wheelAngle / QWheelEvent::DefaultDeltasPerStep; steps != 0)
            zoom(steps);
        m_wheelAngle %= QWheelEvent::DefaultDeltasPerStep;
        return;
    }
    const QPoint distance =
        isTouchpad ? event->pixelDelta() : QPoint(event->angleDelta().x() + event->angleDelta().y(), 0) / 2;
    panTo(m_view.origin + distance * devicePixelRatioF());
}

void LevelCanvas::startAtCursor()
{
    m_anchor.reset();
    m_typingColumn = m_bench.cursor().x();
}

void LevelCanvas::keyPressEvent(QKeyEvent* event)
{
    m_modifiers = event->modifiers();
    const int key = event->key();
    if (isTypedCharacter(*event)) {
        type(event->text());
    } else if (key == Qt::Key_Backspace && m_options.typing) {
        goTo(m_bench.cursor() - QPoint(1, 0));
        eraseSelection(m_bench);
    } else if (key == Qt::Key_Space) {
        m_panKeyIsDown = true;
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !isButtonDown()) {
        enter(event->modifiers());
    } else if (key == Qt::Key_Escape) {
        escape();
    } else if (!moveCursor(*event)) {
        QWidget::keyPressEvent(event);
    }
    refresh();
}

void LevelCanvas::keyReleaseEvent(QKeyEvent* event)
{
    m_modifiers = event->modifiers();
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat())
        m_panKeyIsDown = false;
    refresh();
}

bool LevelCanvas::isTypedCharacter(const QKeyEvent& event) const
{
    // AltGr arrives as Ctrl with Alt on Windows.
    const bool isCommand =
        event.modifiers().testFlag(Qt::ControlModifier) != event.modifiers().testFlag(Qt::AltModifier);
    return m_options.typing && !isCommand && !event.text().isEmpty() &&
           QChar::isPrint(rowOf(event.text()).first());
}

void LevelCanvas::type(const QString& text)
{
    const Plan typed = withoutStrayBlanks(Plan::fromText(text), m_bench.legend());
    for (char32_t character : typed.rows.front()) {
        if (holdsNumbers(m_bench.plan()))
            character = cellFromLabel(textOf(character), true);
        if (character == noCell)
            continue;
        Plan plan = m_bench.plan();
        paintCells(plan, m_bench.target(), character, m_bench.legend());
        m_bench.edit(plan, tr("Type"));
        if (m_bench.selection().isEmpty())
            goTo(m_bench.cursor() + QPoint(1, 0));
    }
}

bool LevelCanvas::moveCursor(const QKeyEvent& event)
{
    const QPoint from = m_bench.cursor();
    const int stride = event.modifiers().testFlag(Qt::ControlModifier) ? 10 : 1;
    const int page = m_view.visibleCells().height();
    const std::map<int, QPoint> moves{{Qt::Key_Left, {-stride, 0}},   {Qt::Key_Right, {stride, 0}},
                                      {Qt::Key_Up, {0, -stride}},     {Qt::Key_Down, {0, stride}},
                                      {Qt::Key_PageUp, {0, -page}},   {Qt::Key_PageDown, {0, page}},
                                      {Qt::Key_Home, {-from.x(), 0}}, {Qt::Key_End, {limits::levelSide, 0}}};
    const auto found = moves.find(event.key());
    if (found == moves.end())
        return false;
    if (isButtonDown())
        return true;
    goTo(from + found->second);
    m_typingColumn = m_bench.cursor().x();
    if (m_tool->isPressed()) {
        m_tool->drag({m_bench.cursor(), event.modifiers()});
    } else if (event.modifiers().testFlag(Qt::ShiftModifier)) {
        m_anchor = m_anchor.value_or(from);
        m_bench.select(CellSet::filled(areaBetween(*m_anchor, m_bench.cursor())));
        return true;
    } else if (event.modifiers().testFlag(Qt::AltModifier) && !m_bench.selection().isEmpty()) {
        moveSelection(m_bench, found->second);
    }
    m_anchor.reset();
    return true;
}

void LevelCanvas::enter(Qt::KeyboardModifiers modifiers)
{
    m_pointer.reset();
    Tool& tool = *m_tool;
    const ToolEvent atCursor{m_bench.cursor(), modifiers};
    if (m_options.typing) {
        goTo({m_typingColumn, m_bench.cursor().y() + 1});
    } else if (modifiers.testFlag(Qt::AltModifier)) {
        pickCharacter(m_bench, atCursor.cell);
    } else if (tool.isPressed()) {
        tool.release(atCursor);
    } else {
        tool.press(atCursor);
        if (!m_toolInfo.takesTwoCorners)
            tool.release(atCursor);
    }
}

void LevelCanvas::escape()
{
    if (m_tool->isPressed() || draggedFrame()) {
        cancelGesture();
    } else if (m_options.typing) {
        emit typingEnded();
    } else {
        m_bench.select({});
        m_bench.setCharacter(m_bench.character()); // drops the stamp
    }
}

} // namespace loopscope
