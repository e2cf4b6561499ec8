#include "app/cli/console.h"

#include "core/qt/platform.h"

#include <loopscope/error.h>

#include <QJsonDocument>

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace loopscope::console {
namespace {

void checkOutput()
{
    if (std::ferror(stdout) == 0)
        return;
    if (errno == EPIPE)
        throw OutputClosed();
    throw InputError({"standard output"}, std::string("cannot write: ") + std::strerror(errno));
}

void report(const char* label, const QString& text)
{
    progress({});
    std::fprintf(stderr, "loopscope: %s%s\n", label, qUtf8Printable(text));
}

} // namespace

void write(std::string_view text)
{
    std::fwrite(text.data(), 1, text.size(), stdout);
    checkOutput();
}

void printLine(const QString& text)
{
    write(text.toStdString() + '\n');
}

void printJson(const QJsonDocument& document)
{
    write(document.toJson().toStdString());
}

void flush()
{
    std::fflush(stdout);
    checkOutput();
}

void printTable(const QList<QStringList>& rows)
{
    QList<qsizetype> widths;
    QList<bool> holdsText;
    for (const QStringList& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        holdsText.resize(widths.size());
        for (qsizetype column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
            bool isNumber = false;
            row[column].toDouble(&isNumber);
            if (&row != &rows.first() && !isNumber && !row[column].isEmpty() && row[column] != "-")
                holdsText[column] = true;
        }
    }
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += (holdsText[column] ? row[column].leftJustified(widths[column])
                                       : row[column].rightJustified(widths[column])) +
                    "  ";
        while (line.endsWith(' '))
            line.chop(1);
        printLine(line);
    }
}

void warn(const QString& text)
{
    report("warning: ", text);
}

void error(const QString& text)
{
    report("", text);
}

void progress(const QString& text)
{
    if (platform::errorsGoToTerminal())
        std::fprintf(stderr, "\r\033[K%s", qUtf8Printable(text));
}

} // namespace loopscope::console
