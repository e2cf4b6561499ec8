#pragma once

#include <QIcon>

#include <functional>

class QPainter;

namespace loopscope {

/// An icon that is drawn when needed, so it is sharp at any scale and follows the palette.
/// `draw` works on a 24 by 24 grid, with a round pen 2 wide in the text colour, and no brush.
QIcon drawnIcon(std::function<void(QPainter&)> draw);

} // namespace loopscope
