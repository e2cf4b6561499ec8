#pragma once

#define ZLIB_CONST
#include <optional>
#include <string_view>
#include <vector>
#include <zlib.h>

namespace loopscope {

/// Unpacks gzip a little at a time, so that a small file cannot claim much memory.
class GzipStream {
public:
    GzipStream();
    GzipStream(const GzipStream&) = delete;
    GzipStream& operator=(const GzipStream&) = delete;
    ~GzipStream();

    /// Takes from the front of `input`. The result lasts until the next call. It is empty only when more
    /// input is needed, and null if the data are damaged.
    std::optional<std::string_view> unpack(std::string_view& input);
    bool hasEnded() const { return m_hasEnded; }

private:
    z_stream m_stream{};
    std::vector<char> m_content;
    bool m_hasEnded = false;
};

} // namespace loopscope
