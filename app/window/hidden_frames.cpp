#include "app/window/hidden_frames.h"

#include "app/session/transport.h"
#include "app/window/actions.h"

#include <QEvent>
#include <QWidget>

namespace loopscope {

HiddenFrames::HiddenFrames(Transport& transport, QWidget* window)
    : QObject(window),
      m_transport(transport),
      m_action(makeToggle(window, tr("Stop Frames While Hidden"),
                          tr("As in a browser tab, the first frame back carries the whole gap"), true,
                          [this](bool) { apply(); })),
      m_settling(transport.time().makeTimer([this] {
          m_hasPainted = true;
          apply();
      }))
{
    window->installEventFilter(this);
    apply();
}

bool HiddenFrames::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        m_isHidden = event->type() == QEvent::Hide;
        apply();
    } else if (event->type() == QEvent::WindowBlocked || event->type() == QEvent::WindowUnblocked) {
        m_transport.setBehindDialog(event->type() == QEvent::WindowBlocked);
    } else if (event->type() == QEvent::Paint && !m_hasPainted && !m_settling->isActive()) {
        constexpr int timeToSettleMs = 50;
        m_settling->start(timeToSettleMs);
    }

    return false;
}

void HiddenFrames::apply()
{
    m_transport.setHidden(!m_hasPainted || (m_isHidden && m_action->isChecked()));
}

} // namespace loopscope
