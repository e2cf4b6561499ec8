#pragma once

#include "app/session/background_checker.h"

#include <QIcon>
#include <QRect>

class QPainter;
class QPalette;

// How verdicts look and read. Each has a shape of its own, so colour is never the only sign.
namespace loopscope {

LevelStanding standingOf(const RateCheck& check);
QString standingTitle(LevelStanding standing);
QColor standingColour(LevelStanding standing, const QPalette& palette);
QIcon standingIcon(LevelStanding standing, const QPalette& palette);

/// The exit and the coins that a verdict blames, in that order.
std::vector<Cell> missedCells(const CheckResult& result);

/// "60 Hz"
QString rateTitle(double rate);
/// The verdict and its reason, as a sentence.
QString describeCheck(const RateCheck& check);
/// "Winnable at 144 Hz. Unwinnable at 30, 60 Hz."
QString describeStanding(const BackgroundChecker& checker, int index);

struct CheckLayers {
    bool route = false;
    bool area = false;
    bool missedCoins = false;
};

/// Draws a verdict over its level. The painter's unit is the cell; `visible` bounds the work.
void paintCheck(QPainter& painter, const QRect& visible, const RateCheck& check, CheckLayers layers);

} // namespace loopscope
