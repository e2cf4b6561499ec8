#include "app/files/exports.h"

#include "app/files/chrome_trace.h"
#include "app/files/recording.h"
#include "app/files/run_csv.h"
#include "app/graphs/graph_image.h"
#include "app/live/run_labels.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"
#include "editor/art/level_picture.h"

#include <QFileInfo>
#include <QGuiApplication>

namespace loopscope {
namespace {

void exportCsv(const Run& run, const QString& path, const ExportExtras& extras)
{
    writeAtomically(path, [&](QIODevice& file) {
        RunCsv csv(run.now(), [&](std::string_view text) { file.write(text.data(), std::ssize(text)); });
        run.replay([&](const World& world, int lane) {
            if (lane == extras.csvLane)
                csv.addRow(world, lane);
        });
        csv.flush();
    });
}

void exportPicture(const Run& run, const QString& path, const ExportExtras& extras)
{
    const QImage picture = renderGraphs(graphDataOf(run, run.now(), extras.costs), {1400, 840},
                                        QGuiApplication::palette(), extras.graphs);
    writeAtomically(path, pngBytes(picture));
}

struct ExportFormat {
    const char* extension;
    void (*write)(const Run&, const QString& path, const ExportExtras&);
};

const ExportFormat& exportFormatOf(const QString& path)
{
    static const std::vector<ExportFormat> formats{
        {"csv", exportCsv},
        {"png", exportPicture},
        {"json", [](const Run& run, const QString& to,
                    const ExportExtras& extras) { writeChromeTrace(to, run, extras.costs); }},
        {"loopscope",
         [](const Run& run, const QString& to, const ExportExtras&) { writeRecording(to, run.log()); }}};
    for (const ExportFormat& format : formats) {
        if (QFileInfo(path).suffix().toLower() == format.extension)
            return format;
    }
    throw fileError(path,
                    QCoreApplication::translate(
                        "Exports", "the name must end in .csv, .json (Chrome trace), .png or .loopscope"));
}

} // namespace

void checkExportName(const QString& path)
{
    exportFormatOf(path);
}

void exportRun(const Run& run, const QString& path, const ExportExtras& extras)
{
    exportFormatOf(path).write(run, path, extras);
}

} // namespace loopscope
