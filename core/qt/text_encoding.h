#pragma once

#include <QByteArray>
#include <QStringDecoder>

#include <optional>
#include <string>
#include <string_view>

// Bytes become text here and nowhere else. A byte order mark names the encoding. Without one, a zero in just
// one of the first two bytes means UTF-16. Anything else is UTF-8 if it is valid as that, and otherwise
// Latin-1.
namespace loopscope {

/// How a text file was saved, so that it can be saved that way again.
struct TextEncoding {
    QStringConverter::Encoding encoding = QStringConverter::Utf8;
    QByteArray byteOrderMark;

    static TextEncoding of(const QByteArray& bytes);

    /// To and from UTF-8 without a mark.
    QByteArray decode(const QByteArray& bytes) const;
    QByteArray encode(const QByteArray& text) const;
};

/// Decodes text that comes in pieces, which may be cut anywhere. The start of a stream cannot tell UTF-8 from
/// Latin-1, so both pass through uncopied, and the reader calls decodedText() on the few parts that it shows.
class StreamDecoder {
public:
    /// The first piece must have at least four bytes, if the text has that many. The result has no byte order
    /// mark, and lasts as long as `piece` does or until the next call, whichever is sooner.
    std::string_view decode(std::string_view piece);

private:
    bool m_hasStarted = false;
    std::optional<QStringDecoder> m_wideDecoder; ///< only for UTF-16 and UTF-32
    std::string m_utf8;
};

/// Reads `bytes` as UTF-8 if they are valid as that, and otherwise as Latin-1.
QString decodedText(std::string_view bytes);

} // namespace loopscope
