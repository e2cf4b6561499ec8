#pragma once

#include <QRect>

class QPainter;

namespace loopscope {

struct RateCheck;

struct CheckLayers {
    bool route = false;
    bool area = false;
    bool missedCoins = false;
};

/// Draws a verdict over its level. The painter's unit is the cell; `visible` bounds the work.
void paintCheck(QPainter& painter, const QRect& visible, const RateCheck& check, CheckLayers layers);

} // namespace loopscope
