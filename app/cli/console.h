#pragma once

#include <QList>
#include <QString>

#include <exception>
#include <string_view>

class QJsonDocument;

// Results go to standard output, everything else to standard error. A failed write throws InputError.
namespace loopscope::console {

/// Thrown in place of InputError when nothing reads standard output any more.
class OutputClosed : public std::exception {};

void write(std::string_view text);
void printLine(const QString& text);
void printJson(const QJsonDocument& document);
void flush();

/// Columns are padded to line up. Those that hold only numbers below the first row are aligned right.
void printTable(const QList<QStringList>& rows);

void warn(const QString& text);
void error(const QString& text);

/// Rewrites one line, on a terminal only. Empty text clears it.
void progress(const QString& text);

} // namespace loopscope::console
