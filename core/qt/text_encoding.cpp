#include "core/qt/text_encoding.h"

#include <QStringDecoder>

namespace loopscope {

TextEncoding TextEncoding::of(const QByteArray& bytes)
{
    if (const auto marked = QStringConverter::encodingForData(bytes)) {
        const bool wide = *marked == QStringConverter::Utf32BE || *marked == QStringConverter::Utf32LE;
        return {*marked, bytes.left(*marked == QStringConverter::Utf8 ? 3 : wide ? 4 : 2)};
    }
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0))
        return {bytes[0] == 0 ? QStringConverter::Utf16BE : QStringConverter::Utf16LE};
    return {bytes.isValidUtf8() ? QStringConverter::Utf8 : QStringConverter::Latin1};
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

} // namespace loopscope
