#include "core/run/scene.h"

#include "core/game/step.h"

namespace loopscope {

Scene::Scene(std::optional<double> boxSpeed, bool roundsToPixels)
{
    if (boxSpeed)
        m_box.emplace(*boxSpeed, roundsToPixels);
}

void Scene::beginFrame(bool keepsPicture)
{
    if (!keepsPicture)
        m_picture.reset();
    else if (!m_picture)
        m_picture.emplace(m_previous, m_state);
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

void Scene::draw(double blend, double behind, const Input& input)
{
    m_blend = blend;
    m_drawnTime = time() - behind;
    if (m_picture && input.level != nullptr)
        m_picture.emplace(m_previous, m_state);
}

void Scene::endFrame(const Input& input)
{
    m_peak = std::min(m_peak, m_state.player.position.y);
    if (m_box && input.isDrawn)
        m_box->drawAt(m_drawnTime);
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
    m_picture.reset();
    m_drawnTime = 0;
    m_peak = state.player.position.y;
    m_clock = {};
    m_scriptLinesSeen = 0;
    if (m_box)
        m_box->restart();
}

void Scene::skip(std::int64_t steps, double length, const Input& input)
{
    for (; steps > 0 && m_state.status == Status::Playing; --steps)
        step(length, input, false);
    m_previous = m_state;
    m_drawnTime = time();
}

void Scene::carryOver(const Level& before, const Level& after)
{
    m_state = carriedOver(before, m_state, after);
    m_previous = m_state;
    m_picture.reset();
}

Box Scene::drawnPlayer() const
{
    return {blended(drawnFrom().player.position, drawnTo().player.position, m_blend), m_state.player.size};
}

std::size_t Scene::heapBytes() const
{
    return (m_picture ? 4 : 2) * m_state.heapBytes() + (m_box ? MovingBox::strobeLength * sizeof(double) : 0);
}

} // namespace loopscope
