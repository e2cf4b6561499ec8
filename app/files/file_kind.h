#pragma once

#include <QByteArray>
#include <QString>

namespace loopscope {

enum class FileKind { Levels, Capture, Recording, Experiment };

/// By content, from a file's first 64 KiB.
FileKind kindOfBytes(const QByteArray& head);

/// Throws InputError if it cannot be read.
FileKind kindOfFile(const QString& path);

} // namespace loopscope
