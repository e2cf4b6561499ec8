#include "app/cli/findings_output.h"

#include "app/captures/capture.h"
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/frames_options.h"
#include "core/findings/review.h"
#include "core/findings/trial.h"
#include "core/qt/shell.h"
#include "core/text/text.h"

#include <QJsonObject>

#include <set>

namespace loopscope {

QJsonArray findingsJson(const std::vector<Finding>& findings)
{
    QJsonArray array;
    for (const Finding& finding : findings) {
        QJsonObject object{{"id", QString::fromStdString(finding.id)},
                           {"frame", qint64{finding.firstFrame}},
                           {"last_frame", qint64{finding.lastFrame}},
                           {"message", QString::fromStdString(finding.message)},
                           {"evidence", QString::fromStdString(finding.evidence)},
                           {"remedy", QString::fromStdString(finding.remedy)}};
        if (finding.suggestedLoop)
            object["suggested_loop"] = QString::fromStdString(*finding.suggestedLoop);
        if (finding.period)
            object["period_s"] = *finding.period;
        if (!finding.cause.empty())
            object["cause"] = QString::fromStdString(finding.cause);
        array << object;
    }
    return array;
}

QString displayFlag(double hz)
{
    return "--display " + QString::fromStdString(formatRounded(hz, displayDecimals));
}

QString compareCommandFor(const QString& path, const Arguments& arguments, double displayHz)
{
    QStringList words{"loopscope compare --trace", quotedForShell(path)};
    for (const QCommandLineOption& flag : captureFlags()) {
        const QString name = flag.names().first();
        if (arguments.has(name))
            words << "--" + name +
                         (flag.valueName().isEmpty() ? QString()
                                                     : ' ' + quotedForShell(arguments.text(name)));
    }
    if (displayHz > 0)
        words << displayFlag(displayHz);
    return words.join(' ');
}

void printFindings(const Review& review, const QString& compare)
{
    std::set<std::string> remedies;
    for (const Finding& finding : worstFirst(review.findings)) {
        const std::string first = std::to_string(finding.firstFrame);
        console::write("\n" + finding.id + ", ");
        console::write(finding.firstFrame == finding.lastFrame
                           ? "frame " + first
                           : "frames " + first + " to " + std::to_string(finding.lastFrame));
        console::write(": " + finding.message + "\n  " + finding.evidence + "\n");
        // Hitches share a remedy, which is said once.
        if (remedies.insert(finding.remedy).second)
            console::write("  " + finding.remedy + "\n");
        if (finding.suggestedLoop)
            console::printLine("  Try: " + compare + " --loop " +
                               (review.ownLoopFindings ? "measured" : trustingLoop) + " --loop " +
                               quotedForShell(QString::fromStdString(*finding.suggestedLoop)));
    }
}

} // namespace loopscope
