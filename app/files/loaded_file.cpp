#include "app/files/loaded_file.h"

#include "app/files/recording.h"
#include "core/findings/findings.h"
#include "core/qt/byte_source.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"

#include <QFileInfo>

namespace loopscope {
namespace {

/// Of the work of opening a recording, in percent. The rest is the replay.
constexpr qint64 readingShare = 10;

ReadProgress partOfProgress(const ReadProgress& whole, qint64 fromPercent, qint64 toPercent)
{
    return [&whole, fromPercent, toPercent](qint64 done, qint64 total) {
        return !whole ||
               whole(fromPercent + (toPercent - fromPercent) * done / std::max({total, done, qint64{1}}),
                     100);
    };
}

std::shared_ptr<Run> replayedRecording(const RunLog& log, const QString& path, const ReadProgress& progress)
{
    const auto report = [&progress, frames = log.clocks.front().size()](std::int64_t done) {
        constexpr int framesBetweenReports = 64;
        if (done % framesBetweenReports == 0 && !progress(done, frames))
            throw ReadCancelled();
    };
    try {
        return std::make_shared<Run>(Run(log, {}, {}, report));
    } catch (const InputError& error) {
        throw fileError(path, QString::fromUtf8(error.what()));
    }
}

} // namespace

QString LoadedFile::name() const
{
    return QFileInfo(QString::fromStdString(nameInMessages(path))).fileName();
}

void loadFile(LoadedFile& file, const ReadProgress& progress)
{
    if (file.capture)
        return;
    if (!file.recording && ByteSource::isPlainFile(file.path) && isRecording(ByteSource(file.path).next({})))
        file.recording = std::make_shared<const RunLog>(
            readRecording(file.path, partOfProgress(progress, 0, readingShare)));
    if (file.recording) {
        file.run = replayedRecording(*file.recording, file.path, partOfProgress(progress, readingShare, 100));
        return;
    }
    try {
        file.capture = std::make_shared<const Capture>(readCapture(file.path, file.options, progress));
    } catch (const ColumnNeeded& question) {
        // An answer is of no use for a pipe, which cannot be read twice.
        if (!ByteSource::isPlainFile(file.path))
            throw;
        file.columns = question.columns();
        return;
    }
    for (const CaptureStream& stream : file.capture->streams)
        file.displays.push_back(file.capture->isSampled ? guessDisplayFromSamples(stream.deltas)
                                                        : guessDisplay(stream.deltas));
}

} // namespace loopscope
