#pragma once

#include "core/game/camera.h"
#include "core/run/lane.h"
#include "core/run/run_log.h"

namespace loopscope {

/// A run at one moment: its lanes, and the game around them. A copy is a snapshot.
/// The first lane that has a scene and runs on the shared frames leads: the camera, the lives and the change
/// of level follow it.
class World {
public:
    /// A place inside one frame of one lane.
    struct SubStep {
        int lane = 0;
        std::int64_t frame = 0; ///< by the lane's own count
        int stepsRun = 0;
    };

    /// Throws InputError for a bad loop spec or number of lanes.
    World(const Scenario& scenario, const Opening& opening, bool isDrawn = true);

    /// Throws InputError, and changes nothing, if the event does not fit this world.
    void apply(const Event& event);

    /// `lane` has had the same frames and events as this world's own. There must be a lead already.
    void addLane(Lane lane) { m_lanes.push_back(std::move(lane)); }
    void advanceLane(int lane, Nanoseconds delta);
    /// Once all lanes have had their frames up to `moment`. After a shared frame, it moves the camera and
    /// starts a level if one is due.
    void arriveAt(Moment moment);
    /// Makes that frame stop part-way, so that it can be looked at. Such a world is for display only.
    void haltAt(SubStep place) { m_halt = place; }

    const std::vector<Lane>& lanes() const { return m_lanes; }
    Moment moment() const { return m_moment; }
    Nanoseconds time() const { return m_moment.time; }

    /// The lane whose frame ended last, by which the present is numbered. It is the first, until that has
    /// ended.
    int latestLane() const;
    const FrameRecord& latestFrame() const { return m_lanes[latestLane()].lastFrame(); }

    std::optional<int> leadLane() const { return m_lead; }
    /// Null if no lane leads.
    const Scene* leadScene() const { return m_lead ? &*m_lanes[*m_lead].scene() : nullptr; }
    bool showsBox() const { return m_lead && leadScene()->box(); }
    /// Null if the scene is the box or there is none, or if there is no level to play.
    const Level* level() const { return m_lead && !showsBox() ? m_campaign.level().get() : nullptr; }
    const Campaign& campaign() const { return m_campaign; }
    const Camera& camera() const { return m_camera; }
    Keys keys() const { return m_keys; }
    const ScriptPtr& script() const { return m_script; }
    /// Counts the starts of a level.
    int attempt() const { return m_attempt; }

    std::size_t bytesUsed() const;

private:
    void on(const event::KeysChanged& change) { m_keys = change.keys; }
    void on(const event::LoopChanged& change) { checkedLane(change.lane).setLoop(change.loop); }
    void on(const event::FramesChanged& change);
    void on(const event::Restarted& restart);
    void on(const event::LevelsEdited& edit);
    void on(const event::ScriptEnded& /*end*/) { m_script.reset(); }
    void on(const event::ViewResized& resize);
    void on(const event::Refocused& focus);
    void on(const event::Noted& /*note*/) {}

    /// Throws InputError if there is no such lane.
    Lane& checkedLane(int lane);
    void startAttempt();
    Vec levelSize() const;

    std::vector<Lane> m_lanes;
    std::optional<int> m_lead;
    Moment m_moment;
    Campaign m_campaign;
    Camera m_camera;
    Keys m_keys;
    ScriptPtr m_script;
    std::optional<Cell> m_startCell;
    std::optional<event::HeadStart> m_headStart;
    int m_attempt = 0;
    bool m_isDrawn;
    std::optional<SubStep> m_halt;
};

} // namespace loopscope
