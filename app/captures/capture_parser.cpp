#include "app/captures/capture_parser.h"

#include "app/captures/json_capture_reader.h"
#include "app/captures/recorded_frames.h"
#include "app/captures/recording_container.h"
#include "app/captures/text_capture_reader.h"

#include <utility>

namespace loopscope {

void CaptureParser::feed(std::string_view bytes)
{
    constexpr std::size_t enoughToTell = 256;
    constexpr std::size_t longestComments = 64 << 10;
    const std::string utf8 = m_decoder ? decoded(bytes) : std::string();
    if (m_decoder)
        bytes = utf8;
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
    if (!m_reader && m_isText && !withoutLeadingComments(m_head).empty())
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

std::string CaptureParser::decoded(std::string_view bytes)
{
    return QString(m_decoder->decode(QByteArrayView(bytes.data(), std::ssize(bytes)))).toStdString();
}

/// Starts on a recording, or turns the head into UTF-8.
void CaptureParser::readSignature()
{
    std::string head = std::exchange(m_head, {});
    if (isRecording(head)) {
        m_reader = makeRecordedFramesReader(m_builder);
        m_reader->feed(head);
        return;
    }
    if (head.starts_with("PK\3\4") || head.starts_with("\x1F\x8B"))
        m_builder.refuse(CaptureText::tr("this is an archive or a workbook; unpack it, or save it as CSV"));

    auto encoding = QStringConverter::encodingForData(QByteArrayView(head.data(), std::ssize(head)));
    if (!encoding && head.size() >= 2 && (head[0] == 0) != (head[1] == 0))
        encoding = head[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE;
    if (encoding && *encoding != QStringConverter::Utf8) {
        m_decoder.emplace(*encoding);
        head = decoded(head);
    }
    while (head.starts_with("\xEF\xBB\xBF"))
        head.erase(0, 3);

    // A crash can leave zeros at the end of a file, but not in its first line.
    if (head.find('\0') < head.find('\n') || head.starts_with("\x89PNG"))
        m_builder.refuse(CaptureText::tr("this is not a capture: it is neither text nor a recording"));
    m_head = std::move(head);
    m_isText = true;
}

void CaptureParser::startText()
{
    m_reader = startsLikeJsonCapture(m_head, m_builder.followed()) ? makeJsonCaptureReader(m_builder)
                                                                   : makeTextCaptureReader(m_builder);
    m_reader->feed(std::exchange(m_head, {}));
}

} // namespace loopscope
