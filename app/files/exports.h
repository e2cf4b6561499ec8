#pragma once

#include <QString>

namespace loopscope {

class Run;

/// Throws InputError unless the extension is one that exportRun() knows.
void checkExportName(const QString& path);

/// Writes atomically, in the format of the extension. A .png needs a QApplication. Throws InputError.
void exportRun(const Run& run, const QString& path);

} // namespace loopscope
