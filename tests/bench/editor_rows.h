#pragma once

#include <QString>

#include <utility>
#include <vector>

namespace loopscope {

/// Drives a real 1280 x 720 editor on a level of `side` x `side` cells. Each row is a median in milliseconds
/// from the input event to the end of the repaint, or a size in bytes. Needs a QApplication.
std::vector<std::pair<QString, double>> measureEditor(int side);

} // namespace loopscope
