#include "app/panels/status_line.h"

#include "app/session/session.h"

#include <QPainter>
#include <QStatusBar>

namespace loopscope {

StatusLine::StatusLine(Session& session) : LivePanel(session, std::chrono::milliseconds(250))
{
    setAccessibleName(tr("Status"));
}

void StatusLine::refresh()
{
    const World& world = session().shown();
    const Lane& lane = world.lanes()[world.latestLane()];
    const FrameRecord& frame = lane.lastFrame();
    const Trace& trace = session().run().trace(world.latestLane());
    const std::int64_t since =
        std::min(trace.times().upperBound(world.time() - std::chrono::seconds(1)), frame.number);
    const double seconds = toSeconds(frame.time - trace.startOf(since));
    const auto count = [](int number, const QString& one, const QString& several) {
        return number == 1 ? one : several.arg(number);
    };
    m_frameText = tr("%1 fps · frame %L2")
                      .arg(seconds > 0 ? static_cast<double>(frame.number - since) / seconds : 0, 0, 'f', 1)
                      .arg(frame.number);
    if (lane.hasLoop())
        m_frameText =
            tr("%1 · %2").arg(m_frameText, count(frame.stepping.steps, tr("1 step"), tr("%1 steps")));
    if (lane.hasLoop() && lane.totals().knowsDropped())
        m_frameText = tr("%1 · %2 ms dropped")
                          .arg(m_frameText)
                          .arg(std::abs(lane.totals().dropped()) * 1000, 0, 'f', 0);
    QStringList game;
    if (world.level() != nullptr) {
        game << tr("Level %1").arg(world.campaign().index() + 1);
        if (!world.level()->coins().empty())
            game << count(world.leadScene()->state().coinsLeft, tr("1 coin left"), tr("%1 coins left"));
        if (world.campaign().mode() == PlayMode::Campaign)
            game << count(world.campaign().lives(), tr("1 life"), tr("%1 lives"));
    }
    m_gameText = game.join(" · ");
    setAccessibleDescription(m_frameText + ' ' + m_gameText);
    update();
}

void StatusLine::setBlank(bool isBlank)
{
    m_isBlank = isBlank;
    update();
}

void StatusLine::paintEvent(QPaintEvent* /*event*/)
{
    // The bar hides it for a message, unless that came before the window was shown.
    if (const auto* bar = qobject_cast<QStatusBar*>(parentWidget());
        bar != nullptr && !bar->currentMessage().isEmpty())
        return;
    if (m_isBlank)
        return;
    QPainter painter(this);
    const QRect inner = rect().adjusted(6, 0, -6, 0);
    painter.drawText(inner, Qt::AlignVCenter | Qt::AlignLeft, m_frameText);
    painter.drawText(inner, Qt::AlignVCenter | Qt::AlignRight, m_gameText);
}

} // namespace loopscope
