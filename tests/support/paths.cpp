#include "tests/support/paths.h"

#include <QFile>

namespace loopscope::test {

QString sourcePath(const QString& relative)
{
    return LOOPSCOPE_SOURCE_DIR "/" + relative;
}

QString dataPath(const QString& relative)
{
    return sourcePath("tests/data/" + relative);
}

QString publicPath(const QString& relative)
{
    return sourcePath("../shared/public/" + relative);
}

QByteArray readBytes(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(path));
    return file.readAll();
}

void writeBytes(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(path));
}

QList<QByteArrayList> tableRows(const QByteArray& text, char separator)
{
    QList<QByteArrayList> rows;
    for (const QByteArray& line : text.split('\n').mid(1)) {
        if (!line.isEmpty())
            rows << line.split(separator);
    }
    return rows;
}

} // namespace loopscope::test
