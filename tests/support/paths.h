#pragma once

#include <QList>
#include <QString>

namespace loopscope::test {

/// A path in the checkout.
QString sourcePath(const QString& relative);

/// A path in tests/data.
QString dataPath(const QString& relative);

/// A path among other people's files, which are kept beside the checkout. Tests skip if it is absent.
QString publicPath(const QString& relative);

/// These two end the test program if they fail.
QByteArray readBytes(const QString& path);
void writeBytes(const QString& path, const QByteArray& bytes);

/// The cells of a plain table, less its header.
QList<QByteArrayList> tableRows(const QByteArray& text, char separator = ',');

} // namespace loopscope::test
