#pragma once

#include "app/cli/command.h"

#include <QCommandLineParser>

#include <optional>

namespace loopscope {

/// A command's parsed arguments. Options are named without their dashes. Bad ones throw InputError.
class Arguments {
public:
    /// `words` are what follows the command's name.
    Arguments(const Command& command, const QStringList& words);

    bool has(const QString& option) const { return m_parser.isSet(option); }
    /// For an option that takes one value. Giving it several different ones is an error.
    QString text(const QString& option) const;
    QStringList all(const QString& option) const { return m_parser.values(option); }
    QStringList operands() const { return m_parser.positionalArguments(); }

    /// Empty if the option was not given.
    std::optional<double> number(const QString& option, double least, double most) const;
    std::optional<qint64> whole(const QString& option, qint64 least, qint64 most) const;
    std::optional<double> rate(const QString& option) const;
    /// --index. The file says whether it has such a level.
    std::optional<qint64> levelNumber() const;

    void require(const QString& option) const;
    void refuseTogether(const QString& one, const QString& other) const;
    /// Refuses `option` if it was given without `needed`.
    void requireFor(const QString& option, const QString& needed) const;

private:
    QCommandLineParser m_parser;
};

} // namespace loopscope
