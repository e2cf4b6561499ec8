#pragma once

#include "core/run/press_journey.h"

#include <QLabel>

namespace loopscope {

class Session;

/// Follows a key press to the step that used it and the frame that showed it, with a link to each.
class PressTrail : public QLabel {
    Q_OBJECT

public:
    explicit PressTrail(Session& session);

    /// For the player's latest press before the moment shown. If there is none near, for one at that moment.
    void refresh();

private:
    void go(const QString& link);
    QString describe() const;

    Session& m_session;
    int m_lane = -1;
    KeyPress m_press;
    PressJourney m_journey;
};

} // namespace loopscope
