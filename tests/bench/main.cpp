#include "tests/bench/bench.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>

#include <cstdio>
#include <map>

namespace {

std::map<QString, loopscope::bench::Row>& registeredRows()
{
    static std::map<QString, loopscope::bench::Row> rows;
    return rows;
}

int runOneRow(const QString& name)
{
    try {
        registeredRows().at(name)();
        return 0;
    } catch (const std::exception& error) {
        qCritical("%s: %s", qPrintable(name), error.what());
        return 2;
    }
}

/// Each row gets a process of its own, so that none inherits another's heap, caches or screen scale.
int runRows(const QStringList& names, const QStringList& flags)
{
    std::puts("Figures are medians, with the middle half of the runs in brackets. The ratio is the peer's "
              "over ours.\n\n"
              "| Work | Loopscope | Peer | Ratio | Target | Result |\n| --- | --- | --- | --- | --- | --- |");
    std::fflush(stdout);
    int status = 0;
    for (const QString& name : names) {
        qputenv("QT_SCALE_FACTOR", name.endsWith("200") ? "2" : "1");
        if (QProcess::execute(QCoreApplication::applicationFilePath(), QStringList{"--row", name} + flags) !=
            0) {
            loopscope::bench::reportSkipped(name, "it failed");
            status = 2;
        }
    }
    return status;
}

} // namespace

bool loopscope::bench::registerRow(const char* name, Row row) noexcept
{
    return registeredRows().emplace(name, row).second;
}

int main(int argc, char* argv[])
{
    // No display, and never the user's own settings or recovery files.
    const QTemporaryDir home;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    const QApplication application(argc, argv);
    QCoreApplication::setOrganizationName("loopscope-bench");

    QStringList names = QCoreApplication::arguments().mid(1);
    const QStringList flags = names.removeAll("--quick") > 0 ? QStringList{"--quick"} : QStringList();
    if (names.value(0) == "--row")
        return runOneRow(names.value(1));
    QStringList all;
    for (const auto& [name, row] : registeredRows())
        all.append(name);
    if (!std::ranges::all_of(names, [&](const QString& name) { return all.contains(name); })) {
        qCritical("Usage: ./dev bench [--quick] [ROW...]\nRows: %s", qPrintable(all.join(", ")));
        return names.contains("--help") ? 0 : 2;
    }
    return runRows(names.isEmpty() ? all : names, flags);
}
