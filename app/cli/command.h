#pragma once

#include <QCommandLineOption>
#include <QList>
#include <QString>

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

} // namespace loopscope
