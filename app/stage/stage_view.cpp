#include "app/stage/stage_view.h"

#include "app/session/session.h"

#include <QKeyEvent>
#include <QPainter>

namespace loopscope {
namespace {

QRect scaledOutward(const QRect& rect, double factor)
{
    return QRectF(QPointF(rect.topLeft()) * factor, QSizeF(rect.size()) * factor).toAlignedRect();
}

Keys keysFrom(const QSet<int>& down)
{
    const auto any = [&](std::initializer_list<int> keys) {
        return std::ranges::any_of(keys, [&](int key) { return down.contains(key); });
    };
    return {any({Qt::Key_Left, Qt::Key_A}), any({Qt::Key_Right, Qt::Key_D}),
            any({Qt::Key_Up, Qt::Key_W, Qt::Key_Space})};
}

} // namespace

StageView::StageView(Session& session, QWidget* parent) : QWidget(parent), m_session(session)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Stage"));
    setAccessibleDescription(tr("The running game. Arrows, or A, D and W, play it. Escape pauses."));
    const Transport* transport = &session.transport();
    connect(transport, &Transport::moved, this, &StageView::refresh);
    connect(transport, &Transport::runChanged, this, &StageView::refreshWhole);
    connect(transport, &Transport::stateChanged, this, &StageView::refreshWhole);
}

void StageView::setOptions(const StageOptions& options)
{
    m_options = options;
    refreshWhole();
}

void StageView::setRedrawsChangesOnly(bool on)
{
    m_changesOnly = on;
    refreshWhole();
}

void StageView::setShowsRepaints(bool on)
{
    m_showsRepaints = on;
    refreshWhole();
}

void StageView::refresh()
{
    if (!isVisible())
        return;
    QElapsedTimer clock;
    clock.start();
    const QRegion changed = m_picture.layOut(m_session.transport(), m_options, hint());
    const QRegion outlined = std::exchange(m_changed, m_changesOnly ? QRegion() : QRegion(rect()));
    for (const QRect& part : m_changesOnly ? changed : QRegion())
        m_changed += scaledOutward(part, 1 / devicePixelRatio()) & rect();
    update(m_showsRepaints ? m_changed + outlined : m_changed);
    m_paintTime += Nanoseconds(clock.nsecsElapsed());
    if (m_session.shown().level() != nullptr)
        m_session.setViewSize(m_picture.viewCells());
}

void StageView::refreshWhole()
{
    m_picture.setCanvas(scaledOutward(rect(), devicePixelRatio()).size(), font(), devicePixelRatio());
    refresh();
    update();
}

QString StageView::hint()
{
    if (m_showsRepaints) {
        if (!m_costTextAge.isValid() || m_costTextAge.hasExpired(400)) {
            const auto cost = [](double ms) {
                return ms > 0 ? tr("%1 ms").arg(ms, 0, 'f', 3) : tr("not tried");
            };
            m_costText =
                tr("Whole: %1 · Changed regions: %2").arg(cost(m_wholeCostMs), cost(m_changesCostMs));
            m_costTextAge.start();
        }
        return m_costText;
    }
    const World& world = m_session.shown();
    if (world.showsBox())
        return tr("Each mark is one frame. A white mark is a frame that did not move.");
    constexpr int narrowest = 380;
    if (world.level() == nullptr || !m_session.transport().isPlaying() || width() < narrowest)
        return {};
    if (m_session.transport().isInPast())
        return tr("Shift+F6 plays on from here with your keys");
    if (world.script() && m_options.isInEditor)
        return tr("An arrow key takes over. Esc goes back to editing.");
    if (world.script())
        return hasFocus() ? tr("Playing itself. Press an arrow key to take over.")
                          : tr("Playing itself. Click here to take over.");
    if (!hasFocus())
        return tr("Click here to play");
    if (m_options.isInEditor)
        return tr("← → run   ↑ jump   Esc edit");
    return m_hasBeenPlayed ? QString() : tr("← → run   ↑ jump   Esc pause");
}

void StageView::paintEvent(QPaintEvent* event)
{
    QElapsedTimer clock;
    clock.start();
    QPainter painter(this);
    const double ratio = devicePixelRatio();
    painter.scale(1 / ratio, 1 / ratio);
    const bool isInParts = event->region().rectCount() > 1;
    for (const QRect& part : event->region()) {
        const QRect pixels = scaledOutward(part, ratio);
        if (isInParts)
            painter.setClipRect(pixels);
        m_picture.draw(painter, m_session.shown(), pixels);
    }
    painter.setClipping(false);
    painter.resetTransform();
    if (hasFocus()) {
        for (const QRect& edge : QRegion(rect()) - rect().adjusted(2, 2, -2, -2))
            painter.fillRect(edge, palette().highlight());
    }
    double& cost = m_changesOnly && m_changed != QRegion(rect()) ? m_changesCostMs : m_wholeCostMs;
    cost += (toMs(Nanoseconds(clock.nsecsElapsed())) - cost) / (cost > 0 ? 20 : 1);
    if (m_showsRepaints)
        outlineRepaint(painter);
    m_paintTime += Nanoseconds(clock.nsecsElapsed());
}

void StageView::outlineRepaint(QPainter& painter) const
{
    QRegion inside = m_changed;
    for (const QPoint shift : {QPoint(1, 1), QPoint(-1, -1), QPoint(1, -1), QPoint(-1, 1)})
        inside &= m_changed.translated(shift);
    for (const QRect& part : inside)
        painter.fillRect(part, QColor(255, 60, 200, 28));
    for (const QRect& edge : m_changed - inside)
        painter.fillRect(edge, QColor(255, 60, 200));
}

void StageView::resizeEvent(QResizeEvent* /*event*/)
{
    refreshWhole();
}

void StageView::showEvent(QShowEvent* /*event*/)
{
    refreshWhole();
}

void StageView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        refreshWhole();
    QWidget::changeEvent(event);
}

bool StageView::trackKey(const QKeyEvent& event, bool isDown)
{
    if (keysFrom({event.key()}) == Keys{})
        return false;
    if (event.isAutoRepeat())
        return true;
    if (isDown)
        m_keysDown.insert(event.key());
    else
        m_keysDown.remove(event.key());
    m_hasBeenPlayed = true;
    sendKeys();
    return true;
}

void StageView::sendKeys()
{
    m_session.setKeys(keysFrom(m_keysDown));
}

void StageView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && !event->isAutoRepeat())
        m_session.transport().togglePlay();
    else if (event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) ||
             !trackKey(*event, true))
        QWidget::keyPressEvent(event);
}

void StageView::keyReleaseEvent(QKeyEvent* event)
{
    if (!trackKey(*event, false))
        QWidget::keyReleaseEvent(event);
}

void StageView::focusInEvent(QFocusEvent* /*event*/)
{
    refreshWhole();
}

void StageView::focusOutEvent(QFocusEvent* /*event*/)
{
    m_keysDown.clear();
    sendKeys();
    refreshWhole();
}

} // namespace loopscope
