#pragma once

#include "app/session/pacing_time.h"

#include <QObject>

class QAction;

namespace loopscope {

class Transport;

/// Holds the frames while the window is hidden, if the user wants that. They also wait for its first paint,
/// which is slow and would be the run's first hitch.
class HiddenFrames : public QObject {
    Q_OBJECT

public:
    HiddenFrames(Transport& transport, QWidget* window);

    /// Checked while a hidden window holds the frames.
    QAction* action() const { return m_action; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void apply();

    Transport& m_transport;
    QAction* m_action;
    std::unique_ptr<PacingTime::Timer> m_settling;
    bool m_hasPainted = false;
    bool m_isHidden = true;
};

} // namespace loopscope
