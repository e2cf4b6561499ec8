#include "app/dialogs/capture_choice.h"

namespace loopscope {

CaptureChoice CaptureChoice::proposed(const LoadedFile& file, std::size_t stream)
{
    QString label = file.name();
    if (file.capture->streams.size() > 1)
        label += ", " + file.capture->streams[stream].label();
    // No rate was asked of a capture, so it has no nominal one.
    return {.deltas = file.deltasOf(stream),
            .frames = {label.toStdString(), 0, file.displays[stream]},
            .notes = file.capture->warnings};
}

} // namespace loopscope
