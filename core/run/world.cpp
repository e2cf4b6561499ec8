#include "core/run/world.h"

#include "core/limits.h"
#include "core/text/phrase.h"

#include <loopscope/error.h>

namespace loopscope {

World::World(const Scenario& scenario, const Opening& opening, bool isDrawn)
    : m_script(opening.script), m_isDrawn(isDrawn)
{
    if (scenario.lanes.empty() || std::ssize(scenario.lanes) > limits::lanes)
        throw InputError(Phrase::tr("a run has one to six lanes, not %1", scenario.lanes.size()));
    if (scenario.lanes.front().ownFrames)
        throw InputError(
            Phrase::tr("the first lane cannot have frames of its own: the run's frames are its frames"));
    for (const LaneChoice& choice : scenario.lanes) {
        const Lane& lane = m_lanes.emplace_back(choice, scenario);
        if (!m_lead && lane.scene() && !lane.hasOwnFrames())
            m_lead = static_cast<int>(m_lanes.size()) - 1;
    }
    m_campaign.replaceLevels(opening.levels, opening.level);
    m_campaign.start(opening.level, opening.mode);
    startAttempt();
}

void World::apply(const Event& event)
{
    std::visit([this](const auto& change) { on(change); }, event);
}

void World::advanceLane(int lane, Nanoseconds delta)
{
    Lane& own = m_lanes[lane];
    Scene::Input input{level(), m_script.get(), m_keys, lane != m_lead, m_isDrawn};
    if (m_halt && m_halt->lane == lane && m_halt->frame == own.lastFrame().number + 1)
        input.mostSteps = m_halt->stepsRun;
    own.advance(delta, input);
}

void World::arriveAt(Moment moment)
{
    if (std::exchange(m_moment, moment).sharedFrames == moment.sharedFrames || level() == nullptr)
        return;
    if (m_isDrawn)
        m_camera.follow(leadScene()->drawnPlayer().centre(), levelSize());
    const int played = m_campaign.index();
    if (m_halt && m_halt->frame == m_lanes[m_halt->lane].lastFrame().number)
        return;
    if (!m_campaign.advance(leadScene()->state().status, m_lanes[*m_lead].lastFrame().stepping.simulated()))
        return;
    if (m_campaign.index() != played) {
        m_script.reset(); // it was written for the level before
        m_startCell.reset();
    }
    startAttempt();
}

int World::latestLane() const
{
    const auto endOf = [](const Lane& lane) { return lane.lastFrame().time; };
    return static_cast<int>(std::ranges::max_element(m_lanes, {}, endOf) - m_lanes.begin());
}

void World::startAttempt()
{
    ++m_attempt;
    State state = level() != nullptr ? State(*level()) : State();
    if (m_startCell)
        state.player.position = startBox(Kind::Player, *m_startCell, state.player.size).position;
    for (Lane& lane : m_lanes) {
        if (!lane.scene())
            continue;
        lane.scene()->restart(state);
        if (m_headStart && m_script && level() != nullptr)
            lane.scene()->skip(
                std::min<std::int64_t>(std::llround(toSeconds(m_headStart->time) * m_headStart->rate),
                                       event::HeadStart::mostStepsOn(*level())),
                1 / m_headStart->rate, {level(), m_script.get()});
    }
    if (level() != nullptr)
        m_camera.centreOn(leadScene()->state().player.box().centre(), levelSize());
}

void World::on(const event::FramesChanged& change)
{
    checkedLane(change.lane).setFrames(*change.frames);
    for (Lane& lane : m_lanes) {
        if (change.lane == 0 && !lane.hasOwnFrames())
            lane.setFrames(*change.frames);
    }
}

void World::on(const event::Restarted& restart)
{
    const auto isInGrid = [](int coordinate) { return coordinate >= 0 && coordinate < limits::levelSide; };
    if (restart.from && !(isInGrid(restart.from->x) && isInGrid(restart.from->y)))
        throw InputError(Phrase::tr("the player cannot start outside the level"));
    if (const auto skip = restart.headStart;
        skip && (skip->rate < limits::lowestRate || skip->rate > limits::highestRate ||
                 toSeconds(skip->time) * skip->rate > limits::frames))
        throw InputError(Phrase::tr("a route's head start is too long"));
    m_campaign.start(restart.level, restart.mode);
    m_headStart = restart.headStart;
    m_startCell = restart.from;
    m_script = restart.script;
    startAttempt();
}

void World::on(const event::LevelsEdited& edit)
{
    const LevelPtr before = m_campaign.level();
    m_campaign.replaceLevels(edit.levels, edit.level);
    if (!m_lead || showsBox() || before == m_campaign.level())
        return;
    if (!before || level() == nullptr) {
        m_campaign.start(edit.level, m_campaign.mode());
        startAttempt();
        return;
    }
    for (Lane& lane : m_lanes) {
        if (lane.scene())
            lane.scene()->carryOver(*before, *level());
    }
}

void World::on(const event::ViewResized& resize)
{
    const auto isSensible = [](double cells) { return cells >= 1 && cells <= limits::levelSide; };
    if (!isSensible(resize.cells.x) || !isSensible(resize.cells.y))
        throw InputError(Phrase::tr("the view must be 1 to 4096 cells each way"));
    m_camera.resize(resize.cells);
    if (level() != nullptr)
        m_camera.centreOn(leadScene()->drawnPlayer().centre(), levelSize());
}

void World::on(const event::Refocused& /*focus*/)
{
    for (Lane& lane : m_lanes)
        lane.refocus();
}

Lane& World::checkedLane(int lane)
{
    if (lane < 0 || lane >= std::ssize(m_lanes))
        throw InputError(Phrase::tr("the run has no lane %1", std::int64_t{lane} + 1));
    return m_lanes[lane];
}

Vec World::levelSize() const
{
    return {static_cast<double>(level()->width()), static_cast<double>(level()->height())};
}

std::size_t World::bytesUsed() const
{
    std::size_t bytes = sizeof(World);
    for (const Lane& lane : m_lanes)
        bytes += sizeof(Lane) + lane.heapBytes();
    return bytes;
}

} // namespace loopscope
