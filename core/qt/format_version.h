#pragma once

#include <QString>

class QJsonValue;

namespace loopscope {

/// Why a stored file whose "version" is `value` cannot be read; empty if it can. Only a whole number above
/// `newest` is put down to a newer Loopscope.
QString versionProblem(const QJsonValue& value, int newest);

} // namespace loopscope
