#include "app/window/autoplay.h"

#include "app/session/session.h"
#include "app/window/level_link.h"
#include "core/loop/registry.h"

namespace loopscope {

Autoplay::Autoplay(Session& session, LevelLink& levels)
    : QObject(&levels), m_session(session), m_levels(levels)
{
    const auto stop = [this] { m_isOn = false; };
    connect(&session, &Session::playerTookOver, this, stop);
    connect(&levels, &LevelLink::userChoseLevel, this, stop);
    connect(&levels, &LevelLink::attemptBegan, this,
            [this] { askUnlessPlaying(m_session.run().now().script()); });
    connect(&session, &Session::started, this, [this] {
        if (m_session.running().frames.runsAtOnce())
            askUnlessPlaying(m_session.run().log().opening.script);
    });
    // The trail is the user's own.
    levels.setKeepsTrail([this] { return !m_isOn; });
}

void Autoplay::setOn(bool on)
{
    m_isOn = on;
    askUnlessPlaying(nullptr);
}

void Autoplay::askUnlessPlaying(const ScriptPtr& script)
{
    if (m_isOn && (!script || m_routeRate != leadRate()))
        emit routeWanted(levelToPlay(), leadRate());
}

/// A capture has been run to its end already, which may be some levels on.
int Autoplay::levelToPlay() const
{
    const Run& run = m_session.run();
    return m_session.running().frames.runsAtOnce() ? run.log().opening.level : run.now().campaign().index();
}

/// The steps a second of the first lane, or as near as can be said.
double Autoplay::leadRate() const
{
    const Lane& first = m_session.run().now().lanes().front();
    const double frameRate = m_session.running().frames.display["hz"];
    if (!first.stepper())
        return frameRate;
    const LoopSpec spec = LoopSpec::parse(first.loopName());
    return spec.settings.find("rate") != nullptr ? spec.settings["rate"] : frameRate;
}

void Autoplay::useRoute(int index, double rate, const ScriptPtr& route)
{
    const Transport& transport = m_session.transport();
    const World& world = transport.run().now();
    const bool isCapture = m_session.running().frames.runsAtOnce();
    if (!m_isOn || !route || !m_levels.isPlayingDocument() || world.level() == nullptr ||
        levelToPlay() != index || !transport.isPlaying() || m_session.isBusy() ||
        (transport.isInPast() && !isCapture))
        return;
    m_routeRate = rate;
    // A capture is run again, with a player who shows its stutter.
    if (isCapture)
        m_session.start(m_session.running(),
                        event::Restarted{.level = index, .mode = PlayMode::Practice, .script = route});
    else
        m_levels.play({.level = index, .script = route});
}

} // namespace loopscope
