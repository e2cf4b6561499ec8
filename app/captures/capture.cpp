#include "app/captures/capture.h"

#include "app/captures/capture_parser.h"
#include "core/qt/byte_source.h"
#include "core/qt/file_io.h"

#include <algorithm>

namespace loopscope {
namespace {

/// `next` gives an empty piece at the end.
Capture captureFromPieces(const std::string& name, const CaptureOptions& options,
                          const std::function<std::string_view()>& next)
{
    CaptureBuilder builder(name, options);
    CaptureParser parser(builder);
    for (std::string_view piece; !(piece = next()).empty();)
        parser.feed(piece);
    parser.finish();
    return builder.finish();
}

} // namespace

QString CaptureStream::label() const
{
    return QString("%1 (%2)").arg(process.isEmpty() ? CaptureText::tr("unnamed") : process, id());
}

bool CaptureStream::isCompositor() const
{
    return process.compare(QLatin1String("dwm.exe"), Qt::CaseInsensitive) == 0;
}

QStringList Capture::warnings() const
{
    QStringList texts;
    std::ranges::transform(stream().warnings, std::back_inserter(texts), QString::fromStdString);
    return texts;
}

QString Capture::otherStreamsWarning() const
{
    if (streams.size() < 2)
        return {};
    const auto describe = [](const CaptureStream* stream) {
        const std::size_t frames = stream->deltas.size();
        return frames == 1
                   ? CaptureText::tr("%1 with 1 frame").arg(stream->label())
                   : CaptureText::tr("%1 with %2 frames").arg(stream->label(), QString::number(frames));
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
    return captureFromPieces(nameInMessages(path), options, [&] { return source.next(progress); });
}

Capture parseCapture(std::string_view bytes, const std::string& name, const CaptureOptions& options)
{
    return captureFromPieces(name, options, [&] {
        const std::string_view piece = bytes.substr(0, ByteSource::pieceBytes);
        bytes.remove_prefix(piece.size());
        return piece;
    });
}

Capture recordedCapture(Measurements measured, const std::string& name, const CaptureOptions& options)
{
    CaptureBuilder builder(name, options);
    builder.capture().format = "recording";
    const std::size_t stream = builder.stream();
    static_cast<Measurements&>(builder.capture().streams[stream]) = std::move(measured);
    return builder.finish();
}

QString recogniseCapture(std::string_view head)
{
    CaptureBuilder builder({}, {.keepsAllChannels = false});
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
