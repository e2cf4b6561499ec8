#pragma once

#include "core/findings/findings.h"

#include <QJsonArray>

namespace loopscope {

/// Objects with id, frame, last_frame, message, evidence, remedy and, where one helps, suggested_loop.
QJsonArray findingsJson(const std::vector<Finding>& findings);

/// A paragraph for each, on standard output.
void printFindings(const std::vector<Finding>& findings);

} // namespace loopscope
