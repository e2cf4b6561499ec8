#pragma once

#include <loopscope/loop.h>

#include <QElapsedTimer>
#include <QTimer>

namespace loopscope {

/// Decides when live frames happen. `speed` slows the frames and their timestamps together, so a loop sees
/// the same deltas at any speed.
class Pacer : public QObject, public FrameSource {
    Q_OBJECT

public:
    Pacer(double hz, double speed);

    void start(Listener listener) final;
    void stop() final;

    /// Deadlines that were missed.
    qint64 skipped() const { return m_skipped; }

signals:
    /// It cannot pace as its rule says, and goes on another way.
    void fellBack(const QString& why);

protected:
    /// Arms the timer for the first frame.
    virtual void begin() = 0;
    virtual void onTimer() = 0;

    /// Runs a frame. False if the listener stopped or restarted the pacer, which must then not be re-armed.
    bool runFrame(Nanoseconds now);

    Nanoseconds elapsed() const { return Nanoseconds(m_clock.nsecsElapsed()); }
    double speed() const { return m_speed; }
    /// In real time.
    double realHz() const { return m_hz * m_speed; }
    /// 1000 / rate, cut down to whole milliseconds as most programs do it, in real time.
    int wholeMilliseconds() const;
    QTimer& timer() { return m_timer; }
    void countSkipped(qint64 deadlines) { m_skipped += deadlines; }

private:
    double m_hz;
    double m_speed;
    QTimer m_timer;
    QElapsedTimer m_clock;
    Listener m_listener;
    int m_stops = 0;
    qint64 m_skipped = 0;
};

struct PacerInfo {
    QString id;
    const char* englishSummary;
    QString origin;
    std::unique_ptr<Pacer> (*make)(double hz, double speed);

    QString summary() const;
};

const std::vector<PacerInfo>& allPacers();

/// Throws InputError, which lists the pacers.
const PacerInfo& pacerNamed(const QString& id);

} // namespace loopscope
