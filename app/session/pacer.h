#pragma once

#include "app/session/pacing_time.h"

#include <loopscope/loop.h>

#include <QObject>

namespace loopscope {

/// Decides when live frames happen. `speed` slows the frames and their timestamps together, so a loop sees
/// the same deltas at any speed.
class Pacer : public QObject, public FrameSource {
    Q_OBJECT

public:
    /// `id` is one of allPacers(). Throws InputError for any other.
    static std::unique_ptr<Pacer> make(std::string_view id, double hz, double speed, PacingTime& time);

    Pacer(double hz, double speed, PacingTime& time);

    void start(Listener listener) final;
    void stop() final;

    /// Deadlines that were missed.
    qint64 skipped() const { return m_skipped; }

signals:
    /// It cannot pace as its rule says, and goes on another way.
    void fellBack(const QString& why);

protected:
    /// Arms the timer for the first frame.
    virtual void begin() { timer().start(0); }
    virtual void onTimer() = 0;

    /// Runs a frame. False if the listener stopped or restarted the pacer, which must then not be re-armed.
    bool runFrame(Nanoseconds now);

    PacingTime& time() const { return m_time; }
    PacingTime::Timer& timer() { return *m_timer; }
    double speed() const { return m_speed; }
    /// In real time.
    double realHz() const { return m_hz * m_speed; }
    /// 1000 / rate, cut down to whole milliseconds as most programs do it, in real time.
    int wholeMilliseconds() const;
    void countSkipped(qint64 deadlines) { m_skipped += deadlines; }

private:
    double m_hz;
    double m_speed;
    PacingTime& m_time;
    Nanoseconds m_madeAt;
    std::unique_ptr<PacingTime::Timer> m_timer;
    Listener m_listener;
    int m_stops = 0;
    qint64 m_skipped = 0;
};

} // namespace loopscope
