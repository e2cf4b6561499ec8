#pragma once

#include "app/check/background_checker.h"

#include <QIcon>

class QPalette;

// How verdicts look and read. Each has a shape of its own, so colour is never the only sign.
namespace loopscope {

LevelStanding standingOf(const RateCheck& check);
QString standingTitle(LevelStanding standing);
QColor standingColour(LevelStanding standing, const QPalette& palette);
QIcon standingIcon(LevelStanding standing, const QPalette& palette);

/// "60 Hz"
QString rateTitle(double rate);
/// The verdict and its reason, as a sentence.
QString describeCheck(const RateCheck& check);
/// "Winnable at 144 Hz. Unwinnable at 30, 60 Hz."
QString describeStanding(const BackgroundChecker& checker, int index);

} // namespace loopscope
