#include "app/cli/command.h"

#include "core/limits.h"
#include "core/text/text.h"

#include <loopscope/error.h>

#include <cmath>
#include <limits>

namespace loopscope {
namespace {

[[noreturn]] void refuseUsage(const QString& cause)
{
    throw InputError(cause.toStdString());
}

void checkOperands(const Command& command, const QStringList& given)
{
    const QStringList& wanted = command.operands;
    if (!wanted.isEmpty() && wanted.last().endsWith("..."))
        return;
    if (given.size() < wanted.size())
        refuseUsage(QString("%1 is missing; for example: %2").arg(wanted[given.size()], command.example));
    if (given.size() > wanted.size())
        refuseUsage(QString("unexpected argument '%1'; usage: loopscope %2 %3")
                        .arg(given[wanted.size()], command.name, command.usage));
}

} // namespace

Arguments::Arguments(const Command& command, const QStringList& words)
{
    m_parser.addOptions(command.options);
    m_parser.addOption({{"h", "help"}, "Show this help."});
    m_parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    if (m_parser.parse(QStringList("loopscope") + words)) {
        if (!has("help"))
            checkOperands(command, operands());
        return;
    }
    if (m_parser.unknownOptionNames().isEmpty())
        refuseUsage(m_parser.errorText());
    QStringList valid;
    for (const QCommandLineOption& option : command.options)
        valid << "--" + option.names().first();
    valid << "--help";
    refuseUsage(QString("unknown option --%1; the options are %2")
                    .arg(m_parser.unknownOptionNames().first(), valid.join(", ")));
}

QString Arguments::text(const QString& option) const
{
    const QStringList values = all(option);
    for (const QString& other : values) {
        const auto number = parseNumber(other.toStdString());
        if (other != values.first() && (!number || number != parseNumber(values.first().toStdString())))
            throw InputError({"--" + option.toStdString()},
                             "it takes one value, and was given " + inQuotes(values.first().toStdString()) +
                                 " and " + inQuotes(other.toStdString()) + "; keep one");
    }
    return values.value(0);
}

std::optional<double> Arguments::number(const QString& option, double least, double most) const
{
    if (!has(option))
        return std::nullopt;
    const std::string given = text(option).toStdString();
    const auto value = parseNumber(trimmed(given));
    const Location where{"--" + option.toStdString()};
    const std::string range = formatNumber(least) + " to " + formatNumber(most);
    if (!value)
        throw InputError(where, whyNotANumber(trimmed(given)) + "; the limits are " + range);
    if (*value < least || *value > most)
        throw InputError(where, inQuotes(given) + " is outside the limits, " + range);
    return value;
}

std::optional<qint64> Arguments::whole(const QString& option, qint64 least, qint64 most) const
{
    const auto value = number(option, static_cast<double>(least), static_cast<double>(most));
    if (!value)
        return std::nullopt;
    // "1.000" is a thousand in much of the world, and must not pass for 1.
    if (*value != std::floor(*value) || mayGroupThousands(text(option).trimmed().toStdString(), '.'))
        throw InputError({"--" + option.toStdString()},
                         inQuotes(text(option).toStdString()) + " is not a whole number; write digits only");
    return static_cast<qint64>(*value);
}

std::optional<double> Arguments::rate(const QString& option) const
{
    return number(option, limits::lowestRate, limits::highestRate);
}

std::optional<qint64> Arguments::levelNumber() const
{
    return whole("index", 0, std::numeric_limits<int>::max());
}

void Arguments::require(const QString& option) const
{
    if (!has(option))
        refuseUsage(QString("--%1 is needed; see --help").arg(option));
}

void Arguments::refuseTogether(const QString& one, const QString& other) const
{
    if (has(one) && has(other))
        refuseUsage(QString("--%1 and --%2 do not go together; keep one").arg(one, other));
}

void Arguments::requireFor(const QString& option, const QString& needed) const
{
    if (has(option) && !has(needed))
        refuseUsage(QString("--%1 needs --%2").arg(option, needed));
}

} // namespace loopscope
