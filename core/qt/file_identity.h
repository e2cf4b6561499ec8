#pragma once

#include <QStringList>

namespace loopscope {

/// Whether both paths lead to one file, by any spelling or link. "-" is whatever standard input is read from.
/// Paths where there is no file yet are compared by where it would be made.
bool isSameFile(const QString& one, const QString& other);

/// `path`, and then where each symbolic link on the way leads. The last is the file itself, even if it is
/// missing.
QStringList namesThroughLinks(const QString& path);

/// Throws InputError if writing `output` would destroy one of `inputs`.
void refuseToOverwrite(const QString& output, const QStringList& inputs);

} // namespace loopscope
