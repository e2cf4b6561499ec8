#include "tests/bench/bench.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace loopscope::bench {
namespace {

QString figure(double value)
{
    const double size = std::abs(value);
    return size >= 1000 ? grouped(std::llround(value))
                        : QString::number(value, size < 1e-4 ? 'f' : 'g',
                                          size < 1e-4 && size > 0 ? 6
                                          : size == 0             ? 0
                                                                  : 3);
}

/// The median, and the range of the middle half.
QString summaryOf(const Samples& samples, const QString& unit)
{
    const QString median = (figure(samples.median()) + ' ' + unit).trimmed();
    return samples.values.size() < 2
               ? median
               : QString("%1 (%2–%3)")
                     .arg(median, figure(samples.quantile(0.25)), figure(samples.quantile(0.75)));
}

void printCells(const QStringList& cells)
{
    std::printf("| %s |\n", cells.join(" | ").toUtf8().constData());
    std::fflush(stdout);
}

} // namespace

double Samples::quantile(double fraction) const
{
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    const double rank = fraction * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(sorted.at(below), sorted.at(std::min(below + 1, sorted.size() - 1)),
                     rank - std::floor(rank));
}

void report(const Result& result)
{
    const auto& [work, unit, ours, peer, target] = result;
    const bool hasPeer = !peer.samples.values.empty();
    const double ratio = hasPeer ? peer.samples.median() / ours.median() : 0;
    QString wanted;
    QString verdict;
    if (target.kind == Target::TimesBetter) {
        wanted = figure(target.value) + "×";
        verdict = !hasPeer ? "no peer" : ratio >= target.value ? "met" : "**missed**";
    } else if (target.kind != Target::None) {
        const bool isStrict = target.kind == Target::Below;
        wanted = ((isStrict ? "under " : "at most ") + figure(target.value) + ' ' + unit).trimmed();
        verdict = ours.median() < target.value || (!isStrict && ours.median() == target.value) ? "met"
                                                                                               : "**missed**";
    }
    const QString peerFigure = hasPeer ? summaryOf(peer.samples, unit) : "not installed";
    printCells({work, summaryOf(ours, unit), peer.name.isEmpty() ? QString() : peer.name + ": " + peerFigure,
                hasPeer && std::isfinite(ratio) ? figure(ratio) + "×" : QString(), wanted, verdict});
}

void reportGrowth(const QString& work, const Samples& usual, const Samples& tenfold)
{
    constexpr double tenWithNoise = 11;
    report({work + ": growth for 10× the job",
            "×",
            {{tenfold.median() / usual.median()}},
            {},
            {Target::AtMost, tenWithNoise}});
}

void reportSkipped(const QString& work, const QString& reason)
{
    printCells({work, {}, {}, {}, {}, "skipped: " + reason});
}

Samples timed(int count, const std::function<void()>& work)
{
    work();
    Samples samples;
    for (int index = repeats(count); index > 0; --index) {
        QElapsedTimer clock;
        clock.start();
        work();
        samples.values.push_back(msOn(clock));
    }
    return samples;
}

int repeats(int usual)
{
    return QCoreApplication::arguments().contains("--quick") ? std::max(usual / 5, 1) : usual;
}

QString grouped(qint64 number)
{
    return QLocale(QLocale::English).toString(number);
}

} // namespace loopscope::bench
