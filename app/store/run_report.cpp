#include "app/store/run_report.h"

#include "app/store/exports.h"
#include "app/store/loop_figures.h"
#include "app/store/review_figures.h"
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

    static QString paragraph(const std::string& text)
    {
        return text.empty() ? QString() : element("p", QString::fromStdString(text)) + '\n';
    }

    /// The first row and the first column are headings.
    static QString table(const QString& title, const QList<QStringList>& rows)
    {
        QString html = element("h2", title) + "<table>\n";
        for (const QStringList& row : rows) {
            html += "<tr>";
            for (const QString& cell : row)
                html += element(&row == &rows.front() || &cell == &row.front() ? "th" : "td", cell);
            html += "</tr>\n";
        }
        return html + "</table>\n";
    }

    static QString framesName(const Run& run, int lane)
    {
        return QString::fromStdString(run.now().lanes()[lane].frames().label());
    }

    static QString verdicts(const RunToExport& what, const Diagnosis::Result& result)
    {
        QString html;
        if (what.range)
            html += element("p", tr("The verdict, the frames' figures and the findings are for %1 to %2 s.")
                                     .arg(toSeconds(what.range->first), 0, 'f', 2)
                                     .arg(toSeconds(what.range->second), 0, 'f', 2));
        for (const auto& [lane, review] : result.reviews) {
            const QString name = framesName(what.run, lane);
            if (result.reviews.size() == 2)
                html += element("h3", (lane == 0 ? tr("Before: %1") : tr("After: %1")).arg(name));
            else if (result.reviews.size() > 2)
                html += element("h3", name);
            html += "<p>" + element("b", QString::fromStdString(review.verdict())) + "</p>" +
                    paragraph(review.headline()) + paragraph(review.gaps());
            for (const std::string& warning : review.warnings)
                html +=
                    element("p", tr("About this capture: %1.").arg(QString::fromStdString(warning))) + '\n';
        }
        return html;
    }

    static QString frames(const Run& run, const std::vector<LaneReview>& reviews)
    {
        QList<QStringList> rows{{QString()}};
        for (const LaneReview& one : reviews)
            rows.front() << framesName(run, one.lane);
        if (reviews.size() == 2) {
            rows.front() << tr("Change") << QString();
            for (const FigureChange& change : changesBetween(reviews[0].review, reviews[1].review))
                rows.append({change.before.title, change.before.text(), change.after.text(), change.text(),
                             change.judgement()});
            return table(tr("Frames"), rows);
        }
        for (std::size_t index = 0; index < figuresOf({}).size(); ++index) {
            QStringList row{figuresOf({})[index].title};
            for (const LaneReview& one : reviews)
                row << figuresOf(one.review)[index].text();
            if (row.count("-") < std::ssize(reviews))
                rows << row;
        }
        return table(tr("Frames"), rows);
    }

    static QString loops(const Run& run)
    {
        QList<QStringList> rows{{QString()}};
        for (const LoopFigure& figure : loopFiguresOf(Smoothness()))
            rows.front() << figure.title;
        rows.front() << tr("Display");
        for (int lane = 0; lane < run.laneCount(); ++lane) {
            const Lane& own = run.now().lanes()[lane];
            QStringList row{QString::fromStdString(laneNames(run.now())[lane].whole)};
            for (const LoopFigure& figure : loopFiguresOf(own.totals()))
                row << figure.textWithUnit();
            if (own.hasLoop())
                rows << (row << QString::fromStdString(own.display().text()));
        }
        return rows.size() > 1 ? table(tr("Loops"), rows) : QString();
    }

    static QString page(const QString& title, const QString& body)
    {
        return "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n" + element("title", title) +
               "\n<style>body{font:16px/1.4 sans-serif;max-width:1100px;margin:2em auto;padding:0 1em}"
               "img{max-width:100%;margin-top:1em}td,th{padding:.15em .5em;text-align:right}"
               "th:first-child{text-align:left;padding-left:0;font-weight:normal}h3,p{margin:.4em 0}"
               "h3{font-size:1em;margin-top:1em}</style>\n" +
               element("h1", title) + body;
    }

    static QString findings(const Run& run, const std::vector<LaneFinding>& all)
    {
        QString html = all.empty() ? QString() : element("h2", tr("Findings"));
        for (const LaneFinding& found : all) {
            const Finding& finding = found.finding;
            const QString subject = found.isAboutLoop
                                        ? QString::fromStdString(laneNames(run.now())[found.lane].whole)
                                        : framesName(run, found.lane);
            html += element("h3", tr("%1, from %2 s · %3")
                                      .arg(QString::fromStdString(finding.id),
                                           QString::number(toSeconds(found.from), 'f', 2), subject)) +
                    paragraph(finding.message + ' ' + finding.evidence) +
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
            .arg(tr("The graphs of the run").toHtmlEscaped(), pngBytes(image).toBase64());
    }
};

} // namespace

QString runReport(const RunToExport& what)
{
    const QString dropped = QString::fromStdString(whatWasDropped(what.run));
    const Diagnosis::Result result = Diagnosis(what.run, what.scenario, limits::frames, what.range).result();
    QStringList sources;
    for (const Lane& lane : what.run.now().lanes())
        sources << QString::fromStdString(lane.frames().label());
    sources.removeDuplicates();
    const QString title = RunReport::tr("Loopscope report: %1").arg(sources.join(", "));
    return RunReport::page(title, (dropped.isEmpty() ? QString() : RunReport::element("p", dropped)) +
                                      RunReport::verdicts(what, result) + RunReport::loops(what.run) +
                                      RunReport::picture(what) +
                                      RunReport::findings(what.run, result.findings) +
                                      RunReport::frames(what.run, result.reviews));
}

QString sweepReport(const QStringList& loops, const QStringList& displays,
                    const std::vector<LoopScore>& scores)
{
    const auto scoreOf = [&](qsizetype loop, qsizetype display) -> const LoopScore& {
        return scores[loop * displays.size() + display];
    };
    QString body;
    const std::vector<LoopFigure> kinds = loopFiguresOf(LoopScore());
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        QList<QStringList> rows{QStringList(QString()) + loops};
        for (qsizetype display = 0; display < displays.size(); ++display) {
            QStringList& row = rows.emplace_back(displays[display]);
            for (qsizetype loop = 0; loop < loops.size(); ++loop)
                row << loopFiguresOf(scoreOf(loop, display))[kind].textWithUnit();
        }
        body += RunReport::table(kinds[kind].title, rows) + RunReport::element("p", kinds[kind].help + '.');
    }
    for (qsizetype cell = 0; cell < std::ssize(scores); ++cell) {
        for (const Finding& finding : scores[cell].review.findings)
            body += RunReport::element("h3", RunReport::tr("%1: %2 on %3")
                                                 .arg(QString::fromStdString(finding.id),
                                                      loops[cell / displays.size()],
                                                      displays[cell % displays.size()])) +
                    RunReport::paragraph(finding.message + ' ' + finding.remedy);
    }
    return RunReport::page(RunReport::tr("Loopscope sweep"), body);
}

} // namespace loopscope
