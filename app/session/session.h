#pragma once

#include "app/session/transport.h"
#include "core/qt/job.h"

namespace loopscope {

/// What the window runs. It owns the scenario, and turns each change of that, of the levels or of the
/// player's input into an event, a replay or a new run, whichever loses least.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(PacingTime& time = realTime());
    ~Session() override;

    /// The scenario of the first launch.
    static Scenario firstScenario();

    Transport& transport() { return m_transport; }
    const Transport& transport() const { return m_transport; }
    const Run& run() const { return m_transport.run(); }
    const World& shown() const { return m_transport.shown(); }
    QString laneName(int lane) const { return QString::fromStdString(m_transport.laneNames()[lane].whole); }

    /// That of run(), with each lane's loop as it is in the moment shown.
    Scenario running() const;
    /// What the user last asked for. It is running(), except while a long replay is on its way.
    Scenario scenario() const;

    /// Begins a new run, on the level being played unless `opening` names another. Throws InputError for a
    /// `measured` lane on a capture that has no steps.
    void start(Scenario scenario, const std::optional<event::Restarted>& opening = {});
    /// Throws InputError, and changes nothing, if a loop's spec is bad.
    void configure(Scenario wanted);
    /// For a control: changes a copy of the scenario and configures that. A refusal becomes a notice.
    void edit(const std::function<void(Scenario&)>& change);
    /// For a control: calls `present` now, and whenever the settings to show may have changed.
    void observe(QObject* control, const std::function<void()>& present) const;
    void addLane(const LaneChoice& lane);
    bool canRemoveLane(int lane) const;
    void removeLane(int lane);
    /// The same frames and keys from the start, under another loop.
    void replayUnder(int lane, const std::string& loop);
    void openRecording(std::unique_ptr<Run> recorded, const QString& name);

    /// A long replay is being worked out in the background. A change made meanwhile takes its place.
    bool isBusy() const { return m_job.isRunning(); }
    int percentReplayed() const { return m_job.percent(); }
    /// The run and its scenario stay as they were, but for any graphs that were given up to make room.
    void cancelReplay();
    /// For the runs that are made from now on.
    void setByteLimit(std::int64_t bytes) { m_byteLimit = bytes; }

    /// The lane of scenario() that the settings are about.
    int selectedLane() const;
    /// selectedLane(), kept within the lanes of run(), which may be fewer during a replay.
    int inspectedLane() const { return std::min(m_selectedLane, run().laneCount() - 1); }
    void selectLane(int lane);

    /// `current` is where the level being played is in the new list.
    void setLevels(PlaylistPtr levels, int current);
    void playLevel(const event::Restarted& how);
    /// The level from its start, or recorded frames from theirs.
    void restart();
    /// Forgets all that came after the moment shown, and goes on from there with today's levels and keys.
    void cutHere();
    /// Playing on a capture cuts the run back. This runs the rest of the capture's frames again.
    void restoreWholeCapture();
    void setKeys(Keys keys);
    void setViewSize(Vec cells);

    /// Has a remark shown, as a notice().
    void announce(const QString& text) { emit notice(text); }

signals:
    /// scenario() or the selected lane has changed, or a change was refused.
    void settingsChanged();
    /// isBusy() or percentReplayed() has changed.
    void progressChanged();
    /// A new run has begun, or a recording has been opened.
    void started();
    /// A game key was pressed, which also ends any script.
    void playerTookOver();
    void scriptFailed(const loopscope::InputError& error, const loopscope::LoopScript* script);
    /// A passing remark, for the status bar. The transport's come this way too.
    void notice(const QString& text);

private:
    /// A run that is still to be worked out.
    struct Replay {
        RunLog log;
        Run::Feeds feeds;
        Scenario scenario;
        bool sameFrames = true;
    };

    /// A replay that is on its way, and what has been asked for meanwhile that can wait for its end.
    struct Pending {
        Replay replay;
        Scenario wanted;
        std::optional<event::Restarted> restart;
        bool endsScript = false;
        /// Where the cursor was, if the run on show gave up that part to make room for the replay.
        std::optional<Moment> lostCursor;
    };

    Replay latestReplay() const;
    void replayWith(const Scenario& wanted, int forcedLane = -1);
    /// With `addsOneLane`, the replay is of the run on show and one more lane.
    void build(Replay replay, bool addsOneLane = false);
    bool refusesScriptOf(const Run& built);
    void finishBuild(std::unique_ptr<Run> built, const Scenario& scenario, bool sameFrames);
    void postChanges(const Scenario& wanted);
    void restoreInputs(const PlaylistPtr& levels);
    event::Restarted currentOpening() const;

    Scenario m_scenario = firstScenario();
    Transport m_transport;
    std::optional<Pending> m_pending;
    /// One thread, so that a replay that was given up has freed its memory before the next begins.
    JobPool m_pool{1};
    Job m_job{m_pool};
    std::int64_t m_byteLimit = limits::runBytes;
    Keys m_keys;
    std::optional<Vec> m_viewSize;
    int m_selectedLane = 0;
};

} // namespace loopscope
