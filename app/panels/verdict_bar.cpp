#include "app/panels/verdict_bar.h"

#include "app/graphs/graph_style.h"
#include "app/panels/choosers.h"
#include "app/panels/plain_label.h"
#include "app/session/run_diagnosis.h"
#include "app/session/session.h"
#include "core/run/lane_specs.h"

#include <QBoxLayout>
#include <QEvent>
#include <QMenu>
#include <QToolButton>

namespace loopscope {
namespace {

bool isComparing(const Scenario& scenario)
{
    return std::ranges::any_of(
        scenario.lanes, [](const LaneChoice& lane) { return lane.ownFrames && lane.ownFrames->hasEnd(); });
}

} // namespace

VerdictBar::VerdictBar(Session& session, const RunDiagnosis& diagnosis, QAction* channels)
    : m_session(session),
      m_diagnosis(diagnosis),
      m_verdict(makePlainLabel()),
      m_loop(new QToolButton),
      m_compare(new QToolButton)
{
    setFrameShape(QFrame::StyledPanel);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_verdict->setObjectName("verdict");
    m_verdict->setTextFormat(Qt::RichText);
    m_verdict->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_verdict->setMinimumHeight(2 * fontMetrics().lineSpacing());

    auto* loops = new QMenu(this);
    fillWithLoops(loops, session, [this](const std::string& id) { runLoop(id); });
    m_loop->setObjectName("captureLoop");
    m_loop->setMenu(loops);
    m_loop->setPopupMode(QToolButton::MenuButtonPopup);
    m_compare->setObjectName("captureCompare");
    auto* channelsButton = new QToolButton;
    channelsButton->setDefaultAction(channels);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 6, 8, 6);
    layout->addWidget(m_verdict, 1);
    for (QToolButton* button : {channelsButton, m_compare, m_loop})
        layout->addWidget(button);

    connect(m_loop, &QToolButton::clicked, this, [this] {
        const Scenario scenario = m_session.scenario();
        const std::string own = ownLoopOf(scenario.frames);
        runLoop(scenario.hasLoop() ? "" : own.empty() ? LaneChoice().loop : own);
    });
    connect(m_compare, &QToolButton::clicked, this, &VerdictBar::toggleComparison);
    connect(&diagnosis, &RunDiagnosis::changed, this, &VerdictBar::presentVerdict);
    session.observe(this, [this] { presentButtons(); });
}

void VerdictBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        presentVerdict();
    QFrame::changeEvent(event);
}

void VerdictBar::presentVerdict()
{
    const auto html = [](const std::string& text) { return QString::fromStdString(text).toHtmlEscaped(); };
    const std::vector<LaneReview>& reviews = m_diagnosis.result().reviews;
    QString scope;
    if (const auto& range = m_diagnosis.range())
        scope = tr("From %1 to %2 s:")
                    .arg(toSeconds(range->first), 0, 'f', 2)
                    .arg(toSeconds(range->second), 0, 'f', 2) +
                ' ';
    else if (m_diagnosis.isOfLatestOnly())
        scope = tr("In the latest frames:") + ' ';
    else if (const Frames frames = m_session.running().frames;
             frames.runsAtOnce() && m_session.run().now().moment().sharedFrames < std::ssize(*frames.deltas))
        scope = tr("In the part of the capture that has been played:") + ' ';
    QStringList lines;
    for (const auto& [lane, review] : reviews) {
        const QString verdict = scope + "<b>" + html(review.verdict()) + "</b>";
        if (reviews.size() == 1)
            lines << verdict << html(review.headline());
        else
            lines << QString("<span style='color:%1'>■</span> %2")
                         .arg(laneColour(lane, palette()).name(), verdict);
    }
    m_verdict->setText(lines.isEmpty() ? tr("Looking at the frames…") : lines.join("<br>"));
}

void VerdictBar::presentButtons()
{
    const Scenario scenario = m_session.scenario();
    m_loop->setText(scenario.hasLoop() ? tr("Remove Loops") : tr("Add a Loop"));
    m_loop->setToolTip(
        scenario.hasLoop() ? tr("Go back to the capture alone")
        : !ownLoopOf(scenario.frames).empty()
            ? tr("Play the level by the game's own steps. The arrow offers other loops")
            : tr("Play the level on these frames with a fixed step. The arrow offers your engine's loop"));
    m_compare->setText(isComparing(scenario) ? tr("Stop Comparing") : tr("Compare With…"));
    m_compare->setToolTip(isComparing(scenario) ? tr("Keep only the first capture")
                                                : tr("Open a second capture beside this one"));
}

void VerdictBar::runLoop(const std::string& loop)
{
    m_session.edit([&](Scenario& scenario) {
        scenario.lanes.erase(std::remove_if(scenario.lanes.begin() + 1, scenario.lanes.end(),
                                            [](const LaneChoice& lane) {
                                                return !lane.ownFrames || !lane.ownFrames->hasEnd();
                                            }),
                             scenario.lanes.end());
        for (LaneChoice& lane : scenario.lanes) {
            lane = {.ownFrames = lane.ownFrames};
            chooseLoop(lane, loop);
            if (playsLoggedSteps(lane) &&
                lane.ownFrames) // a capture that it is compared with may have no steps
                chooseLoop(lane, offeredLoopOf(*lane.ownFrames));
        }
    });
}

void VerdictBar::toggleComparison()
{
    if (!isComparing(m_session.scenario())) {
        emit comparisonRequested();
        return;
    }
    m_session.edit([](Scenario& scenario) {
        std::erase_if(scenario.lanes, [](const LaneChoice& lane) { return lane.ownFrames.has_value(); });
    });
}

} // namespace loopscope
