#include "app/files/exports.h"

#include "app/files/run_csv.h"
#include "core/run/run.h"
#include "editor/files/file_io.h"

#include <QFileInfo>

namespace loopscope {
namespace {

void exportCsv(const Run& run, const QString& path)
{
    writeAtomically(path, [&](QIODevice& file) {
        RunCsv csv(run.now(), [&](std::string_view text) { file.write(text.data(), std::ssize(text)); });
        run.replay([&](const World& world, int lane) {
            if (lane == 0)
                csv.addRow(world);
        });
        csv.flush();
    });
}

struct ExportFormat {
    const char* extension;
    void (*write)(const Run&, const QString& path);
};

const ExportFormat& exportFormatOf(const QString& path)
{
    static const std::vector<ExportFormat> formats{{"csv", exportCsv}};
    for (const ExportFormat& format : formats) {
        if (QFileInfo(path).suffix().toLower() == format.extension)
            return format;
    }
    throw fileError(path, QObject::tr("the name must end in .csv, .json (Chrome trace), .png or .loopscope"));
}

} // namespace

void checkExportName(const QString& path)
{
    exportFormatOf(path);
}

void exportRun(const Run& run, const QString& path)
{
    exportFormatOf(path).write(run, path);
}

} // namespace loopscope
