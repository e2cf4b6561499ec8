#include "core/qt/text_encoding.h"

#include <utility>

namespace loopscope {
namespace {

/// Empty if the first bytes leave the choice between UTF-8 and Latin-1 open.
std::optional<TextEncoding> encodingFromStart(QByteArrayView bytes)
{
    if (const auto marked = QStringConverter::encodingForData(bytes)) {
        const bool isUtf32 = *marked == QStringConverter::Utf32BE || *marked == QStringConverter::Utf32LE;
        const int markSize = *marked == QStringConverter::Utf8 ? 3 : isUtf32 ? 4 : 2;
        return TextEncoding{*marked, bytes.first(markSize).toByteArray()};
    }
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0))
        return TextEncoding{bytes[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE};
    return std::nullopt;
}

QStringConverter::Encoding utf8OrLatin1(QByteArrayView bytes)
{
    return bytes.isValidUtf8() ? QStringConverter::Utf8 : QStringConverter::Latin1;
}

} // namespace

TextEncoding TextEncoding::of(const QByteArray& bytes)
{
    const auto known = encodingFromStart(bytes);
    return known ? *known : TextEncoding{utf8OrLatin1(bytes)};
}

QByteArray TextEncoding::decode(const QByteArray& bytes) const
{
    if (encoding == QStringConverter::Utf8)
        return bytes.mid(byteOrderMark.size());
    QStringDecoder decoder(encoding, QStringConverter::Flag::ConvertInitialBom);
    return QString(decoder(QByteArrayView(bytes).sliced(byteOrderMark.size()))).toUtf8();
}

QByteArray TextEncoding::encode(const QByteArray& text) const
{
    if (encoding == QStringConverter::Utf8)
        return byteOrderMark.isEmpty() ? text : byteOrderMark + text;
    QStringEncoder encoder(encoding);
    return byteOrderMark + QByteArray(encoder(QString::fromUtf8(text)));
}

std::string_view StreamDecoder::decode(std::string_view piece)
{
    const QByteArrayView bytes(piece.data(), std::ssize(piece));
    const bool isFirst = !std::exchange(m_hasStarted, true);
    if (const auto known = isFirst ? encodingFromStart(bytes) : std::nullopt;
        known && known->encoding != QStringConverter::Utf8)
        m_wideDecoder.emplace(known->encoding);
    if (m_wideDecoder) {
        m_utf8 = QString(m_wideDecoder->decode(bytes)).toStdString();
        piece = m_utf8;
    }
    // A program that does not know the mark keeps it as text, and may write another in front of it.
    constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";
    while (isFirst && piece.starts_with(utf8Mark))
        piece.remove_prefix(utf8Mark.size());
    return piece;
}

QString decodedText(std::string_view bytes)
{
    const QByteArrayView view(bytes.data(), std::ssize(bytes));
    return QStringDecoder(utf8OrLatin1(view)).decode(view);
}

} // namespace loopscope
