#include "app/store/exports.h"

#include "app/store/chrome_trace.h"
#include "app/store/recording.h"
#include "app/store/run_csv.h"
#include "app/store/run_report.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"
#include "editor/art/level_picture.h"

#include <QFileInfo>
#include <QGuiApplication>

namespace loopscope {
namespace {

void exportCsv(const RunToExport& what, const QString& path)
{
    writeAtomically(path, [&](QIODevice& file) {
        RunCsv csv(what.run.now(), what.csvLane,
                   [&](std::string_view text) { file.write(text.data(), std::ssize(text)); });
        what.run.replay([&](const World& world, int lane) {
            if (lane == what.csvLane)
                csv.addRow(world);
        });
        csv.flush();
    });
}

void exportPicture(const RunToExport& what, const QString& path)
{
    writeAtomically(path, pngBytes(what.drawGraphs({1400, 840}, QGuiApplication::palette())));
}

struct ExportFormat {
    const char* extension;
    void (*write)(const RunToExport&, const QString& path);
    bool drawsGraphs = false;
};

constexpr std::array exportFormats{
    ExportFormat{"csv", exportCsv}, ExportFormat{"png", exportPicture, true},
    ExportFormat{
        "html",
        [](const RunToExport& what, const QString& path) { writeAtomically(path, runReport(what).toUtf8()); },
        true},
    ExportFormat{"json",
                 [](const RunToExport& what, const QString& path) { writeChromeTrace(path, what.run); }},
    ExportFormat{"loopscope",
                 [](const RunToExport& what, const QString& path) { writeRecording(path, what.run.log()); }}};

const ExportFormat& exportFormatOf(const QString& path)
{
    for (const ExportFormat& format : exportFormats) {
        if (QFileInfo(path).suffix().toLower() == format.extension)
            return format;
    }
    throw fileError(
        path, QCoreApplication::translate(
                  "Exports", "the name must end in .csv, .json (Chrome trace), .png, .html or .loopscope"));
}

} // namespace

void checkExportName(const QString& path)
{
    exportFormatOf(path);
}

bool exportDrawsGraphs(const QString& path)
{
    return exportFormatOf(path).drawsGraphs;
}

void exportRun(const RunToExport& what, const QString& path)
{
    exportFormatOf(path).write(what, path);
}

} // namespace loopscope
