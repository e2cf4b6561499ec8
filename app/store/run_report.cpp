#include "app/store/run_report.h"

#include "app/store/exports.h"
#include "core/findings/diagnosis.h"
#include "core/run/lane_names.h"
#include "core/run/run.h"
#include "core/text/text.h"
#include "core/trace/statistics.h"
#include "editor/art/level_picture.h"

#include <QCoreApplication>
#include <QPalette>

namespace loopscope {
namespace {

class RunReport {
    Q_DECLARE_TR_FUNCTIONS(RunReport)

public:
    static QString element(const QString& tag, const QString& text)
    {
        return QString("<%1>%2</%1>").arg(tag, text.toHtmlEscaped());
    }

    static QList<std::pair<QString, QString>> figuresOf(const Run& run, int lane)
    {
        const auto fixed = [](double value, int decimals) {
            return std::isfinite(value) ? QString::fromStdString(formatFixed(value, decimals)) : QString("–");
        };
        const Lane& own = run.now().lanes()[lane];
        const std::int64_t first = run.beginning().lanes()[lane].lastFrame().number;
        const FrameStatistics frames =
            frameStatistics(deltasOf(run.log().clockOf(lane), first, own.lastFrame().number));
        const Smoothness& totals = own.totals();
        return {
            {tr("Frames"), QString::number(frames.frames)},
            {tr("Average, fps"), fixed(frames.fps, 1)},
            {tr("1% low, fps"), fixed(frames.low1Fps, 1)},
            {tr("Median frame, ms"), fixed(frames.p50Ms, 2)},
            {tr("99th percentile, ms"), fixed(frames.p99Ms, 2)},
            {tr("Longest frame, ms"), fixed(frames.maxMs, 2)},
            {tr("Dropped game time, ms"), fixed(own.hasLoop() ? totals.dropped() * 1000 : std::nan(""), 1)},
            {tr("Animation error, ms"), fixed(totals.animationError().value_or(std::nan("")) * 1000, 3)},
            {tr("Irregular frames"),
             own.hasLoop() ? QString::number(totals.irregularFrames()) : QString("–")}};
    }

    static QString lanes(const Run& run)
    {
        QStringList rows{"<td></td>"};
        for (const auto& [name, value] : figuresOf(run, 0))
            rows << element("th", name);
        for (int lane = 0; lane < run.laneCount(); ++lane) {
            auto row = rows.begin();
            *row += element("th", QString::fromStdString(laneNames(run.now())[lane].whole));
            for (const auto& [name, value] : figuresOf(run, lane))
                *++row += element("td", value);
        }
        return element("h2", tr("Lanes")) + "<table>\n<tr>" + rows.join("</tr>\n<tr>") + "</tr>\n</table>\n";
    }

    static QString findings(const RunToExport& what)
    {
        const auto all = Diagnosis(what.run, what.scenario, limits::frames).findings();
        QString html = element("h2", tr("Findings"));
        if (all.empty())
            html += element("p", tr("Nothing wrong was found in these frames."));
        for (const LaneFinding& found : all) {
            const Finding& finding = found.finding;
            html +=
                element("h3", tr("%1, from %2 s · %3")
                                  .arg(QString::fromStdString(finding.id),
                                       QString::number(toSeconds(found.from), 'f', 2),
                                       QString::fromStdString(laneNames(what.run.now())[found.lane].whole))) +
                element("p", QString::fromStdString(finding.message + ' ' + finding.evidence)) +
                element("p", tr("Remedy: %1").arg(QString::fromStdString(finding.remedy))) + '\n';
        }
        return html;
    }

    static QString picture(const RunToExport& what)
    {
        QPalette paper(Qt::white, Qt::white); // the page is light, whatever the window's theme
        paper.setColor(QPalette::PlaceholderText, Qt::darkGray);
        const QImage image = what.drawGraphs({1100, 660}, paper);
        return QString("<img alt=\"%1\" src=\"data:image/png;base64,%2\">\n")
            .arg(tr("The graphs of the whole run").toHtmlEscaped(), pngBytes(image).toBase64());
    }
};

} // namespace

QString runReport(const RunToExport& what)
{
    const QString title = RunReport::tr("Loopscope report: %1")
                              .arg(QString::fromStdString(what.run.now().lanes().front().frames().label()));
    const QString dropped = QString::fromStdString(whatWasDropped(what.run));
    return "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n" + RunReport::element("title", title) +
           "\n<style>body{font:16px/1.4 sans-serif;max-width:1100px;margin:2em auto;padding:0 1em}"
           "img{max-width:100%;margin-top:1em}td,th{padding:.15em .8em;text-align:right}"
           "th:first-child{text-align:left;padding-left:0;font-weight:normal}h3,p{margin:.4em 0}"
           "h3{font-size:1em;margin-top:1em}</style>\n" +
           RunReport::element("h1", title) +
           (dropped.isEmpty() ? QString() : RunReport::element("p", dropped)) + RunReport::lanes(what.run) +
           RunReport::picture(what) + RunReport::findings(what);
}

} // namespace loopscope
