#include "app/panels/live_panel.h"

#include "app/session/session.h"

#include <QEvent>

namespace loopscope {

LivePanel::LivePanel(Session& session, std::chrono::milliseconds period) : m_session(session)
{
    m_sinceRefresh.start();
    m_lastRefresh.setSingleShot(true);
    m_lastRefresh.setInterval(period + std::chrono::milliseconds(100));
    connect(&m_lastRefresh, &QTimer::timeout, this, &LivePanel::refreshNow);
    const Transport* transport = &session.transport();
    connect(transport, &Transport::moved, this, [this, transport, period] {
        if (transport->isPlaying() && m_sinceRefresh.hasExpired(period.count()))
            refreshNow();
        else if (transport->isPlaying() && !m_lastRefresh.isActive())
            m_lastRefresh.start();
    });
    connect(transport, &Transport::runChanged, this, &LivePanel::refreshNow);
    connect(transport, &Transport::stateChanged, this, &LivePanel::refreshNow);
    connect(&session, &Session::settingsChanged, this, &LivePanel::refreshNow);
}

void LivePanel::refreshNow()
{
    m_lastRefresh.stop();
    m_sinceRefresh.restart();
    if (isVisible() || (m_refreshesHidden && parentWidget() != nullptr && parentWidget()->isVisible()))
        refresh();
    m_refreshTime += Nanoseconds(m_sinceRefresh.nsecsElapsed());
}

void LivePanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        refreshNow();
    QWidget::changeEvent(event);
}

void LivePanel::showEvent(QShowEvent* /*event*/)
{
    refreshNow();
}

} // namespace loopscope
