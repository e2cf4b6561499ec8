#pragma once

#include "core/qt/read_progress.h"

#include <QCoreApplication>
#include <QFile>

#include <optional>
#include <string_view>
#include <vector>

namespace loopscope {

/// A file, a pipe or standard input, piece by piece. It never waits for long, so its reader can be stopped.
class ByteSource {
    Q_DECLARE_TR_FUNCTIONS(ByteSource)

public:
    /// Small enough to stay in the processor's cache between the read and the parse.
    static constexpr int pieceBytes = 128 << 10;

    /// "-" is standard input. Throws InputError.
    explicit ByteSource(const QString& path);

    /// False for standard input, pipes and devices, which can be read only once.
    static bool isPlainFile(const QString& path);

    /// 0 for a pipe.
    qint64 size() const { return m_size; }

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
