#include "app/panels/findings_panel.h"

#include "app/graphs/graph_style.h"
#include "app/session/run_diagnosis.h"
#include "app/session/session.h"

#include <QBoxLayout>
#include <QEvent>
#include <QScrollBar>
#include <QTextBrowser>

namespace loopscope {
namespace {

QString asHtml(const std::string& text)
{
    return QString::fromStdString(text).toHtmlEscaped();
}

} // namespace

FindingsPanel::FindingsPanel(Session& session, RunDiagnosis& diagnosis)
    : LivePanel(session, std::chrono::milliseconds(1500)), m_diagnosis(diagnosis), m_text(new QTextBrowser)
{
    keepFreshWhileHidden();
    m_text->setAccessibleName(tr("Findings"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(8);
    connect(m_text, &QTextBrowser::anchorClicked, this, &FindingsPanel::follow);
    connect(&diagnosis, &RunDiagnosis::changed, this, &FindingsPanel::present);
    connect(&diagnosis, &RunDiagnosis::becameStale, this, &LivePanel::refreshNow);
    connect(&session, &Session::started, this, [this] { m_chosen.reset(); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_text);
    present();
}

void FindingsPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        present();
    LivePanel::changeEvent(event);
}

const std::vector<LaneFinding>& FindingsPanel::findings() const
{
    return m_diagnosis.result().findings;
}

void FindingsPanel::refresh()
{
    m_diagnosis.refresh();
}

/// -1 if none has been chosen, or that one is gone.
int FindingsPanel::currentIndex() const
{
    const auto found = std::ranges::find_if(findings(), [this](const LaneFinding& one) {
        return m_chosen && one.lane == m_chosen->lane && one.finding.id == m_chosen->finding.id &&
               one.from == m_chosen->from;
    });
    return found != findings().end() ? static_cast<int>(found - findings().begin()) : -1;
}

void FindingsPanel::step(int by)
{
    const auto count = static_cast<int>(findings().size());
    if (count == 0)
        return;
    const int current = currentIndex();
    choose(current >= 0 ? (current + by + count) % count : by > 0 ? 0 : count - 1);
    m_text->scrollToAnchor(QString::number(std::max(currentIndex() - 1, 0)));
}

void FindingsPanel::choose(int index)
{
    const LaneFinding found = findings()[index];
    m_chosen = found;
    present();
    emit showRequested(found);
}

/// What stands above the findings.
QString FindingsPanel::notes() const
{
    const auto paragraph = [](const QString& html) { return "<p style='margin:0 0 8px 0'>" + html + "</p>"; };
    QString html;
    if (session().run().hasDroppedTraces())
        html += paragraph("<b>" + asHtml(whatWasDropped(session().run())) + "</b>");
    // They are taken from the run, so that they show before the first review is ready.
    const Scenario scenario = session().running();
    const bool hasSeveral = std::ranges::any_of(
        scenario.lanes, [](const LaneChoice& lane) { return lane.ownFrames.has_value(); });
    for (int lane = 0; lane < std::ssize(scenario.lanes); ++lane) {
        const Frames& frames = scenario.framesOf(lane);
        if (!frames.measured || (lane > 0 && !scenario.lanes[lane].ownFrames))
            continue;
        const QString about =
            hasSeveral ? tr("About %1:").arg(asHtml(frames.name)) : tr("About this capture:");
        for (const std::string& warning : frames.measured->warnings)
            html += paragraph(QString("<b>%1</b> %2.").arg(about, asHtml(warning)));
    }
    return html;
}

/// What stands under the findings, or in their place.
QString FindingsPanel::summary() const
{
    const std::vector<LaneReview>& reviews = m_diagnosis.result().reviews;
    const bool isLive = session().running().frames.isEndless();
    QStringList verdicts;
    QStringList gaps;
    for (const auto& [lane, review] : reviews) {
        if (isLive ? review.isUneven : findings().empty())
            verdicts << asHtml(review.verdict());
        if (!isLive && !review.gaps().empty())
            gaps << asHtml(review.gaps());
    }
    const auto isClear = [](const LaneReview& one) { return one.review.isClear(); };
    if (isLive && findings().empty() && verdicts.isEmpty())
        verdicts << (!reviews.empty() && std::ranges::all_of(reviews, isClear) ? tr("Nothing wrong so far.")
                                                                               : tr("Watching the frames…"));
    if (!isLive && reviews.empty())
        verdicts << tr("Looking at the frames…");
    if (m_diagnosis.isOfLatestOnly())
        gaps << tr("Only the last %L1 frames were looked at. Pause to have them all judged.")
                    .arg(RunDiagnosis::mostFramesWhileGrowing);
    verdicts.removeDuplicates();
    gaps.removeDuplicates();

    QString html =
        verdicts.isEmpty() ? QString() : "<p style='margin:0'><b>" + verdicts.join("<br>") + "</b></p>";
    if (isLive && findings().empty())
        html += tr("<p style='margin:6px 0 0 0'>Press <b>Hitch</b> to stall one frame, and watch what the "
                   "loop does about it.</p>");
    if (isLive)
        html += tr("<p style='margin:6px 0 0 0'><a href='way:learn'>Learn</a> why a fixed step matters.<br>"
                   "<a href='way:game'>Your game</a>: find out why it stutters.<br>"
                   "<a href='way:levels'>Your levels</a>: open them to edit and check.</p>");
    if (findings().size() > 1)
        gaps.prepend(tr("F3 shows the next finding, and Shift+F3 the one before."));
    for (const QString& gap : std::as_const(gaps))
        html += QString("<p style='margin:8px 0 0 0; color:%1'>%2</p>")
                    .arg(mixedColour(palette().base().color(), palette().text().color(), 0.68).name(), gap);
    return html;
}

void FindingsPanel::present()
{
    // A document takes the colour of its links only once, so that colour is part of the text.
    QString html = QString("<style>a { color: %1 } a.line { color: %2; text-decoration: none }</style>")
                       .arg(palette().link().color().name(), palette().text().color().name()) +
                   notes();
    const int current = std::max(currentIndex(), 0);
    if (!findings().empty()) {
        html += "<table width='100%' cellspacing='0' cellpadding='4'>";
        for (int index = 0; index < std::ssize(findings()); ++index)
            html += describe(index, index == current);
        html += "</table>";
    }
    html += summary();
    if (std::exchange(m_html, html) != html) {
        const int place = m_text->verticalScrollBar()->value();
        m_text->setHtml(html);
        m_text->verticalScrollBar()->setValue(place);
    }
}

QString FindingsPanel::describe(int index, bool isOpen) const
{
    const auto& [lane, isAboutLoop, finding, from, to] = findings()[index];
    const bool isAtOnePlace =
        finding.id == "hitch" || finding.id == "display-freeze" || finding.id == "slow-stretch";
    QString subject = isAtOnePlace ? tr("%1 at %2 s").arg(asHtml(finding.id)).arg(toSeconds(from), 0, 'f', 2)
                                   : asHtml(finding.id);
    const auto lanes = session().running().lanes;
    const bool framesDiffer =
        std::ranges::any_of(lanes, [](const LaneChoice& each) { return each.ownFrames.has_value(); });
    const bool namesLane = isAboutLoop ? lanes.size() > 1 : framesDiffer;
    const QString chip =
        namesLane ? QString("<span style='color:%1'>■</span> ").arg(laneColour(lane, palette()).name())
                  : QString();
    QString html = QString("<a name='%1'></a>%2<a class='line' href='show:%1'><b>%3</b> · %4</a>")
                       .arg(QString::number(index), chip, subject, asHtml(finding.message));
    if (!isOpen)
        return "<tr><td>" + html + "</td></tr>";

    QString links = QString("<a href='show:%1'>%2</a>").arg(index).arg(tr("Show on the graphs"));
    const bool isTried = std::ranges::count(lanes, finding.suggestedLoop.value_or(""), &LaneChoice::loop) > 0;
    if (finding.suggestedLoop && !isTried)
        links += QString(" · <a href='add:%1'>%2</a>")
                     .arg(index)
                     .arg(tr("Add a lane with %1").arg(asHtml(*finding.suggestedLoop)));
    if (namesLane)
        links += " · " + chip + session().laneName(lane).toHtmlEscaped();
    return QString("<tr><td bgcolor='%1'>%2 %3<br>%4<br><i>%5</i> %6</td></tr>")
        .arg(mixedColour(palette().base().color(), palette().highlight().color(), 0.12).name(), html,
             asHtml(finding.evidence), links, tr("Remedy:"), asHtml(finding.remedy));
}

void FindingsPanel::follow(const QUrl& link)
{
    if (link.scheme() == "way") {
        emit(link.path() == "learn"  ? lessonsRequested()
             : link.path() == "game" ? captureGuideRequested()
                                     : levelsRequested());
        return;
    }
    const int index = link.path().toInt();
    if (index >= std::ssize(findings()))
        return;
    const LaneFinding found = findings()[index];
    if (link.scheme() == "show")
        choose(index);
    else if (found.finding.suggestedLoop)
        emit laneRequested({*found.finding.suggestedLoop, session().running().lanes[found.lane].ownFrames});
}

} // namespace loopscope
