#pragma once

#include "app/captures/recording_container.h"
#include "core/qt/file_io.h"

#include <QBuffer>

// For making recordings that no run would write, under a good checksum.

namespace loopscope::fuzz {

/// `content`, and then `times` copies of `repeated`.
inline QByteArray packedAsRecording(std::string_view content, std::string_view repeated = {}, int times = 0)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    RecordingPacker packer(buffer);
    packer.write(content);
    for (; times > 0; --times)
        packer.write(repeated);
    packer.finish();
    return buffer.data();
}

inline std::string contentOfRecording(const QByteArray& file)
{
    std::string_view input = viewOf(file);
    RecordingUnpacker unpacker("recording");
    std::string content;
    for (std::string_view piece; !(piece = unpacker.unpack(input)).empty();)
        content += piece;
    return content;
}

} // namespace loopscope::fuzz
