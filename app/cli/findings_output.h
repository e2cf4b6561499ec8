#pragma once

#include "core/findings/findings.h"
#include "core/findings/review.h"

#include <QJsonArray>

namespace loopscope {

class Arguments;

/// Enough for a display's rate to stay in step over a long capture.
inline constexpr int displayDecimals = 6;

/// docs/findings.md has the keys.
QJsonArray findingsJson(const std::vector<Finding>& findings);

/// "--display 59.94006".
QString displayFlag(double hz);
/// The start of a `compare` command for a shell, on the capture that `arguments` read from `path`.
QString compareCommandFor(const QString& path, const Arguments& arguments, double displayHz);

/// A paragraph for each of a capture's own findings, worst first, on standard output. `compare` is from
/// compareCommandFor().
void printFindings(const Review& review, const QString& compare);

} // namespace loopscope
