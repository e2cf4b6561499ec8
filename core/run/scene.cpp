#include "core/run/scene.h"

#include "core/game/step.h"

namespace loopscope {

Scene::Scene(std::optional<double> boxSpeed)
{
    if (boxSpeed)
        m_box.emplace(*boxSpeed);
}

void Scene::step(double length, const Input& input, bool isLast)
{
    if (input.level != nullptr && isLast && input.isDrawn)
        m_previous = m_state;
    if (input.level != nullptr && (!input.waitsAtEnd || m_state.status == Status::Playing))
        loopscope::step(*input.level, m_state, length,
                        input.script != nullptr ? scriptedKeys(*input.script) : input.keys);
    m_clock.add(length);
}

void Scene::show(double blend, double behind, const Input& input)
{
    m_blend = blend;
    m_peak = std::min(m_peak, m_state.player.position.y);
    if (m_box && input.isDrawn)
        m_box->drawAt(time() - behind);
}

Keys Scene::scriptedKeys(const KeyScript& script)
{
    while (m_scriptLinesSeen < script.lines.size() && script.lines[m_scriptLinesSeen].time <= m_clock.now())
        ++m_scriptLinesSeen;
    return m_scriptLinesSeen > 0 ? script.lines[m_scriptLinesSeen - 1].keys : Keys{};
}

void Scene::restart(const State& state)
{
    m_state = state;
    m_previous = state;
    m_peak = state.player.position.y;
    m_clock = {};
    m_scriptLinesSeen = 0;
    if (m_box)
        m_box->restart();
}

void Scene::carryOver(const Level& before, const Level& after)
{
    m_state = carriedOver(before, m_state, after);
    m_previous = m_state;
}

Box Scene::drawnPlayer() const
{
    return {blended(m_previous.player.position, m_state.player.position, m_blend), playerSize};
}

std::size_t Scene::heapBytes() const
{
    return 2 * m_state.heapBytes() + (m_box ? MovingBox::strobeLength * sizeof(double) : 0);
}

} // namespace loopscope
