#pragma once

#include <QJsonDocument>
#include <QStringList>

namespace loopscope::test {

struct ProgramResult {
    int status = -1; ///< -1 after a crash or a hang
    QByteArray out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out); }
};

QString programPath();

/// Runs the real executable to its end.
ProgramResult runProgram(const QStringList& arguments, const QByteArray& input = {});

} // namespace loopscope::test
