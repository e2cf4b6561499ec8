#pragma once

#include <QColor>

class QPalette;

namespace loopscope {

/// One of six colours that colour-blind eyes can tell apart, in a shade that suits the palette.
QColor laneColour(int lane, const QPalette& palette);

} // namespace loopscope
