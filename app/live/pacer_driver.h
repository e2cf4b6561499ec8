#pragma once

#include "app/live/frame_driver.h"
#include "app/live/pacer.h"

namespace loopscope {

/// Live frames, from a pacer.
class PacerDriver final : public FrameDriver {
public:
    PacerDriver(const PacerInfo& pacer, double hz);

    void setRunning(bool running) override;
    void setHeld(bool held) override;
    void stall(Nanoseconds length) override;
    void setSpeed(double speed) override;
    std::optional<Nanoseconds> single() override;

private:
    void startOrStop();
    void onFrame(Nanoseconds now);

    const PacerInfo& m_info;
    double m_hz;
    double m_speed = 0;
    std::unique_ptr<Pacer> m_pacer;
    QTimer m_stall;
    std::optional<Nanoseconds> m_baseline;
    Nanoseconds m_stallAsked{};
    bool m_running = false;
    bool m_held = false;
    bool m_pacing = false;
};

} // namespace loopscope
