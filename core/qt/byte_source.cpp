#include "core/qt/byte_source.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/qt/platform.h"

#include <QFileInfo>

namespace loopscope {

ByteSource::ByteSource(const QString& path) : m_path(path), m_buffer(pieceBytes)
{
    const QFileInfo info(path);
    if (path == "-" || !info.exists() || info.isFile() || info.isDir()) {
        openForReading(m_file, path);
        m_size = m_file.size();
        return;
    }
    const int descriptor = platform::openPipe(path);
    if (descriptor < 0 || !m_file.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle))
        throw fileError(path, tr("cannot read it: %1").arg(qt_error_string()));
}

bool ByteSource::isPlainFile(const QString& path)
{
    return path != "-" && QFileInfo(path).isFile();
}

std::optional<std::string_view> ByteSource::read()
{
    constexpr int waitMs = 50;
    const auto count = platform::readAvailable(m_file.handle(), m_buffer, waitMs);
    if (count && *count < 0)
        throw fileError(m_path, tr("cannot read it: %1").arg(qt_error_string()));
    if (count == 0)
        return std::nullopt;
    m_done += count.value_or(0);
    return std::string_view(m_buffer.data(), static_cast<std::size_t>(count.value_or(0)));
}

std::string_view ByteSource::next(const ReadProgress& progress)
{
    for (;;) {
        if (std::max(m_size, m_done) > limits::captureFileBytes)
            throw fileError(m_path,
                            tr("the file is over the limit of %1 GiB").arg(limits::captureFileBytes >> 30));
        const auto piece = read();
        if (progress && !progress(m_done, m_size))
            throw ReadCancelled();
        if (!piece || !piece->empty())
            return piece.value_or(std::string_view());
    }
}

} // namespace loopscope
