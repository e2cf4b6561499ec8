#pragma once

#include "editor/view/viewport.h"

class QPainter;
class QWidget;

namespace loopscope {

/// Column and row numbers along the top and left edges, in the widget's own coordinates.
void paintRulers(QPainter& painter, const Viewport& view, const QRect& cells, const QWidget& widget);

} // namespace loopscope
