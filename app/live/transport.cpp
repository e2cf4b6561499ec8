#include "app/live/transport.h"

#include "app/live/feed_driver.h"
#include "app/live/pacer_driver.h"
#include "app/live/threaded_frames.h"

#include <utility>

namespace loopscope {
namespace {

/// A run's own past, as frames to play again.
class PastFrames final : public FrameFeed {
public:
    PastFrames(const Run& run, std::int64_t after) : m_run(run), m_frame(after) {}

    std::optional<Nanoseconds> next(Nanoseconds /*work*/) override
    {
        if (m_frame >= m_run.lastFrame())
            return std::nullopt;
        ++m_frame;
        return m_run.timeOf(m_frame) - m_run.timeOf(m_frame - 1);
    }

private:
    const Run& m_run;
    std::int64_t m_frame;
};

/// Keeps the thread busy, and returns for how long.
Nanoseconds spendLoad(Nanoseconds cost, double speed)
{
    // Deep in a spiral, the window must still come up for air so that the load can be turned down.
    const Nanoseconds length = fromSeconds(std::min(toSeconds(cost) / speed, 1.0));
    QElapsedTimer clock;
    clock.start();
    while (clock.nsecsElapsed() < length.count())
        ;
    return length;
}

} // namespace

Transport::Transport(QObject* parent) : QObject(parent), m_run(std::make_unique<Run>(Scenario().setup()))
{
    setFrames({});
}

Transport::~Transport() = default;

void Transport::play()
{
    if (m_frames.endsBy(shown().frame()))
        goTo(0);
    else if (m_past)
        show(m_past->frame() < m_run->lastFrame() ? std::optional(m_run->at(m_past->frame())) : std::nullopt);
    m_playing = true;
    drive();
    emit stateChanged();
}

void Transport::pause()
{
    m_playing = false;
    drive();
    emit stateChanged();
}

void Transport::togglePlay()
{
    if (m_playing)
        pause();
    else
        play();
}

void Transport::stepForward()
{
    if (shown().frame() < m_run->lastFrame()) {
        goTo(shown().frame() + 1);
        return;
    }
    pause();
    if (const auto delta = m_suspended ? std::nullopt : m_source->single())
        advance(*delta);
    show(std::nullopt);
}

void Transport::goTo(std::int64_t frame)
{
    m_playing = false;
    show(m_run->at(frame));
}

void Transport::goLive()
{
    show(std::nullopt);
    if (!m_frames.endsBy(m_run->lastFrame()))
        play();
}

void Transport::showSubStep(int lane, int stepsRun)
{
    m_playing = false;
    show(m_run->partWay(shown().frame(), lane, stepsRun), stepsRun);
}

void Transport::show(std::optional<World> past, std::optional<int> stepsRun)
{
    m_past = std::move(past);
    m_stepsRun = stepsRun;
    adopt(m_reviewer,
          m_past ? std::make_unique<FeedDriver>(std::make_shared<PastFrames>(*m_run, m_past->frame()),
                                                FeedDriver::Nature::Recorded)
                 : nullptr);
    if (m_reviewer) {
        connect(m_reviewer.get(), &FrameDriver::frameDue, this, &Transport::reviewNext);
        connect(m_reviewer.get(), &FrameDriver::ranOut, this, [this] { show(std::nullopt); });
    }
    drive();
    emit moved();
    emit stateChanged();
}

void Transport::reviewNext()
{
    m_run->replayTo(*m_past, m_past->frame() + 1);
}

void Transport::cutHere()
{
    if (!m_past || m_suspended)
        return;
    m_run->rewind(m_past->frame());
    m_meter.truncate(m_run->lastFrame());
    m_past.reset();
    setFrames(m_frames);
    emit wasCut();
    emit runChanged();
    show(std::nullopt);
}

void Transport::setSpeed(double speed)
{
    m_speed = speed;
    drive();
    emit stateChanged();
}

void Transport::hitch(Nanoseconds length)
{
    m_source->stall(length);
    // A picture that stands still for this long looks like a hang.
    if (const double seconds = toSeconds(length) / m_speed; seconds >= 1 && m_playing)
        emit notice(tr("One frame is stalling for %1 s.").arg(seconds, 0, 'f', 1));
}

void Transport::setHidden(bool hidden)
{
    if (std::exchange(m_hidden, hidden) && !hidden && m_playing && !m_past && !m_frames.isList() &&
        m_run->lastFrame() > 0)
        post(event::Refocused{});
    drive();
}

void Transport::setSuspended(bool suspended)
{
    m_suspended = suspended;
    drive();
}

void Transport::replaceRun(std::unique_ptr<Run> run, const FramesChoice& frames, bool sameFrames)
{
    const auto cursor = sameFrames && m_past ? std::optional(m_past->frame()) : std::nullopt;
    adopt(m_reviewer, nullptr);
    m_past.reset();
    // The graphs point into the old run until they hear of the new one.
    const std::unique_ptr<Run> old = std::exchange(m_run, std::move(run));
    m_run->setLoad(m_load);
    if (!sameFrames) {
        m_meter.clear();
        m_pauseAt.reset();
        setFrames(frames);
    }
    emit runChanged();
    show(cursor ? std::optional(m_run->at(*cursor)) : std::nullopt);
}

void Transport::setFrames(const FramesChoice& frames)
{
    m_frames = frames;
    if (frames.kind == FramesChoice::Live) {
        adopt(m_source, std::make_unique<PacerDriver>(pacerNamed(frames.pacer), frames.hz()));
    } else {
        using Nature = FeedDriver::Nature;
        const Nature nature = frames.kind == FramesChoice::Followed ? Nature::Arriving
                              : frames.isList()                     ? Nature::Recorded
                                                                    : Nature::Simulated;
        const auto work = [this] { return m_load.of(m_run->now().lead().lastFrame().stepping.steps); };
        adopt(m_source, std::make_unique<FeedDriver>(frames.makeFeed(m_run->lastFrame()), nature, work));
    }
    connect(m_source.get(), &FrameDriver::frameDue, this, &Transport::advance);
    connect(m_source.get(), &FrameDriver::ranOut, this, &Transport::pause);
    drive();
}

void Transport::setLoad(Load load)
{
    m_load = load;
    m_run->setLoad(load);
}

void Transport::post(Event event)
{
    const bool isInput = std::holds_alternative<event::KeysChanged>(event);
    const bool isSeenOnlyOnStage = std::holds_alternative<event::ViewResized>(event) ||
                                   std::holds_alternative<event::LevelsEdited>(event);
    m_run->post(std::move(event));
    if (isSeenOnlyOnStage)
        emit moved();
    else if (!isInput)
        emit runChanged();
}

/// The old driver may be in the middle of its own signal.
void Transport::adopt(std::unique_ptr<FrameDriver>& slot, std::unique_ptr<FrameDriver> driver)
{
    if (FrameDriver* old = std::exchange(slot, std::move(driver)).release()) {
        old->setRunning(false);
        old->disconnect(this);
        old->setParent(this);
        old->deleteLater();
    }
    if (slot) {
        connect(slot.get(), &FrameDriver::caughtUp, this, &Transport::moved);
        connect(slot.get(), &FrameDriver::notice, this, &Transport::notice);
    }
}

void Transport::drive()
{
    const bool isMoving = m_playing && !m_suspended;
    for (FrameDriver* driver : {m_source.get(), m_reviewer.get()}) {
        if (driver == nullptr)
            continue;
        driver->setSpeed(m_speed);
        driver->setHeld(m_hidden);
        driver->setRunning(isMoving && (driver == m_reviewer.get()) == isInPast());
    }
    for (const auto& feed : m_run->ownFeeds()) {
        if (auto* live = dynamic_cast<ThreadedFrames*>(feed.get()))
            live->setPace(isMoving && !m_past, m_hidden, m_speed);
    }
}

void Transport::advance(Nanoseconds delta)
{
    QElapsedTimer clock;
    clock.start();
    const bool wasWhole = m_run->firstFrame() == 0;
    try {
        m_run->advance(delta);
    } catch (const InputError& error) {
        pause();
        emit notice(error.what());
        return;
    }
    const bool isLive = m_frames.kind == FramesChoice::Live && m_playing;
    m_meter.record(m_run->trace(0), isLive, m_speed);
    const int steps = m_run->now().lead().lastFrame().stepping.steps;
    if (isLive)
        spendLoad(m_load.step * steps, m_speed);
    const Nanoseconds update(clock.nsecsElapsed());
    m_meter.worked(update, isLive ? spendLoad(m_load.draw, m_speed) : Nanoseconds(0));
    if (wasWhole && m_run->firstFrame() > 0)
        emit notice(
            tr("The run has reached its limit of 2 GiB, so its oldest frames are now being dropped."));
    if (m_pauseAt && m_run->now().time() >= *m_pauseAt) {
        m_pauseAt.reset();
        pause();
    }
}

} // namespace loopscope
