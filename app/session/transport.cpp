#include "app/session/transport.h"

#include "core/qt/platform.h"

namespace loopscope {

Transport::Transport(const Scenario& scenario, PacingTime& time)
    : m_scenario(scenario), m_time(time), m_run(std::make_unique<Run>(scenario))
{
    renewNames();
    restartFrames();
}

Transport::~Transport() = default;

bool Transport::areSharedFramesOver() const
{
    const Frames& frames = m_scenario.frames;
    return frames.hasEnd() && m_run->now().moment().sharedFrames >= std::ssize(*frames.deltas);
}

bool Transport::isAtEnd()
{
    return shown().moment() == m_run->now().moment() && areSharedFramesOver() &&
           !m_run->untilOwnFrame(m_scenario.load);
}

void Transport::play()
{
    if (isAtEnd())
        goTo({});
    else if (m_past)
        show(stopAfter(m_past->moment()) ? std::optional(m_run->at(m_past->moment())) : std::nullopt);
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

std::optional<Moment> Transport::stopAfter(Moment moment) const
{
    const Timeline timeline = m_run->timeline();
    const std::int64_t next = timeline.after(moment);
    return next < timeline.size() ? std::optional(timeline[next].end) : std::nullopt;
}

void Transport::stepForward()
{
    if (const auto next = stopAfter(shown().moment())) {
        goTo(*next);
        return;
    }
    pause();
    if (const auto delta = m_suspended ? std::nullopt : m_source->single())
        advance(*delta);
    show(std::nullopt);
}

void Transport::stepBack()
{
    const Timeline timeline = m_run->timeline();
    const Moment from = shown().moment();
    std::int64_t stop = timeline.after(from) - 1;
    while (stop >= timeline.first() && timeline[stop].end >= from)
        --stop;
    goTo(stop >= timeline.first() ? timeline[stop].end : Moment());
}

void Transport::goTo(Moment moment)
{
    m_playing = false;
    show(m_run->at(moment));
}

void Transport::goLive()
{
    show(std::nullopt);
    if (!isAtEnd())
        play();
}

void Transport::showSubStep(int lane, int stepsRun)
{
    m_playing = false;
    show(m_run->partWay(shown().moment(), lane, stepsRun), stepsRun);
}

void Transport::show(std::optional<World> past, std::optional<int> stepsRun)
{
    m_past = std::move(past);
    m_stepsRun = stepsRun;
    const auto untilNextStop = [this](Nanoseconds /*work*/) {
        const auto next = stopAfter(shown().moment());
        return next ? std::optional(next->time - shown().time()) : std::nullopt;
    };
    adopt(m_reviewer, m_past ? FrameDriver::forFeed(untilNextStop, {.kind = Frames::Captured}, m_time,
                                                    [] { return Nanoseconds(0); })
                             : nullptr);
    if (m_reviewer) {
        connect(m_reviewer.get(), &FrameDriver::frameDue, this, &Transport::reviewNext);
        connect(m_reviewer.get(), &FrameDriver::ranOut, this, [this] { show(std::nullopt); });
    }
    renewNames();
    drive();
    emit moved();
    emit stateChanged();
}

void Transport::reviewNext()
{
    const Moment from = m_past->moment();
    m_run->replayTo(*m_past, stopAfter(from).value_or(from));
    const std::vector<LoggedEvent>& events = m_run->log().events;
    if (const auto next = std::ranges::lower_bound(events, from, {}, &LoggedEvent::moment);
        next != events.end() && next->moment < m_past->moment())
        renewNames();
}

void Transport::renewNames()
{
    if (std::exchange(m_names, loopscope::laneNames(shown())) != m_names)
        emit laneNamesChanged();
}

/// A script can fail at any frame, and its step and its accumulator are known only once it has run.
void Transport::noticeScripts()
{
    std::int64_t learnt = 0;
    for (int lane = 0; lane < m_run->laneCount(); ++lane) {
        const LaneChoice& choice = m_run->log().scenario.lanes[lane];
        learnt += choice.script() != nullptr ? choice.givenSteps->traitsSoFar.size() : 0;
        const std::optional<InputError> failure = m_run->scriptFailure(lane);
        const bool isNews = failure && !m_failedScripts[lane];
        m_failedScripts[lane] = failure.has_value();
        if (isNews)
            emit scriptFailed(*failure, choice.script());
    }
    if (std::exchange(m_traitsLearnt, learnt) != learnt && learnt > 0)
        emit runChanged();
}

void Transport::cutHere()
{
    if (!m_past || m_suspended)
        return;
    m_run->rewind(m_past->moment());
    m_past.reset();
    restartFrames();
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
    if (std::exchange(m_hidden, hidden) && !hidden && m_playing && !m_past && m_scenario.frames.isEndless() &&
        m_run->now().moment() > Moment())
        post(event::Refocused{});
    drive();
}

void Transport::setBehindDialog(bool isBehind)
{
    m_isBehindDialog = isBehind;
    drive();
}

void Transport::setSuspended(bool suspended)
{
    m_suspended = suspended;
    drive();
}

void Transport::shrinkRunTo(std::int64_t bytes)
{
    if (m_run->bytesUsed() <= bytes)
        return;
    m_run->shrinkTo(bytes);
    platform::releaseFreedMemory();
    emit runChanged();
    if (m_past)
        show(m_run->at(m_past->moment()));
}

void Transport::replaceRun(std::unique_ptr<Run> run, bool sameFrames)
{
    const auto cursor = sameFrames && m_past ? std::optional(m_past->moment()) : std::nullopt;
    adopt(m_reviewer, nullptr);
    m_past.reset();
    // The graphs point into the old run until they hear of the new one.
    std::unique_ptr<Run> old = std::exchange(m_run, std::move(run));
    m_names = loopscope::laneNames(shown());
    if (sameFrames) {
        m_run->keepMeasurementsOf(*old);
    } else {
        m_pauseAt.reset();
        restartFrames();
    }
    emit runChanged();
    old.reset();
    platform::releaseFreedMemory();
    show(cursor ? std::optional(m_run->at(*cursor)) : std::nullopt);
    if (m_run->hasDroppedTraces())
        emit notice(QString::fromStdString(whatWasDropped(*m_run)));
    m_failedScripts.reset();
    noticeScripts();
}

void Transport::restartFrames()
{
    const Frames& frames = m_scenario.frames;
    // Once the shared frames are over, the wait is for the next frame of a lane that lasts longer.
    const auto feed = [this, shared = frames.makeFeed(m_run->now().moment().sharedFrames)](Nanoseconds work) {
        return areSharedFramesOver() ? m_run->untilOwnFrame(m_scenario.load) : shared(work);
    };
    const auto work = [this] {
        return m_scenario.load.of(m_run->now().lanes().front().lastFrame().stepping.steps);
    };
    adopt(m_source, frames.needsPacer() ? FrameDriver::forPacer(frames, m_time)
                                        : FrameDriver::forFeed(feed, frames, m_time, work));
    connect(m_source.get(), &FrameDriver::frameDue, this, &Transport::advance);
    connect(m_source.get(), &FrameDriver::ranOut, this, &Transport::pause);
    drive();
}

void Transport::post(Event event)
{
    const bool isInput = std::holds_alternative<event::KeysChanged>(event);
    const bool isSeenOnlyOnStage = std::holds_alternative<event::ViewResized>(event) ||
                                   std::holds_alternative<event::LevelsEdited>(event);
    const bool wasWhole = m_run->log().isWhole;
    const Moment earliest = m_run->earliest();
    m_run->post(std::move(event));
    if (wasWhole != m_run->log().isWhole || earliest != m_run->earliest()) {
        emit runChanged();
        if (m_past)
            show(m_run->at(m_past->moment()));
        emit notice(QString::fromStdString(whatWasDropped(*m_run)));
    }
    if (isSeenOnlyOnStage) {
        emit moved();
    } else if (!isInput) {
        renewNames();
        emit runChanged();
    }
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
    const bool isMoving = m_playing && !m_suspended &&
                          !(m_isBehindDialog && (isInPast() || !m_scenario.frames.isOfAnotherProgram()));
    for (FrameDriver* driver : {m_source.get(), m_reviewer.get()}) {
        if (driver == nullptr)
            continue;
        driver->setSpeed(m_speed);
        driver->setHeld(m_hidden);
        driver->setRunning(isMoving && (driver == m_reviewer.get()) == isInPast());
    }
    for (const FrameFeed& feed : m_run->ownFeeds()) {
        if (const auto* paced = feed.target<PacedFeed>())
            paced->setPace(isMoving && !m_past, m_hidden, m_speed);
    }
}

void Transport::advance(Nanoseconds delta)
{
    const Nanoseconds began = m_time.now();
    const auto droppedBefore = std::pair(m_run->hasDroppedTraces(), m_run->log().isWhole);
    try {
        if (areSharedFramesOver())
            m_run->wait(delta, m_scenario.load);
        else
            m_run->advance(delta, m_scenario.load);
    } catch (const InputError& error) {
        pause();
        emit notice(error.what());
        return;
    }
    if (m_scenario.frames.needsPacer() && m_playing)
        spendLoadAndMeasure(began);
    noticeScripts();
    if (droppedBefore != std::pair(m_run->hasDroppedTraces(), m_run->log().isWhole)) {
        emit runChanged();
        emit notice(QString::fromStdString(whatWasDropped(*m_run)));
    }
    if (m_pauseAt && m_run->now().time() >= *m_pauseAt) {
        m_pauseAt.reset();
        pause();
    }
}

/// A frame's delta is the time since the frame before, so it is that frame's work which is recorded against
/// it.
void Transport::spendLoadAndMeasure(Nanoseconds began)
{
    const DrawTimes drawing = m_takeDrawTimes();
    for (const auto& [series, cost] : {std::pair(seriesName::updateCost, m_lastUpdate),
                                       {seriesName::stageCost, drawing.stage + m_lastDrawLoad},
                                       {seriesName::toolCost, drawing.tool}})
        m_run->measure(0, series, "ms", static_cast<float>(toMs(cost) * m_speed));

    const auto spend = [this](Nanoseconds cost) {
        // Deep in a spiral, the window must still answer now and then, so that the load can be turned down.
        const Nanoseconds length = fromSeconds(std::min(toSeconds(cost) / m_speed, 1.0));
        m_time.waitUntil(m_time.now() + length, length);
        return length;
    };
    spend(m_scenario.load.step * m_run->now().lanes().front().lastFrame().stepping.steps);
    m_lastUpdate = m_time.now() - began;
    m_lastDrawLoad = spend(m_scenario.load.draw);
}

} // namespace loopscope
