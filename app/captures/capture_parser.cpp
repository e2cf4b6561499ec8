#include "app/captures/capture_parser.h"

#include "app/captures/gzip_stream.h"
#include "app/captures/recorded_frames.h"
#include "app/captures/recording_container.h"
#include "app/captures/row_reader.h"

#include <utility>

namespace loopscope {

namespace {

class GzipCaptureReader final : public FormatReader {
public:
    explicit GzipCaptureReader(CaptureBuilder& builder) : m_builder(builder), m_content(builder, true) {}

    void feed(std::string_view bytes) override
    {
        for (;;) {
            const auto content = m_gzip.unpack(bytes);
            if (!content)
                m_builder.refuse(CaptureText::tr("this gzip archive is damaged; save the capture again"));
            if (content->empty())
                return;
            m_unpacked += std::ssize(*content);
            if (m_unpacked > limits::captureFileBytes)
                m_builder.refuse(CaptureText::tr("it unpacks to more than the limit of %1 GiB")
                                     .arg(limits::captureFileBytes >> 30));
            m_content.feed(*content);
        }
    }

    void settle() override { m_content.settle(); }

    void finish() override
    {
        if (!m_gzip.hasEnded() && m_unpacked == 0)
            m_builder.refuse(CaptureText::tr("this gzip archive is cut short; save the capture again"));
        if (!m_gzip.hasEnded())
            m_builder.warn(CaptureText::tr("this gzip archive is cut short, so its last frames are lost"));
        m_content.finish();
    }

private:
    CaptureBuilder& m_builder;
    GzipStream m_gzip;
    CaptureParser m_content;
    std::int64_t m_unpacked = 0;
};

} // namespace

void CaptureParser::feed(std::string_view bytes)
{
    constexpr std::size_t enoughToTell = 256;
    constexpr std::size_t longestComments = 64 << 10;
    if (m_isText)
        bytes = m_decoder.decode(bytes);
    if (m_reader) {
        m_reader->feed(bytes);
        return;
    }
    m_head += bytes;
    if (!m_isText && m_head.size() >= enoughToTell)
        readSignature();
    if (m_isText &&
        (m_head.size() >= longestComments || withoutLeadingComments(m_head).size() >= enoughToTell))
        startText();
}

void CaptureParser::settle()
{
    if (!m_reader && !m_isText && m_head.find_first_of("\r\n") != std::string::npos)
        readSignature();
    if (!m_reader && m_isText &&
        (!withoutLeadingComments(m_head).empty() || showsGameLog(m_head, m_builder.options())))
        startText();
    if (m_reader)
        m_reader->settle();
}

void CaptureParser::finish()
{
    if (!m_reader && !m_isText) {
        if (m_head.empty() && !m_builder.followed())
            m_builder.refuse(CaptureText::tr("it is empty, so it holds no frames"));
        readSignature();
    }
    if (!m_reader)
        startText();
    m_reader->finish();
}

/// Tells from the first bytes whether this is a recording, gzip or text, and refuses anything else.
void CaptureParser::readSignature()
{
    const std::string head = std::exchange(m_head, {});
    if (isRecording(head))
        m_reader = makeRecordedFramesReader(m_builder);
    else if (head.starts_with("\x1F\x8B") && !m_isUnpacked)
        m_reader = std::make_unique<GzipCaptureReader>(m_builder);
    if (m_reader) {
        m_reader->feed(head);
        return;
    }
    if (head.starts_with("PK\3\4") || head.starts_with("\x1F\x8B"))
        m_builder.refuse(CaptureText::tr("this is an archive or a workbook; unpack it, or save it as CSV"));

    m_head = m_decoder.decode(head);
    // A crash can leave zeros at the end of a file, but not in its first line.
    if (m_head.find('\0') < m_head.find('\n') || m_head.starts_with("\x89PNG"))
        m_builder.refuse(CaptureText::tr("this is not a capture: it is neither text nor a recording"));
    m_isText = true;
}

void CaptureParser::startText()
{
    const bool isJson =
        startsLikeJsonCapture(m_head, m_builder.followed()) && !showsGameLog(m_head, m_builder.options());
    m_reader = isJson ? makeJsonCaptureReader(m_builder) : makeTextCaptureReader(m_builder);
    m_reader->feed(std::exchange(m_head, {}));
}

} // namespace loopscope
