#pragma once

#include <QElapsedTimer>
#include <QStringList>

#include <functional>
#include <optional>
#include <vector>

namespace loopscope::bench {

/// Repeated measurements of one thing. Less is better.
struct Samples {
    std::vector<double> values;

    double quantile(double fraction) const;
    double median() const { return quantile(0.5); }
};

struct Peer {
    QString name;
    Samples samples; ///< empty if it is not installed
};

struct Target {
    enum Kind { None, AtMost, Below, TimesBetter };

    Kind kind = None;
    double value = 0;
};

/// A line of the table.
struct Result {
    QString work;
    QString unit;
    Samples ours;
    Peer peer;
    Target target;
};

void report(const Result& result);
/// How much more ten times the job took. Growing no faster than the job is the target.
void reportGrowth(const QString& work, const Samples& usual, const Samples& tenfold);
void reportSkipped(const QString& work, const QString& reason);

/// Milliseconds for each of `count` calls, after one that warms the caches.
Samples timed(int count, const std::function<void()>& work);

inline double msOn(const QElapsedTimer& clock)
{
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Fewer under --quick, which only shows that the rows work.
int repeats(int usual);
QString grouped(qint64 number);

using Row = void (*)();
bool registerRow(const char* name, Row row) noexcept;

} // namespace loopscope::bench

/// Defines a row that ./dev bench NAME runs.
#define LOOPSCOPE_BENCH_ROW(name)                                                                            \
    static void name##Row();                                                                                 \
    static const bool name##RowIsRegistered = loopscope::bench::registerRow(#name, name##Row);               \
    static void name##Row()
