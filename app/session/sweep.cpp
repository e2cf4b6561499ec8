#include "app/session/sweep.h"

#include "app/session/session.h"
#include "core/loop/registry.h"

namespace loopscope {

Sweep::Sweep(Session& session) : m_session(session)
{
    for (const auto& [spec, name] : standardDisplays()) {
        TestFrames test = TestFrames::simulated(spec, usualSweepSeconds);
        const Frames frames = test.frames;
        test.scoreOn(std::nullopt);
        m_displays.push_back(
            {name.isEmpty() ? tr("%1 Hz").arg(frames.nominalHz()) : QString::fromStdString(name.text()),
             QString::fromStdString(spec), frames, test});
    }
}

/// A capture stays when a cell is opened in its place, until later ones crowd it out.
bool Sweep::takeCaptures(const Scenario& scenario)
{
    constexpr std::size_t mostCaptures = limits::lanes;
    bool hasChanged = false;
    for (int lane = 0; lane < std::ssize(scenario.lanes); ++lane) {
        Frames frames = scenario.framesOf(lane);
        if (!frames.hasEnd() || !frames.deltas || frames.deltas->empty())
            continue;
        frames.chooseDeltas(true);
        const auto known = std::ranges::find_if(
            m_displays, [&](const Display& other) { return other.frames.deltas == frames.deltas; });
        if (known != m_displays.end() && known->frames == frames)
            continue;
        if (known != m_displays.end() || m_displays.size() == standardDisplays().size() + mostCaptures) {
            const std::ptrdiff_t gone =
                known != m_displays.end() ? known - m_displays.begin() : std::ssize(standardDisplays());
            m_displays.erase(m_displays.begin() + gone);
            for (std::vector<Cell>& row : m_cells)
                row.erase(row.begin() + gone);
        }
        m_displays.push_back(
            {QString::fromStdString(frames.name),
             tr("%1. Display: %2")
                 .arg(QString::fromStdString(frames.name), QString::fromStdString(frames.shownOn().text())),
             frames,
             {frames}});
        for (std::vector<Cell>& row : m_cells)
            row.emplace_back();
        hasChanged = true;
    }
    return hasChanged;
}

void Sweep::update(bool withBuiltInLoops)
{
    const Scenario scenario = m_session.scenario();
    const bool hasNewCaptures = takeCaptures(scenario);
    std::vector<LaneChoice> loops;
    const auto add = [&](const LaneChoice& lane) {
        const LaneChoice loop{.loop = lane.loop, .givenSteps = lane.loop.empty() ? lane.givenSteps : nullptr};
        // Steps that were logged belong to their own frames, and cannot be taken to others.
        if ((!loop.loop.empty() || loop.script() != nullptr) && std::ranges::count(loops, loop) == 0)
            loops.push_back(loop);
    };
    if (scenario.lanes.size() == 1 && m_opened && scenario.lanes.front() == *m_opened)
        loops.assign(m_loops.begin(), m_loops.begin() + static_cast<std::ptrdiff_t>(m_ownLoops));
    else
        std::ranges::for_each(scenario.lanes, add);
    m_ownLoops = loops.size();
    for (const StepperInfo& info : allSteppers()) {
        if (withBuiltInLoops)
            add({info.id});
    }
    if (loops != m_loops || hasNewCaptures) {
        std::vector<std::vector<Cell>> cells;
        for (const LaneChoice& loop : loops) {
            const auto known = std::ranges::find(m_loops, loop);
            cells.push_back(known != m_loops.end() ? m_cells[known - m_loops.begin()]
                                                   : std::vector<Cell>(m_displays.size()));
        }
        m_job.cancel();
        m_loops = std::move(loops);
        m_cells = std::move(cells);
        emit reshaped();
    }
    if (!m_job.isRunning())
        runNextCell();
}

/// The standard displays are quick, and come before any capture.
void Sweep::runNextCell()
{
    for (const std::size_t reach : {standardDisplays().size(), m_displays.size()}) {
        for (std::size_t index = 0; index < m_loops.size() * reach; ++index) {
            const std::size_t loop = index / reach;
            const std::size_t display = index % reach;
            if (m_cells[loop][display].isDone())
                continue;
            const auto keep = [this, loop, display](Cell cell) {
                m_cells[loop][display] = std::move(cell);
                runNextCell();
                emit cellDone(loop, display);
            };
            m_job.start(
                [lane = m_loops[loop], frames = m_displays[display].test](Job::Control& control) {
                    LoopScore score = scoreLoop(lane, frames, [&] { control.report(); });
                    score.deltas = Deltas();
                    return Cell{std::move(score)};
                },
                keep, [keep](const QString& message) { keep({.failure = message}); });
            return;
        }
    }
}

void Sweep::open(std::size_t loop, std::size_t display)
{
    Scenario scenario = m_session.scenario();
    m_opened = m_loops[loop];
    scenario.lanes = {*m_opened};
    scenario.frames = m_displays[display].frames;
    scenario.load = {};
    m_session.start(scenario);
}

} // namespace loopscope
