#pragma once

#include "app/latest_job.h"
#include "app/live/transport.h"

namespace loopscope {

/// What the window runs: a scenario, its levels and the player's input. It turns each change of them into an
/// event, a replay or a new run, whichever loses least.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(QObject* parent = nullptr);

    Transport& transport() { return m_transport; }
    const Transport& transport() const { return m_transport; }
    const Run& run() const { return m_transport.run(); }
    const World& shown() const { return m_transport.shown(); }
    /// With each lane's loop as it is in the frame shown.
    Scenario scenario() const;
    /// While a long run is worked out in the background, changes of scenario are ignored.
    bool isBusy() const { return m_job.isRunning(); }

    /// Begins a new run, on the level being played unless `opening` names another.
    void start(const Scenario& scenario, const std::optional<event::Restarted>& opening = {});
    /// Throws InputError, and changes nothing, if a loop's spec is bad.
    void configure(const Scenario& wanted);
    void addLane(const LaneChoice& lane);
    bool canRemoveLane(int lane) const;
    void removeLane(int lane);
    /// The same frames and keys from the start, under another loop.
    void replayUnder(int lane, const std::string& loop);
    void openRecording(std::unique_ptr<Run> recorded, const QString& name);

    /// The lane that the settings and the inspector are about.
    int selectedLane() const { return std::min(m_selectedLane, run().laneCount() - 1); }
    void selectLane(int lane);

    /// `current` is where the level being played is in the new list.
    void setLevels(PlaylistPtr levels, int current);
    void playLevel(const event::Restarted& how);
    /// The level from its start, or recorded frames from theirs.
    void restart();
    void setKeys(Keys keys);
    void setViewSize(Vec cells);

signals:
    void selectionChanged();
    void busyChanged();
    /// A new run has begun, or a recording has been opened.
    void started();
    /// A game key was pressed, which also ends any script.
    void playerTookOver();

private:
    using Feeds = std::vector<std::shared_ptr<FrameFeed>>;

    void build(RunLog log, Feeds feeds, const Scenario& scenario, bool sameFrames);
    void finishBuild(std::variant<std::unique_ptr<Run>, QString> built, const Scenario& scenario,
                     bool sameFrames);
    void replay(const Scenario& wanted, const Scenario& current, int forcedLane = -1);
    void postChanges(const Scenario& wanted, const Scenario& current);
    void comeToPresent();
    void syncInputs();
    event::Restarted currentOpening() const;

    Transport m_transport;
    Scenario m_scenario;
    LatestJob m_job;
    PlaylistPtr m_levels;
    Keys m_keys;
    std::optional<Vec> m_viewSize;
    int m_selectedLane = 0;
};

} // namespace loopscope
