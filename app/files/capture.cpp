#include "app/files/capture.h"

#include "app/files/reading/byte_source.h"
#include "app/files/reading/capture_parser.h"
#include "editor/files/file_io.h"

#include <algorithm>

namespace loopscope {

QString CaptureStream::label() const
{
    return QString("%1 (%2)").arg(process.isEmpty() ? CaptureText::tr("unnamed") : process, id());
}

bool CaptureStream::isCompositor() const
{
    return process.compare(QLatin1String("dwm.exe"), Qt::CaseInsensitive) == 0;
}

QString Capture::otherStreamsWarning() const
{
    if (streams.size() < 2)
        return {};
    const auto describe = [](const CaptureStream* stream) {
        return CaptureText::tr("%1 with %2").arg(stream->label(), countOfFrames(std::ssize(stream->deltas)));
    };
    std::vector<const CaptureStream*> others;
    for (const CaptureStream& stream : streams) {
        if (&stream != &streams[chosen])
            others.push_back(&stream);
    }
    std::ranges::stable_sort(others, std::greater(),
                             [](const auto* stream) { return stream->deltas.size(); });
    QStringList names;
    std::ranges::transform(others, std::back_inserter(names), describe);
    return CaptureText::tr("reading %1; --process or --stream chooses another: %2")
        .arg(describe(&streams[chosen]), shortList(names));
}

Capture readCapture(const QString& path, const CaptureOptions& options, const ReadProgress& progress)
{
    ByteSource source(path);
    CaptureBuilder builder(nameInMessages(path), options);
    CaptureParser parser(builder);
    for (std::string_view piece; !(piece = source.next(progress)).empty();)
        parser.feed(piece);
    parser.finish();
    return builder.finish();
}

Capture parseCapture(std::string_view bytes, const std::string& name, const CaptureOptions& options)
{
    CaptureBuilder builder(name, options);
    CaptureParser parser(builder);
    constexpr std::size_t piece = 128 << 10;
    for (std::size_t at = 0; at < bytes.size(); at += piece)
        parser.feed(bytes.substr(at, piece));
    parser.finish();
    return builder.finish();
}

QString recogniseCapture(std::string_view head)
{
    CaptureBuilder builder({}, {});
    try {
        CaptureParser parser(builder);
        parser.feed(head);
        parser.finish();
    } catch (const InputError&) {
        // A damaged capture is still a capture, and a head is cut off by nature.
        return builder.capture().format;
    }
    return builder.capture().format;
}

} // namespace loopscope
