#include "app/panels/findings_panel.h"

#include "app/graphs/graph_style.h"
#include "app/session/session.h"

#include <QBoxLayout>
#include <QEvent>
#include <QScrollBar>
#include <QTextBrowser>

namespace loopscope {
namespace {

// While frames are coming, only the latest are judged, so that the cost does not grow with the run.
constexpr std::int64_t mostFramesWhileGrowing = 7200;

QString asHtml(const std::string& text)
{
    return QString::fromStdString(text).toHtmlEscaped();
}

} // namespace

FindingsPanel::FindingsPanel(Session& session)
    : LivePanel(session, std::chrono::milliseconds(1500)), m_text(new QTextBrowser)
{
    keepFreshWhileHidden();
    m_text->setAccessibleName(tr("Findings"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(8);
    connect(m_text, &QTextBrowser::anchorClicked, this, &FindingsPanel::follow);
    // What is being worked out is about a run that is gone.
    connect(&session.transport(), &Transport::runChanged, this, [this] {
        m_job.cancel();
        m_judgedUpTo.reset();
        present();
        refreshNow();
    });
    // A long replay needs the memory, and the run that is being judged is about to go.
    connect(&session, &Session::progressChanged, this, [this] {
        if (this->session().isBusy() && m_job.isRunning()) {
            m_job.cancel();
            m_judgedUpTo.reset();
        }
        refreshNow();
    });
    connect(&session, &Session::started, this, [this] {
        m_findings.clear();
        m_hasJudged = false;
        present();
    });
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

void FindingsPanel::refresh()
{
    const Run& run = session().run();
    const Transport& transport = session().transport();
    const Scenario scenario = session().running();
    const bool onlyLatest = transport.isPlaying() && !transport.isInPast() && !scenario.frames.runsAtOnce() &&
                            run.now().moment().sharedFrames > mostFramesWhileGrowing;
    m_isStale = m_job.isRunning();
    if (session().isBusy() || m_isStale ||
        (run.now().moment() == m_judgedUpTo && onlyLatest == m_judgesOnlyLatest))
        return;
    m_judgedUpTo = run.now().moment();
    m_judgesOnlyLatest = onlyLatest;
    const auto diagnosis =
        std::make_shared<Diagnosis>(run, scenario, onlyLatest ? mostFramesWhileGrowing : limits::frames);
    m_job.start([diagnosis](Job::Control& control) { return diagnosis->findings([&] { control.report(); }); },
                [this](std::vector<LaneFinding> findings) {
                    m_findings = std::move(findings);
                    m_hasJudged = true;
                    present();
                    if (m_isStale)
                        refreshNow();
                });
}

/// What stands under the findings, or in their place.
QString FindingsPanel::summary() const
{
    QString html;
    if (m_findings.empty() && session().running().frames.isEndless())
        html = tr("<b>Nothing wrong so far.</b><p>Press <b>Hitch</b> to stall a frame and see the loop clamp "
                  "it, pick an <b>Experiment</b> from the menu, or open a capture of your own game.</p>");
    else if (m_findings.empty())
        html = m_hasJudged ? tr("<b>Nothing wrong was found in these frames.</b>")
                           : tr("Looking at the frames…");
    if (m_judgesOnlyLatest)
        html += tr("<p>Only the last %L1 frames were looked at. Pause to have them all judged.</p>")
                    .arg(mostFramesWhileGrowing);
    return html;
}

void FindingsPanel::present()
{
    // Findings stay up until new ones replace them, so they can outlive their lane.
    std::erase_if(m_findings,
                  [this](const LaneFinding& found) { return found.lane >= session().run().laneCount(); });
    // A document takes the colour of its links only once, so that colour is part of the text.
    QString html = QString("<style>a { color: %1 }</style>").arg(palette().link().color().name());
    if (session().run().hasDroppedTraces())
        html += QString("<p style='margin:0 0 10px 0'><b>%1</b></p>")
                    .arg(asHtml(whatWasDropped(session().run())));
    for (const std::string& note : session().running().frames.notes)
        html += QString("<p style='margin:0 0 10px 0'><b>%1</b> %2</p>")
                    .arg(tr("About this capture:"), asHtml(note));
    for (int index = 0; index < std::ssize(m_findings); ++index)
        html += describe(index);
    html += summary();
    if (std::exchange(m_html, html) != html) {
        const int place = m_text->verticalScrollBar()->value();
        m_text->setHtml(html);
        m_text->verticalScrollBar()->setValue(place);
    }
    emit countChanged(static_cast<int>(m_findings.size()));
}

QString FindingsPanel::describe(int index) const
{
    const auto& [lane, isAboutLoop, finding, from, to] = m_findings[index];
    const bool isHitch = finding.id == "hitch";
    QString subject = isHitch ? tr("hitch at %1 s").arg(toSeconds(from), 0, 'f', 2) : asHtml(finding.id);
    const auto lanes = session().running().lanes;
    const bool framesDiffer =
        std::ranges::any_of(lanes, [](const LaneChoice& each) { return each.ownFrames.has_value(); });
    if (isAboutLoop ? lanes.size() > 1 : framesDiffer)
        subject += QString(" <span style='color:%1'>■</span> %2")
                       .arg(laneColour(lane, palette()).name(), session().laneName(lane).toHtmlEscaped());
    QString links = QString("<a href='show:%1'>%2</a>").arg(index).arg(tr("Show on the graphs"));
    const bool isTried = std::ranges::count(lanes, finding.suggestedLoop.value_or(""), &LaneChoice::loop) > 0;
    if (finding.suggestedLoop && !isTried)
        links += QString(" · <a href='add:%1'>%2</a>")
                     .arg(index)
                     .arg(tr("Add a lane with %1").arg(asHtml(*finding.suggestedLoop)));
    if (isHitch && index > 0 && m_findings[index - 1].finding.remedy == finding.remedy)
        return QString("<p style='margin:0 0 6px 0'><b>%1</b> · %2<br>%3</p>")
            .arg(subject, links, asHtml(finding.message));
    return QString("<p style='margin:0 0 10px 0'><b>%1</b> · %2<br>%3 %4<br><i>%5</i> %6</p>")
        .arg(subject, links, asHtml(finding.message), asHtml(finding.evidence), tr("Remedy:"),
             asHtml(finding.remedy));
}

void FindingsPanel::follow(const QUrl& link)
{
    const int index = link.path().toInt();
    if (index >= std::ssize(m_findings))
        return;
    const LaneFinding found = m_findings[index];
    if (link.scheme() == "show")
        emit showRequested(found);
    else if (found.finding.suggestedLoop)
        emit laneRequested({*found.finding.suggestedLoop, session().running().lanes[found.lane].ownFrames});
}

} // namespace loopscope
