#pragma once

#include "app/live/cost_meter.h"
#include "app/live/frame_driver.h"
#include "app/live/scenario.h"
#include "core/run/run.h"

namespace loopscope {

/// Moves a run through time: live at its head, or back and forth through its past.
class Transport : public QObject {
    Q_OBJECT

public:
    explicit Transport(QObject* parent = nullptr);
    ~Transport() override;

    const Run& run() const { return *m_run; }
    const FrameCosts& costs() const { return m_meter.costs(); }
    /// What the stage shows: the present, or the frame at the cursor.
    const World& shown() const { return m_past ? *m_past : m_run->now(); }
    bool isInPast() const { return m_past.has_value(); }
    /// Set while one frame is shown part-way through its steps.
    std::optional<int> stepsRun() const { return m_stepsRun; }
    bool isPlaying() const { return m_playing; }
    double speed() const { return m_speed; }

    /// From the past it plays what was recorded, and carries on live once it reaches the present.
    void play();
    void pause();
    void togglePlay();
    void stepForward();
    void goTo(std::int64_t frame);
    void goLive();
    void showSubStep(int lane, int stepsRun);
    /// Forgets all that came after the frame shown, which becomes the present.
    void cutHere();

    void setSpeed(double speed);
    void hitch(Nanoseconds length);
    void setHidden(bool hidden);
    /// Pauses once, when the clock reaches this.
    void pauseAt(std::optional<Nanoseconds> time) { m_pauseAt = time; }
    CostMeter& meter() { return m_meter; }

    /// `sameFrames` keeps the measured costs and the place of the cursor.
    void replaceRun(std::unique_ptr<Run> run, const FramesChoice& frames, bool sameFrames);
    void setFrames(const FramesChoice& frames);
    void setLoad(Load load);
    /// To the present, wherever the cursor is.
    void post(Event event);
    /// Frames stop while a replacement for the run is being worked out.
    void setSuspended(bool suspended);
    /// A followed list has grown.
    void framesArrived() { drive(); }

signals:
    /// shown() is another frame, and the traces may have grown.
    void moved();
    /// The run was replaced or cut back, or an event changed it.
    void runChanged();
    /// The present was cut back, and has the keys and levels of that time.
    void wasCut();
    /// Playing or not, in the past or not, the speed.
    void stateChanged();
    void notice(const QString& text);

private:
    void drive();
    void adopt(std::unique_ptr<FrameDriver>& slot, std::unique_ptr<FrameDriver> driver);
    void advance(Nanoseconds delta);
    void reviewNext();
    void show(std::optional<World> past, std::optional<int> stepsRun = {});

    std::unique_ptr<Run> m_run;
    FramesChoice m_frames;
    std::unique_ptr<FrameDriver> m_source;
    std::unique_ptr<FrameDriver> m_reviewer;
    std::optional<World> m_past;
    std::optional<int> m_stepsRun;
    std::optional<Nanoseconds> m_pauseAt;
    Load m_load;
    CostMeter m_meter;
    double m_speed = 1;
    bool m_playing = false;
    bool m_hidden = false;
    bool m_suspended = false;
};

} // namespace loopscope
