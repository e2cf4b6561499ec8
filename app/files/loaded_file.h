#pragma once

#include "app/captures/capture.h"

#include <memory>

namespace loopscope {

class Run;
struct RunLog;

/// A capture or a recording, or the question that must be answered before a table can be read.
struct LoadedFile {
    QString path;
    CaptureOptions options;

    std::shared_ptr<const Capture> capture;
    std::vector<double> displays; ///< guessDisplay() of each of its streams

    std::shared_ptr<const RunLog> recording;
    std::shared_ptr<Run> run; ///< the recording, replayed to its end; the receiver's to change

    QStringList columns; ///< if there is neither: the columns to choose from

    /// Without its folder.
    QString name() const;
    /// Shares the capture, and so keeps it loaded.
    std::shared_ptr<const std::vector<Nanoseconds>> deltasOf(std::size_t stream) const
    {
        return {capture, &capture->streams[stream].deltas};
    }
};

/// Reads either kind, and does all the slow work that opening it needs. Throws InputError or ReadCancelled.
/// What `file` already holds is not read again.
void loadFile(LoadedFile& file, const ReadProgress& progress = {});

} // namespace loopscope
