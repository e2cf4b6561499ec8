#include "app/files/file_kind.h"

#include "app/captures/capture.h"
#include "app/files/experiment.h"
#include "app/files/recording.h"
#include "core/qt/file_io.h"
#include "editor/formats/level_file.h"

#include <QFile>
#include <QRegularExpression>

namespace loopscope {

FileKind kindOfBytes(const QByteArray& head)
{
    if (isRecording(viewOf(head)))
        return FileKind::Recording;
    if (startsLikeExperiment(head))
        return FileKind::Experiment;
    // Any table of numbers passes for "csv" or "list", and some levels are such tables.
    const QString format = recogniseCapture(viewOf(head));
    const bool isSurelyCapture = !format.isEmpty() && format != "csv" && format != "list";
    static const QRegularExpression chromeTrace(R"("traceEvents"\s*:\s*\[\s*[{\]])");
    return !isSurelyCapture && !QString::fromLatin1(head).contains(chromeTrace) && startsLikeLevels(head)
               ? FileKind::Levels
               : FileKind::Capture;
}

FileKind kindOfFile(const QString& path)
{
    QFile file;
    openForReading(file, path);
    return kindOfBytes(file.read(1 << 16));
}

} // namespace loopscope
