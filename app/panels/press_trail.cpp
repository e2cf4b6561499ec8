#include "app/panels/press_trail.h"

#include "app/session/session.h"

namespace loopscope {

PressTrail::PressTrail(Session& session) : m_session(session)
{
    setObjectName("pressTrail");
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setAlignment(Qt::AlignTop);
    setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(2 * fontMetrics().lineSpacing()); // a change of its text must not lay the window out again
    connect(this, &QLabel::linkActivated, this, &PressTrail::go);
    connect(&session.transport(), &Transport::runChanged, this, [this] { m_lane = -1; });
}

void PressTrail::refresh()
{
    const Run& run = m_session.run();
    const int lane = m_session.inspectedLane();
    const Lane& own = m_session.shown().lanes()[lane];
    const std::int64_t frame = own.lastFrame().number;
    const bool isMoving = m_session.transport().isPlaying();
    std::optional<KeyPress> press = latestPress(run, m_session.shown().moment());
    // Its links lead to frames within its way, where it must still be the one that is told of.
    const bool isUnderWay =
        lane == m_lane && frame >= m_journey.seenIn && frame <= std::max(m_journey.usedIn, m_journey.shownIn);
    if (!isMoving && press && m_session.shown().time() - press->moment.time > std::chrono::seconds(2))
        press.reset();
    if (!isMoving && isUnderWay && (!press || press->moment <= m_press.moment))
        press = m_press;
    else if (!press && !isMoving && frame > run.trace(lane).first() + 1)
        press = KeyPress{run.momentOf(lane, frame - 1)};
    if (!press || !own.hasLoop()) {
        m_lane = -1;
        setText(own.hasLoop() ? tr("Press an arrow key, or pause, to follow a key press to the screen.")
                              : QString());
        return;
    }
    const bool isSame = lane == m_lane && press->moment == m_press.moment;
    if (isSame && (m_journey.shownIn > 0 || m_journey.isLost || frame - m_journey.seenIn > 2000))
        return;
    m_lane = lane;
    m_press = *press;
    m_journey = followPress(run, lane, m_press);
    setText(describe());
}

QString PressTrail::describe() const
{
    const auto link = [](const char* kind, std::int64_t frame) {
        return QString("<a href='%1'>%2</a>").arg(kind, tr("frame %L1").arg(frame));
    };
    const Keys& keys = m_press.pressed;
    if (m_journey.seenIn == 0)
        return {};
    const QString seen =
        (keys == Keys() ? tr("A key that was pressed now would be read in %1.")
                        : tr("The press of %2 was read in %1."))
            .arg(link("seen", m_journey.seenIn))
            .replace("%2", QString(keys.left ? "←" : "") + (keys.right ? "→" : "") + (keys.up ? "↑" : ""));
    if (m_journey.isLost)
        return seen + ' ' + tr("It was let go before any step ran, and so was lost.");
    if (m_journey.usedIn == 0)
        return seen + ' ' + tr("No step has used it yet.");
    if (m_journey.shownIn == 0)
        return seen + ' ' +
               tr("The first step of %1 uses it, and is not on the screen yet.")
                   .arg(link("used", m_journey.usedIn));
    return seen + ' ' +
           tr("The first step of %1 uses it, and %2 shows all of that step, %3 ms after the reading.")
               .arg(link("used", m_journey.usedIn), link("shown", m_journey.shownIn),
                    QString::number(m_journey.latency * 1000, 'f', 1));
}

void PressTrail::go(const QString& link)
{
    if (m_lane < 0)
        return;
    const int lane = m_lane;
    const std::int64_t frame = link == "seen"   ? m_journey.seenIn
                               : link == "used" ? m_journey.usedIn
                                                : m_journey.shownIn;
    m_session.transport().goTo(m_session.run().momentOf(lane, frame));
    if (link == "used")
        m_session.transport().showSubStep(lane, 1);
}

} // namespace loopscope
