#pragma once

#include "app/session/frame_driver.h"
#include "core/run/lane_names.h"
#include "core/run/run.h"

#include <bitset>

namespace loopscope {

/// Moves a run through time: live at its head, or back and forth through its past.
class Transport : public QObject {
    Q_OBJECT

public:
    struct DrawTimes {
        Nanoseconds stage{};
        Nanoseconds tool{};
    };

    /// `scenario` is the one that is running, whose frames and load are read from there as they are needed.
    Transport(const Scenario& scenario, PacingTime& time);
    ~Transport() override;

    const Run& run() const { return *m_run; }
    /// What the stage shows: the present, or the moment at the cursor.
    const World& shown() const { return m_past ? *m_past : m_run->now(); }
    /// As the lanes are in what is shown.
    const std::vector<LaneName>& laneNames() const { return m_names; }
    bool isInPast() const { return m_past.has_value(); }
    /// Whether what is shown is the end of frames that have one.
    bool isAtEnd();
    /// Set while one frame is shown part-way through its steps.
    std::optional<int> stepsRun() const { return m_stepsRun; }
    bool isPlaying() const { return m_playing; }
    double speed() const { return m_speed; }
    PacingTime& time() const { return m_time; }

    /// From the past it plays what was recorded, and carries on live once it reaches the present.
    void play();
    void pause();
    void togglePlay();
    /// By one stop of the run's Timeline.
    void stepForward();
    void stepBack();
    void goTo(Moment moment);
    void goLive();
    void showSubStep(int lane, int stepsRun);
    void setSpeed(double speed);
    void hitch(Nanoseconds length);
    void setHidden(bool hidden);
    /// Pauses once, when the clock reaches this.
    void pauseAt(std::optional<Nanoseconds> time) { m_pauseAt = time; }
    /// A followed list has grown.
    void framesArrived() { drive(); }
    /// `take` gives the time spent on drawing since it was last called.
    void setDrawTimes(std::function<DrawTimes()> take) { m_takeDrawTimes = std::move(take); }

    // The rest is for the session, which decides what becomes of the run.

    /// `sameFrames` keeps the measured costs and the place of the cursor.
    void replaceRun(std::unique_ptr<Run> run, bool sameFrames);
    /// Call when the scenario's shared frames have changed.
    void restartFrames();
    /// To the present, wherever the cursor is.
    void post(Event event);
    /// Forgets all that came after the moment shown, which becomes the present.
    void cutHere();
    /// Frames stop while a replacement for the run is being worked out.
    void setSuspended(bool suspended);
    /// The game waits, as if paused. Frames that come from another program do not.
    void setBehindDialog(bool isBehind);
    /// See Run::shrinkTo().
    void shrinkRunTo(std::int64_t bytes);

signals:
    /// shown() is another moment, and the traces may have grown.
    void moved();
    /// The run was replaced or cut back, or an event changed it.
    void runChanged();
    void laneNamesChanged();
    void wasCut();
    /// Playing or not, in the past or not, the speed.
    void stateChanged();
    void scriptFailed(const loopscope::InputError& error, const loopscope::LoopScript* script);
    void notice(const QString& text);

private:
    void drive();
    void adopt(std::unique_ptr<FrameDriver>& slot, std::unique_ptr<FrameDriver> driver);
    bool areSharedFramesOver() const;
    void advance(Nanoseconds delta);
    void spendLoadAndMeasure(Nanoseconds began);
    std::optional<Moment> stopAfter(Moment moment) const;
    void reviewNext();
    void show(std::optional<World> past, std::optional<int> stepsRun = {});
    void renewNames();
    void noticeScripts();

    const Scenario& m_scenario;
    PacingTime& m_time;
    std::unique_ptr<Run> m_run;
    std::unique_ptr<FrameDriver> m_source;
    std::unique_ptr<FrameDriver> m_reviewer; ///< plays the past
    std::optional<World> m_past;
    std::optional<int> m_stepsRun;
    std::optional<Nanoseconds> m_pauseAt;
    std::vector<LaneName> m_names;
    std::bitset<limits::lanes> m_failedScripts;
    std::int64_t m_traitsLearnt = 0;
    std::function<DrawTimes()> m_takeDrawTimes = [] { return DrawTimes(); };
    Nanoseconds m_lastUpdate{};
    Nanoseconds m_lastDrawLoad{};
    double m_speed = 1;
    bool m_playing = false;
    bool m_hidden = false;
    bool m_suspended = false;
    bool m_isBehindDialog = false;
};

} // namespace loopscope
