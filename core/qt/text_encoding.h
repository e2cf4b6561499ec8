#pragma once

#include <QByteArray>
#include <QStringConverter>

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

} // namespace loopscope
