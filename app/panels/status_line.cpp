#include "app/panels/status_line.h"

#include "app/live/session.h"

#include <QPainter>

namespace loopscope {

StatusLine::StatusLine(Session& session) : LivePanel(session, std::chrono::milliseconds(250))
{
    setAccessibleName(tr("Status"));
    connect(&session, &Session::busyChanged, this, &LivePanel::refreshNow);
}

void StatusLine::refresh()
{
    const World& world = session().shown();
    const Lane& lead = world.lead();
    const Run& run = session().run();
    const std::int64_t since =
        std::clamp(run.trace(0).times().upperBound(world.time() - std::chrono::seconds(1)), run.firstFrame(),
                   std::max(world.frame(), run.firstFrame()));
    const double seconds = toSeconds(world.time() - run.timeOf(since));
    const auto count = [](int number, const QString& one, const QString& several) {
        return number == 1 ? one : several.arg(number);
    };
    m_frameText = tr("%1 fps · frame %L2 · %3 · %4 ms dropped")
                      .arg(seconds > 0 ? static_cast<double>(world.frame() - since) / seconds : 0, 0, 'f', 1)
                      .arg(world.frame())
                      .arg(count(lead.lastFrame().stepping.steps, tr("1 step"), tr("%1 steps")))
                      .arg(std::abs(lead.totals().dropped()) * 1000, 0, 'f', 0);
    if (session().isBusy())
        m_frameText = tr("Running the frames…");

    QStringList game;
    if (world.level() != nullptr) {
        game << tr("Level %1").arg(world.campaign().index() + 1)
             << count(lead.state().coinsLeft, tr("1 coin left"), tr("%1 coins left"));
        if (world.campaign().mode() == PlayMode::Campaign)
            game << count(world.campaign().lives(), tr("1 life"), tr("%1 lives"));
    }
    m_gameText = game.join(" · ");
    setAccessibleDescription(m_frameText + ' ' + m_gameText);
    update();
}

void StatusLine::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QRect inner = rect().adjusted(6, 0, -6, 0);
    painter.drawText(inner, Qt::AlignVCenter | Qt::AlignLeft, m_frameText);
    painter.drawText(inner, Qt::AlignVCenter | Qt::AlignRight, m_gameText);
}

} // namespace loopscope
