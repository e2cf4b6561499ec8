#pragma once

#include "app/files/capture.h"

#include <QFile>

namespace loopscope {

/// A file, a pipe or standard input, piece by piece. It never waits for long, so its reader can be stopped.
class ByteSource {
public:
    /// "-" is standard input. Throws InputError.
    explicit ByteSource(const QString& path);

    /// False for standard input, pipes and devices, which can be read only once.
    static bool isPlainFile(const QString& path);

    /// Null at the end, and an empty view if nothing has come yet. The view lasts until the next call.
    std::optional<std::string_view> read();

    /// Waits for the next piece, which is empty only at the end. Reports progress, and refuses a file over
    /// the limit for captures.
    std::string_view next(const ReadProgress& progress);

private:
    QString m_path;
    QFile m_file;
    qint64 m_size = 0;
    qint64 m_done = 0;
    std::vector<char> m_buffer;
};

} // namespace loopscope
