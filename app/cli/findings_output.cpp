#include "app/cli/findings_output.h"

#include "app/cli/console.h"

#include <QJsonObject>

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
        array << object;
    }
    return array;
}

void printFindings(const std::vector<Finding>& findings)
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
            console::write("  Try: --loop " + *finding.suggestedLoop + "\n");
    }
}

} // namespace loopscope
