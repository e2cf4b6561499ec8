#pragma once

#include "app/session/pacer.h"

#include <span>

class QOpenGLContext;
class QWindow;

namespace loopscope {

/// A frame for each buffer swap of a small GL surface of its own. A driver's word that swaps wait for the
/// display is not trusted: they are timed first. Without throttled swaps it paces as `timeout` does, and says
/// so.
class VsyncPacer final : public Pacer {
    Q_OBJECT

public:
    VsyncPacer(double hz, double speed, PacingTime& time);
    ~VsyncPacer() override;

    /// Whether swaps that ended at these times were waiting for a display.
    static bool areThrottled(std::span<const Nanoseconds> swapTimes);

private:
    void onTimer() override;
    QString openSurface();
    void measureSwap();
    void fallBack(const QString& why);
    bool swap();

    std::unique_ptr<QWindow> m_surface;
    std::unique_ptr<QOpenGLContext> m_context;
    std::vector<Nanoseconds> m_trialSwaps;
    enum { Untried, Measuring, Swapping, FallenBack } m_state = Untried;
    Nanoseconds m_opened{};
};

} // namespace loopscope
