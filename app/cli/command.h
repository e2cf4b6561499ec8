#pragma once

#include <QCommandLineOption>
#include <QCommandLineParser>
#include <QList>
#include <QString>

#include <optional>

namespace loopscope {

class Arguments;

enum ExitStatus { Success = 0, CheckFailed = 1, BadInput = 2 };

/// How much of Qt a command needs.
enum class Toolkit {
    Core,
    Offscreen, ///< fonts and painting, but no display
    Display,
};

/// One command of the executable. Its help and its argument checks come from this description.
struct Command {
    QString name;
    QString summary;
    QString usage; ///< what follows "loopscope NAME"
    QString example;
    QList<QCommandLineOption> options;
    QStringList operands; ///< the names of the operands that it needs; a last "FILE..." takes any number
    /// Throws InputError for bad input.
    ExitStatus (*run)(const Arguments&) = nullptr;
    Toolkit (*toolkit)(const Arguments&) = [](const Arguments&) { return Toolkit::Core; };
};

/// A command's parsed arguments. Options are named without their dashes. Bad ones throw InputError.
class Arguments {
public:
    /// `words` are what follows the command's name.
    Arguments(const Command& command, const QStringList& words);

    bool has(const QString& option) const { return m_parser.isSet(option); }
    /// Whether a --fail-if was given, to any command.
    bool isGated() const { return m_parser.optionNames().contains("fail-if"); }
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
