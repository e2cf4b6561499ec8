#pragma once

#include "tests/bench/bench.h"

#include <QByteArray>

namespace loopscope::bench {

struct ProcessCosts {
    Samples ms;
    Samples peakMib; ///< empty without GNU time
    QByteArray output;
};

/// Runs each command, a program and its arguments, `count` times after a warm-up. They take turns, so that a
/// busy moment hurts all alike. One that is not installed gets no samples; one that fails throws.
std::vector<ProcessCosts> race(const QList<QStringList>& commands, int count);

QByteArray outputOf(const QStringList& command);
QStringList ourCommand(const QStringList& arguments);

/// Throws unless `holds`: a fast wrong answer is no result.
void require(bool holds, const QString& what);

} // namespace loopscope::bench
