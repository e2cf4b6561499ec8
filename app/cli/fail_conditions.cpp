#include "app/cli/fail_conditions.h"

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "core/text/text.h"

#include <loopscope/error.h>

#include <QJsonObject>
#include <QRegularExpression>

namespace loopscope {

bool FailConditions::Condition::holdsFor(double value) const
{
    if (relation == "!=")
        return value != bound;
    return (relation.contains('<') && value < bound) || (relation.contains('>') && value > bound) ||
           (relation.contains('=') && value == bound);
}

FailConditions::FailConditions(const Arguments& arguments, const QStringList& keys)
{
    static const QRegularExpression form(R"(^\s*(\w+)\s*(<=|>=|==|!=|<|>|=)\s*(\S+)\s*$)");
    for (const QString& text : arguments.all("fail-if")) {
        const QRegularExpressionMatch parts = form.match(text);
        const auto bound = parseNumber(parts.captured(3).toStdString());
        if (!bound)
            throw InputError(
                {"--fail-if"},
                inQuotes(text.toStdString()) +
                    " is not a condition; write a key, one of < <= > >= == !=, and a number, in quotes: '" +
                    keys.last().toStdString() + ">0'");
        if (!keys.contains(parts.captured(1)))
            throw InputError({"--fail-if"}, inQuotes(parts.captured(1).toStdString()) +
                                                " is not a key; the keys are " +
                                                keys.join(", ").toStdString());
        m_conditions.push_back({text, parts.captured(1), parts.captured(2), *bound});
    }
}

ExitStatus FailConditions::check(const QJsonObject& figures, const QString& owner) const
{
    console::flush();
    ExitStatus status = Success;
    for (const Condition& condition : m_conditions) {
        const QJsonValue figure = figures[condition.key];
        if (figure.isDouble() && !condition.holdsFor(figure.toDouble()))
            continue;
        const QString state = figure.isDouble()
                                  ? "is " + QString::fromStdString(formatRounded(figure.toDouble(), 6))
                                  : "could not be measured";
        console::error(
            QString("check failed%1: %2 (%3 %4)")
                .arg(owner.isEmpty() ? QString() : " for " + owner, condition.text, condition.key, state));
        status = CheckFailed;
    }
    return status;
}

} // namespace loopscope
