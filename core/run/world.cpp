#include "core/run/world.h"

#include "core/limits.h"
#include "core/text/phrase.h"

#include <loopscope/error.h>

namespace loopscope {

World::World(const Setup& setup, bool isDrawn) : m_script(setup.script), m_isDrawn(isDrawn)
{
    if (setup.lanes.empty() || std::ssize(setup.lanes) > limits::lanes)
        throw InputError(phrase("a run has one to six lanes, not %1", setup.lanes.size()));
    if (setup.lanes.front().ownFrames)
        throw InputError(
            phrase("the first lane cannot have frames of its own: the run's frames are its frames"));
    for (const LaneSetup& lane : setup.lanes)
        m_lanes.emplace_back(lane, setup);
    m_campaign.replaceLevels(setup.levels, setup.firstLevel);
    m_campaign.start(setup.firstLevel, setup.mode);
    startAttempt();
}

void World::apply(const Event& event)
{
    std::visit([this](const auto& change) { on(change); }, event);
}

void World::advanceLane(int lane, Nanoseconds delta)
{
    Lane& own = m_lanes[lane];
    Lane::Input input{level(), m_script.get(), m_keys, lane > 0, m_isDrawn};
    if (m_halt && m_halt->lane == lane && m_halt->frame == own.lastFrame().number + 1)
        input.mostSteps = m_halt->stepsRun;
    own.advance(delta, input);
}

void World::finishFrame()
{
    if (level() == nullptr)
        return;
    if (m_isDrawn)
        m_camera.follow(lead().drawnPlayer().centre(), levelSize());
    const int played = m_campaign.index();
    if (m_halt && m_halt->frame == m_lanes[m_halt->lane].lastFrame().number)
        return;
    if (!m_campaign.advance(lead().state().status, lead().lastFrame().stepping.simulated()))
        return;
    if (m_campaign.index() != played) {
        m_script.reset(); // it was written for the level before
        m_startCell.reset();
    }
    startAttempt();
}

void World::startAttempt()
{
    ++m_attempt;
    State state = level() != nullptr ? State(*level()) : State();
    if (m_startCell)
        state.player.position = startBox(Kind::Player, *m_startCell).position;
    for (Lane& lane : m_lanes)
        lane.restart(state);
    if (level() != nullptr)
        m_camera.centreOn(state.player.box().centre(), levelSize());
}

void World::on(const event::FramesChanged& change)
{
    checkedLane(change.lane).setFrames(change.frames);
    for (Lane& lane : m_lanes) {
        if (change.lane == 0 && !lane.hasOwnFrames())
            lane.setFrames(change.frames);
    }
}

void World::on(const event::Restarted& restart)
{
    const auto isInGrid = [](int coordinate) { return coordinate >= 0 && coordinate < limits::levelSide; };
    if (restart.from && !(isInGrid(restart.from->x) && isInGrid(restart.from->y)))
        throw InputError(phrase("the player cannot start outside the level"));
    m_campaign.start(restart.level, restart.mode);
    m_startCell = restart.from;
    m_script = restart.script;
    startAttempt();
}

void World::on(const event::LevelsEdited& edit)
{
    const LevelPtr before = m_campaign.level();
    m_campaign.replaceLevels(edit.levels, edit.level);
    if (showsBox() || before == m_campaign.level())
        return;
    if (!before || level() == nullptr) {
        m_campaign.start(edit.level, m_campaign.mode());
        startAttempt();
        return;
    }
    for (Lane& lane : m_lanes)
        lane.carryOver(*before, *level());
}

void World::on(const event::ViewResized& resize)
{
    const auto isSensible = [](double cells) { return cells >= 1 && cells <= limits::levelSide; };
    if (!isSensible(resize.cells.x) || !isSensible(resize.cells.y))
        throw InputError(phrase("the view must be 1 to 4096 cells each way"));
    m_camera.resize(resize.cells);
    if (level() != nullptr)
        m_camera.centreOn(lead().drawnPlayer().centre(), levelSize());
}

void World::on(const event::Refocused& /*focus*/)
{
    for (Lane& lane : m_lanes)
        lane.refocus();
}

Lane& World::checkedLane(int lane)
{
    if (lane < 0 || lane >= std::ssize(m_lanes))
        throw InputError(phrase("the run has no lane %1", std::int64_t{lane} + 1));
    return m_lanes[lane];
}

Vec World::levelSize() const
{
    return {static_cast<double>(level()->width()), static_cast<double>(level()->height())};
}

std::size_t World::bytesUsed() const
{
    return sizeof(World) + m_lanes.size() * (sizeof(Lane) + lead().heapBytes());
}

} // namespace loopscope
