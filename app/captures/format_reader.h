#pragma once

#include <string_view>

namespace loopscope {

/// Takes a file's content piece by piece, cut anywhere, and fills a CaptureBuilder.
class FormatReader {
public:
    virtual ~FormatReader() = default;
    virtual void feed(std::string_view bytes) = 0;
    /// No more is at hand for now: gives up frames that were held back to learn the file's ways.
    virtual void settle() {}
    virtual void finish() = 0;
};

} // namespace loopscope
