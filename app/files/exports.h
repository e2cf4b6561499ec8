#pragma once

#include <QStringList>

namespace loopscope {

class Run;
struct FrameCosts;

/// What the window knows beyond the run itself.
struct ExportExtras {
    const FrameCosts* costs = nullptr;
    QStringList graphs;
    int csvLane = 0;
};

/// Throws InputError unless the extension is one that exportRun() knows.
void checkExportName(const QString& path);

/// Writes atomically, in the format of the extension. A .png needs a QApplication. Throws InputError.
void exportRun(const Run& run, const QString& path, const ExportExtras& extras = {});

} // namespace loopscope
