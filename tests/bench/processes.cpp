#include "tests/bench/processes.h"

#include "tests/support/paths.h"
#include "tests/support/program.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <stdexcept>

namespace loopscope::bench {

void require(bool holds, const QString& what)
{
    if (!holds)
        throw std::runtime_error(what.toStdString());
}

QStringList ourCommand(const QStringList& arguments)
{
    return QStringList{test::programPath()} + arguments;
}

QByteArray outputOf(const QStringList& command)
{
    QProcess process;
    process.start(command.front(), command.mid(1));
    const bool succeeded = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit &&
                           process.exitCode() == 0;
    require(succeeded, command.join(' ') + " failed: " + process.readAllStandardError());
    return process.readAllStandardOutput();
}

std::vector<ProcessCosts> race(const QList<QStringList>& commands, int count)
{
    const QTemporaryDir folder;
    const QString peakPath = folder.filePath("peak");
    const QString gnuTime = QStandardPaths::findExecutable("time");
    std::vector<ProcessCosts> costs(commands.size());
    for (int round = 0; round <= repeats(count); ++round) {
        for (qsizetype index = 0; index < commands.size(); ++index) {
            const QStringList& command = commands[index];
            if (QStandardPaths::findExecutable(command.front()).isEmpty())
                continue;
            // The warm-up gives the memory, so that timed runs have nothing wrapped round them.
            const bool weighs = round == 0 && !gnuTime.isEmpty();
            QElapsedTimer clock;
            clock.start();
            costs[index].output =
                outputOf(weighs ? QStringList{gnuTime, "-f", "%M", "-o", peakPath} + command : command);
            if (round > 0)
                costs[index].ms.values.push_back(msOn(clock));
            if (weighs)
                costs[index].peakMib.values.push_back(test::readBytes(peakPath).trimmed().toDouble() / 1024);
        }
    }
    return costs;
}

} // namespace loopscope::bench
