#include "app/files/loaded_file.h"

#include "app/files/reading/byte_source.h"
#include "app/files/recording.h"
#include "core/findings/findings.h"
#include "core/run/run.h"
#include "editor/files/file_io.h"

namespace loopscope {

void loadFile(LoadedFile& file, const ReadProgress& progress)
{
    if (file.capture)
        return;
    if (!file.recording && ByteSource::isPlainFile(file.path) && isRecording(ByteSource(file.path).next({})))
        file.recording = std::make_shared<const RunLog>(readRecording(file.path, progress));
    if (file.recording) {
        try {
            file.run = std::make_shared<Run>(*file.recording);
        } catch (const InputError& error) {
            throw fileError(file.path, QString::fromUtf8(error.what()));
        }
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
