#include "app/cli/findings_output.h"

#include "app/captures/capture.h"
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/frames_options.h"
#include "core/findings/trial.h"
#include "core/text/text.h"

#include <QJsonObject>
#include <QRegularExpression>

namespace loopscope {
namespace {

constexpr int displayDecimals = 6;

QString quotedForShell(QString word)
{
    static const QRegularExpression plain(R"(\A[\w./:=,+@-]+\z)");
    return word.contains(plain) ? word : "'" + word.replace("'", R"('\'')") + "'";
}

} // namespace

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
        array << object;
    }
    return array;
}

QString displayFlag(double hz)
{
    return "--display " + QString::fromStdString(formatRounded(hz, displayDecimals));
}

double displayOf(const Capture& capture)
{
    const double hz =
        capture.isSampled ? guessDisplayFromSamples(capture.deltas()) : guessDisplay(capture.deltas());
    return *parseNumber(formatRounded(hz, displayDecimals));
}

QString compareCommandFor(const QString& path, const Arguments& arguments, double displayHz)
{
    QStringList words{"loopscope compare --trace", quotedForShell(path)};
    for (const QCommandLineOption& flag : captureFlags()) {
        if (const QString name = flag.names().first(); arguments.has(name))
            words << "--" + name << quotedForShell(arguments.text(name));
    }
    if (displayHz > 0)
        words << displayFlag(displayHz);
    return words.join(' ');
}

void printFindings(const std::vector<Finding>& findings, const QString& compare)
{
    for (const Finding& finding : findings) {
        const std::string first = std::to_string(finding.firstFrame);
        console::write("\n" + finding.id + ", ");
        console::write(finding.firstFrame == finding.lastFrame
                           ? "frame " + first
                           : "frames " + first + " to " + std::to_string(finding.lastFrame));
        console::write(": " + finding.message + "\n  " + finding.evidence + "\n");
        // Hitches share a remedy, which is said once.
        if (&finding == &findings.back() || (&finding + 1)->remedy != finding.remedy)
            console::write("  " + finding.remedy + "\n");
        if (finding.suggestedLoop)
            console::printLine("  Try: " + compare + " --loop " + trustingLoop + " --loop " +
                               quotedForShell(QString::fromStdString(*finding.suggestedLoop)));
    }
}

} // namespace loopscope
