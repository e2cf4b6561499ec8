#include "app/cli/score_output.h"

#include "app/cli/console.h"
#include "app/cli/findings_output.h"
#include "app/store/loop_figures.h"
#include "core/text/text.h"

namespace loopscope {

QJsonObject scoreJson(const QString& spec, const LoopScore& score, const TestFrames& frames)
{
    const std::string& twin = score.review.behavesAs;
    QJsonObject object{{"loop", spec},
                       {"behaves_as", twin.empty() ? QJsonValue() : QString::fromStdString(twin)},
                       {"display_basis", QString::fromStdString(frames.frames.shownOn().basisId())},
                       {"findings", findingsJson(score.review.findings)}};
    for (const LoopFigure& figure : loopFiguresOf(score))
        object[figure.key] = std::isfinite(figure.value)
                                 ? QJsonValue(std::round(figure.value * 1e6) / 1e6 + 0.0)
                                 : QJsonValue();
    return object;
}

QStringList scoreKeys()
{
    QStringList keys;
    for (const LoopFigure& figure : loopFiguresOf(LoopScore()))
        keys << figure.key;
    return keys;
}

Doubts doubtsAbout(const LoopScore& score, const TestFrames& frames)
{
    const auto& capture = frames.frames.measured;
    Doubts doubts = doubtsAboutFrames(score.deltas.size(), capture && capture->isSampled);
    if (!score.totals.animationError())
        doubts["irregular_frames"] = "no frame could be measured";
    if (!score.totals.knowsDropped())
        doubts["dropped_ms"] = "the log has neither dropped_ms nor accumulator_ms";
    return doubts;
}

void printScores(const QJsonArray& scores, const QString& firstKey)
{
    std::vector<LoopFigure> columns = loopFiguresOf(LoopScore());
    columns.pop_back(); // the findings are named, and not counted
    QList<QStringList> rows{{firstKey}};
    for (const LoopFigure& column : columns)
        rows.front() << column.key;
    rows.front() << "findings";
    for (const QJsonValue score : scores) {
        QStringList& row = rows.emplace_back(score[firstKey].toString());
        for (const LoopFigure& column : columns)
            row << (score[column.key].isNull()
                        ? "-"
                        : QString::fromStdString(
                              formatFixed(score[column.key].toDouble(), column.decimals > 0 ? 3 : 0)));
        QStringList ids;
        for (const QJsonValue finding : score["findings"].toArray())
            ids << finding["id"].toString();
        ids.removeDuplicates();
        row << ids.join(", ");
    }
    console::printTable(rows);
}

} // namespace loopscope
