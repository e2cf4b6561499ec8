#pragma once

#include "core/findings/findings.h"

#include <QJsonArray>

namespace loopscope {

class Arguments;
struct Capture;

/// Objects with id, frame, last_frame, message, evidence, remedy and, where one helps, suggested_loop.
QJsonArray findingsJson(const std::vector<Finding>& findings);

/// "--display 59.94006", with enough digits to stay in step over a long capture.
QString displayFlag(double hz);

/// The display that a capture reveals, to the digit that displayFlag() gives; 0 if it reveals none.
double displayOf(const Capture& capture);

/// The start of a `compare` command for a shell, on the capture that `arguments` read from `path`.
QString compareCommandFor(const QString& path, const Arguments& arguments, double displayHz);

/// A paragraph for each of a capture's own findings, on standard output. `compare` is from
/// compareCommandFor().
void printFindings(const std::vector<Finding>& findings, const QString& compare);

} // namespace loopscope
