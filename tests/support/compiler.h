#pragma once

#include "tests/support/paths.h"

#include <QProcess>
#include <QStandardPaths>

namespace loopscope::test {

/// All that it printed, after "failed: " if it did.
inline QByteArray outputOfTool(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    return process.waitForFinished(120'000) && process.exitCode() == 0 ? process.readAll()
                                                                       : "failed: " + process.readAll();
}

inline bool hasTool(const QString& name)
{
    return !QStandardPaths::findExecutable(name).isEmpty();
}

/// Returns what the compiler said.
inline QByteArray compileTo(const QString& output, const QStringList& arguments)
{
    return outputOfTool("c++", arguments + QStringList{"-I" + sourcePath("core/include"), "-o", output});
}

} // namespace loopscope::test
