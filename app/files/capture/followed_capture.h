#pragma once

#include "app/files/capture/capture_parser.h"

namespace loopscope {

/// A capture that is still being written: bytes go in, and one stream's frames come out as they are whole.
class FollowedCapture {
public:
    FollowedCapture(std::string name, CaptureOptions options);

    /// Throws InputError.
    void feed(std::string_view bytes);
    void finish();

    std::vector<Nanoseconds> takeFrames();
    QStringList takeWarnings();
    void warn(const QString& text) { m_builder.warn(text); }

private:
    void chooseStream();

    CaptureBuilder m_builder;
    CaptureParser m_parser;
    QString m_format;
    std::optional<std::size_t> m_stream;
    std::vector<Nanoseconds> m_firstFrames; ///< to judge the unit by
    bool m_isFinished = false;
    bool m_saidNothingFits = false;
};

} // namespace loopscope
