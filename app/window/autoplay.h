#pragma once

#include "core/run/scenario.h"

#include <QObject>

namespace loopscope {

class LevelLink;
class Session;

/// Has each of the document's levels play itself by a route that the check finds, until the user takes over.
class Autoplay : public QObject {
    Q_OBJECT

public:
    Autoplay(Session& session, LevelLink& levels);

    void setOn(bool on);
    bool isOn() const { return m_isOn; }
    /// The answer to routeWanted().
    void useRoute(int index, double rate, const ScriptPtr& route);

signals:
    void routeWanted(int index, double rate);

private:
    int levelToPlay() const;
    double leadRate() const;
    void askUnlessPlaying(const ScriptPtr& script);

    Session& m_session;
    LevelLink& m_levels;
    bool m_isOn = false;
    double m_routeRate = 0;
};

} // namespace loopscope
