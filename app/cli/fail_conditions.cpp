#include "app/cli/fail_conditions.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/findings/findings.h"
#include "core/text/text.h"

#include <loopscope/error.h>

#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>

namespace loopscope {

namespace {

/// Dots part the levels of `key`, but a channel's name may have dots too. True is 1, and false is 0.
QJsonValue figureAt(const QJsonObject& figures, const QString& key)
{
    QJsonValue value = figures[key.section('.', 0, 0)];
    if (key.count('.') > 1)
        value = value.toObject()[key.section('.', 1, -2)];
    if (key.contains('.'))
        value = value.toObject()[key.section('.', -1)];
    return value.isBool() ? QJsonValue(value.toBool() ? 1 : 0) : value;
}

} // namespace

Doubts doubtsAboutFrames(std::size_t count, bool isSampled)
{
    Doubts doubts;
    for (const auto& [key, needed] :
         {std::pair("hitches", framesToFindHitches), {"finding_count", framesToFindAll}}) {
        if (count < needed)
            doubts[key] = QString("it needs %1 frames or more, not %2").arg(needed).arg(count);
    }
    // Samples still give a fair mean and fair percentiles. They miss single frames, and cannot be replayed.
    for (const char* key :
         {"frames", "duration_s", "min_ms", "max_ms", "low_1_fps", "low_0_1_fps", "late_ms_per_s", "hitches",
          "finding_count", "steps", "dropped_ms", "drift_ms", "animation_error_ms", "irregular_frames"}) {
        if (isSampled)
            doubts[key] = "the log holds samples, not every frame";
    }
    return doubts;
}

bool FailConditions::Condition::holdsFor(double value) const
{
    if (relation == "!=")
        return value != bound;
    return (relation.contains('<') && value < bound) || (relation.contains('>') && value > bound) ||
           (relation.contains('=') && value == bound);
}

FailConditions::FailConditions(const Arguments& arguments, const QStringList& keys)
{
    static const QRegularExpression form(
        R"(^\s*(channels\..+\.m(?:ean|ax)|[\w.]+)\s*(<=|>=|==|!=|<|>|=)\s*(\S+)\s*$)");
    for (const QString& text : arguments.all("fail-if")) {
        const QRegularExpressionMatch parts = form.match(text);
        const std::string boundText = parts.captured(3).toStdString();
        const auto bound = parseNumber(boundText);
        if (mayGroupThousands(boundText))
            throw InputError({"--fail-if"}, whyNotANumber(boundText));
        if (!bound)
            throw InputError(
                {"--fail-if"},
                inQuotes(text.toStdString()) +
                    " is not a condition; write a key, one of < <= > >= == !=, and a number, in quotes: '" +
                    keys.last().toStdString() + ">0'");
        static const QRegularExpression channelName(R"((?<=^channels\.).+(?=\.))");
        if (!keys.contains(parts.captured(1).replace(channelName, "NAME")))
            throw InputError({"--fail-if"}, inQuotes(parts.captured(1).toStdString()) +
                                                " is not a key; the keys are " +
                                                keys.join(", ").toStdString());
        m_conditions.push_back({text, parts.captured(1), parts.captured(2), *bound});
    }
}

ExitStatus FailConditions::check(const QJsonObject& figures, const Doubts& doubts, const QString& owner) const
{
    console::flush();
    ExitStatus status = Success;
    for (const Condition& condition : m_conditions) {
        const QJsonValue figure = figureAt(figures, condition.key);
        const QString doubt = doubts.value(condition.key);
        if (figure.isDouble() && doubt.isEmpty() && !condition.holdsFor(figure.toDouble()))
            continue;
        QString state = "could not be measured";
        if (figure.isDouble())
            state = std::isinf(figure.toDouble())
                        ? "has changed from 0"
                        : "is " + QString::fromStdString(formatRounded(figure.toDouble(), 6));
        if (!doubt.isEmpty())
            state += (figure.isDouble() ? ", but cannot be trusted: " : ": ") + doubt;
        console::error(
            QString("check failed%1: %2 (%3 %4)")
                .arg(owner.isEmpty() ? QString() : " for " + owner, condition.text, condition.key, state));
        status = CheckFailed;
    }
    return status;
}

} // namespace loopscope
