#include "app/files/reading/byte_source.h"

#include "app/files/reading/capture_builder.h"
#include "app/platform.h"
#include "editor/files/file_io.h"

#include <QFileInfo>

namespace loopscope {

// The buffer is small enough to stay in the processor's cache between the read and the parse.
ByteSource::ByteSource(const QString& path) : m_path(path), m_buffer(128 << 10)
{
    const QFileInfo info(path);
    if (path == "-" || !info.exists() || info.isFile() || info.isDir()) {
        openForReading(m_file, path);
        m_size = m_file.size();
        return;
    }
    const int descriptor = platform::openPipe(QFile::encodeName(path).constData());
    if (descriptor < 0 || !m_file.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle))
        throw fileError(path, CaptureText::tr("cannot read it: %1").arg(qt_error_string()));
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
        throw fileError(m_path, CaptureText::tr("cannot read it: %1").arg(qt_error_string()));
    if (count == 0)
        return std::nullopt;
    m_done += count.value_or(0);
    return std::string_view(m_buffer.data(), static_cast<std::size_t>(count.value_or(0)));
}

std::string_view ByteSource::next(const ReadProgress& progress)
{
    for (;;) {
        if (std::max(m_size, m_done) > limits::captureFileBytes)
            throw fileError(
                m_path,
                CaptureText::tr("the file is over the limit of %1 GiB").arg(limits::captureFileBytes >> 30));
        const auto piece = read();
        if (progress && !progress(m_done, m_size))
            throw ReadCancelled();
        if (!piece || !piece->empty())
            return piece.value_or(std::string_view());
    }
}

} // namespace loopscope
