#pragma once

#include <loopscope/time.h>

#include <QImage>
#include <QPalette>

#include <functional>
#include <optional>

namespace loopscope {

class Run;
struct Scenario;

/// A run, and what an export needs beside it.
struct RunToExport {
    const Run& run;
    const Scenario& scenario;
    /// Draws the graphs of the whole run. Only a picture and a report call it.
    std::function<QImage(QSize, const QPalette&)> drawGraphs;
    int csvLane = 0;
    /// The part of a capture that a report judges, if not all.
    std::optional<std::pair<Nanoseconds, Nanoseconds>> range;
};

/// Throws InputError unless the extension is one that exportRun() knows.
void checkExportName(const QString& path);

/// Whether that export draws graphs, and so needs a QGuiApplication.
bool exportDrawsGraphs(const QString& path);

/// Writes atomically, in the format of the extension. Throws InputError.
void exportRun(const RunToExport& what, const QString& path);

} // namespace loopscope
