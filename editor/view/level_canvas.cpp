#include "editor/view/level_canvas.h"

#include "editor/art/game_art.h"
#include "editor/document/level_document.h"
#include "editor/view/play_overlays.h"
#include "editor/view/rulers.h"

#include <QEvent>
#include <QPainter>

namespace loopscope {

LevelCanvas::LevelCanvas(Workbench& bench, QWidget* parent)
    : QWidget(parent),
      m_bench(bench),
      m_painter(bench, m_view),
      m_mouse(*this, bench, m_view),
      m_keys(*this, bench, m_mouse),
      m_levelId(bench.levelId()),
      m_viewsPath(bench.document().path())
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

    connect(&bench, &Workbench::levelReplaced, this, [this] {
        m_painter.clear();
        if (m_bench.levelId() != m_levelId)
            takeUpLevel(m_bench.levelId());
        refresh();
    });
    connect(&bench.document(), &LevelDocument::loaded, this, [this] {
        // A file that is only reloaded keeps its views.
        if (m_viewsPath.isEmpty() || m_viewsPath != m_bench.document().path())
            m_chosenViews.clear();
        takeUpLevel(m_levelId);
    });
    connect(&bench.document(), &LevelDocument::statusChanged, this,
            [this] { m_viewsPath = m_bench.document().path(); });
    connect(&bench, &Workbench::planChanged, this, [this](QRect cells) {
        m_painter.invalidate(cells);
        refresh();
    });
    for (const auto signal :
         {&Workbench::brushChanged, &Workbench::cursorMoved, &Workbench::selectionChanged})
        connect(&bench, signal, this, &LevelCanvas::refresh);
}

void LevelCanvas::takeUpLevel(int id)
{
    m_levelId = id;
    m_mouse.cancelGesture();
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
    setCursor(m_mouse.pointerShape());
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
    m_keys.startAtCursor();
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
    return m_mouse.pointer().value_or(inPixels(rect().center()));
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
    m_view.fit(m_bench.plan().bounds(), margin() + 2, 32 * devicePixelRatioF());
    m_keepsFitting = true;
    m_chosenViews.erase(m_levelId);
    refresh();
}

void LevelCanvas::goTo(QPoint cell)
{
    m_mouse.forgetPointer();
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
    const auto pointer = m_mouse.pointer();
    if (pointer && m_bench.plan().bounds().contains(m_view.cellAt(*pointer)))
        return m_view.cellAt(*pointer);
    return std::nullopt;
}

bool LevelCanvas::event(QEvent* event)
{
    if (!m_mouse.handle(*event) && !m_keys.handle(*event))
        return QWidget::event(event);
    if (event->type() == QEvent::MouseButtonPress)
        m_keys.startAtCursor();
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
    // While painting, the selection keeps its true colours and it is the rest that is veiled.
    m_painter.paintCellSet(painter, m_bench.selection(), art::faded(accent, masksTool() ? 0 : 70), accent);
    if (const auto preview = m_mouse.preview())
        m_painter.paintPreview(painter, *preview, accent);
    if (masksTool())
        m_painter.veilAllBut(painter, m_bench.selection());

    const int thickness = qRound(2 * devicePixelRatioF());
    const QRect frame = m_view.pixelsOf(m_mouse.draggedFrame().value_or(m_bench.plan().bounds()))
                            .adjusted(-thickness, -thickness, thickness, thickness);
    if (m_mouse.draggedFrame()) {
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
