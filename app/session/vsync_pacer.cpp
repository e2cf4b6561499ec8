#include "app/session/vsync_pacer.h"

#include <QGuiApplication>
#include <QOpenGLContext>
#include <QThread>
#include <QWindow>

namespace loopscope {

VsyncPacer::VsyncPacer(double hz, double speed, PacingTime& time) : Pacer(hz, speed, time) {}

VsyncPacer::~VsyncPacer() = default;

bool VsyncPacer::areThrottled(std::span<const Nanoseconds> swapTimes)
{
    // The first swaps only fill the driver's queue. No display refreshes within 1.5 ms.
    const auto settled = swapTimes.subspan(swapTimes.size() / 3);
    std::size_t waits = 0;
    for (std::size_t index = 1; index < settled.size(); ++index)
        waits += settled[index] - settled[index - 1] > std::chrono::microseconds(1500) ? 1 : 0;
    return waits > 0 && waits * 4 >= settled.size() * 3;
}

void VsyncPacer::onTimer()
{
    if (m_state == Untried) {
        m_state = Measuring;
        if (const QString fault = openSurface(); !fault.isEmpty())
            fallBack(fault);
    }
    if (m_state == Measuring) {
        measureSwap();
        timer().start(0);
        return;
    }
    if (m_state == Swapping && !swap())
        fallBack(tr("its GL surface was lost"));
    if (runFrame(time().now()))
        timer().start(m_state == Swapping ? 0 : wholeMilliseconds());
}

QString VsyncPacer::openSurface()
{
    if (speed() != 1)
        return tr("a display cannot change its speed");
    if (qobject_cast<QGuiApplication*>(qApp) == nullptr || QGuiApplication::platformName() == "offscreen")
        return tr("there is no display");
    if (thread() != qApp->thread())
        return tr("only the first lane can wait for the display");
    QSurfaceFormat format;
    format.setSwapInterval(1);
    m_context = std::make_unique<QOpenGLContext>();
    m_context->setFormat(format);
    if (!m_context->create())
        return tr("there is no OpenGL");
    m_surface = std::make_unique<QWindow>();
    m_surface->setSurfaceType(QSurface::OpenGLSurface);
    m_surface->setFormat(format);
    const QWindowList windows = QGuiApplication::topLevelWindows();
    const auto shown = std::ranges::find_if(windows, &QWindow::isExposed);
    QWindow* parent = shown != windows.end() ? *shown : nullptr;
    // Wayland never shows a tooltip that has no parent.
    m_surface->setFlags((parent != nullptr ? Qt::ToolTip : Qt::Window) | Qt::FramelessWindowHint |
                        Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
    if (parent != nullptr) {
        m_surface->setTransientParent(parent);
        m_surface->setPosition(parent->position()); // so that it waits for the same screen
    }
    m_surface->resize(2, 2);
    m_surface->show();
    m_opened = time().now();
    return {};
}

bool VsyncPacer::swap()
{
    if (!m_surface->isExposed() || !m_context->makeCurrent(m_surface.get()))
        return false;
    m_context->swapBuffers(m_surface.get());
    return true;
}

void VsyncPacer::measureSwap()
{
    constexpr std::size_t trialSwaps = 18;
    if (swap())
        m_trialSwaps.push_back(time().now());
    else if (time().now() - m_opened > std::chrono::seconds(1))
        fallBack(tr("its GL surface was never shown"));
    if (m_trialSwaps.size() < trialSwaps)
        return;
    if (areThrottled(m_trialSwaps))
        m_state = Swapping;
    else
        fallBack(tr("buffer swaps do not wait for this display"));
}

void VsyncPacer::fallBack(const QString& why)
{
    m_state = FallenBack;
    m_context.reset();
    m_surface.reset();
    emit fellBack(tr("vsync is pacing as timeout does, because %1").arg(why));
}

} // namespace loopscope
