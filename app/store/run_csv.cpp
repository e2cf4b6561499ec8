#include "app/store/run_csv.h"

#include "core/run/world.h"
#include "core/text/text.h"

namespace loopscope {

RunCsv::RunCsv(const World& start, int lane, Sink sink)
    : m_sink(std::move(sink)),
      m_lane(lane),
      m_hasBox(start.lanes()[lane].scene() && start.showsBox()),
      m_hasLevel(start.lanes()[lane].scene() && !m_hasBox && start.campaign().levels()),
      m_buffer("frame,time_ms,raw_dt_ms,dt_ms,steps,accumulator_ms,alpha,dropped_ms,sim_time_ms")
{
    m_buffer += m_hasBox ? ",x\n" : m_hasLevel ? ",x,y,vy,coins,status\n" : "\n";
}

void RunCsv::addRow(const World& world)
{
    const Lane& lane = world.lanes()[m_lane];
    const FrameRecord& frame = lane.lastFrame();
    const FrameSteps& stepping = frame.stepping;
    addWhole(frame.number);
    addDecimal(toMs(frame.time));
    addDecimal(toMs(stepping.raw));
    if (const Unlogged& unlogged = frame.unlogged; lane.hasLoop() && !unlogged.steps) {
        const auto addUnless = [this](bool isUnlogged, double value) {
            isUnlogged ? m_buffer.push_back(',') : addDecimal(value);
        };
        addUnless(unlogged.dt, stepping.dt * 1000);
        addWhole(stepping.steps);
        addUnless(unlogged.accumulator, stepping.accumulator * 1000);
        addUnless(unlogged.alpha, stepping.alpha);
        addUnless(unlogged.dropped, stepping.dropped * 1000);
        addDecimal(frame.simulated * 1000);
    } else {
        m_buffer += ",,,,,,"; // empty, since zeros would tell of a loop that stands still
    }
    if (m_hasBox) {
        addDecimal(lane.scene()->box()->positionAt(lane.scene()->time()));
    } else if (m_hasLevel) {
        const Player& player = lane.scene()->state().player;
        for (const double value : {player.position.x, player.position.y, player.velocity.y})
            addDecimal(value);
        addWhole(lane.scene()->state().coinsLeft);
        m_buffer.append(statusName(lane.scene()->state().status)) += ',';
    }
    m_buffer.back() = '\n';
    if (m_buffer.size() > 60'000)
        flush();
}

void RunCsv::flush()
{
    m_sink(m_buffer);
    m_buffer.clear();
}

void RunCsv::addWhole(std::int64_t value)
{
    m_buffer.append(std::to_string(value)) += ',';
}

void RunCsv::addDecimal(double value)
{
    m_buffer.append(formatFixed(value, 6)) += ',';
}

} // namespace loopscope
