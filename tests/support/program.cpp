#include "tests/support/program.h"

#include <QCoreApplication>
#include <QProcess>

namespace loopscope::test {

QString programPath()
{
    return QCoreApplication::applicationDirPath() + "/loopscope";
}

ProgramResult runProgram(const QStringList& arguments, const QByteArray& input)
{
    QProcess process;
    process.start(programPath(), arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace loopscope::test
