#include "app/captures/gzip_stream.h"

#include <new>

namespace loopscope {

GzipStream::GzipStream() : m_content(std::size_t{128} << 10U)
{
    constexpr int gzipOnly = 16;
    if (inflateInit2(&m_stream, gzipOnly + MAX_WBITS) != Z_OK)
        throw std::bad_alloc();
}

GzipStream::~GzipStream()
{
    inflateEnd(&m_stream);
}

std::optional<std::string_view> GzipStream::unpack(std::string_view& input)
{
    m_stream.next_out = reinterpret_cast<Bytef*>(m_content.data());
    m_stream.avail_out = static_cast<uInt>(m_content.size());
    while (m_stream.avail_out == m_content.size() && !(m_hasEnded && input.empty())) {
        if (m_hasEnded) // gzip files can be joined end to end
            inflateReset(&m_stream);
        m_stream.next_in = reinterpret_cast<const Bytef*>(input.data());
        m_stream.avail_in = static_cast<uInt>(input.size());
        const int status = inflate(&m_stream, Z_NO_FLUSH);
        input.remove_prefix(input.size() - m_stream.avail_in);
        m_hasEnded = status == Z_STREAM_END;
        if (status == Z_BUF_ERROR)
            break;
        if (status != Z_OK && !m_hasEnded)
            return std::nullopt;
    }
    return std::string_view(m_content.data(), m_content.size() - m_stream.avail_out);
}

} // namespace loopscope
