#pragma once

#include "core/solve/tightness.h"

#include <QList>
#include <QString>

// What the check command and the editor's checker share.
namespace loopscope {

struct FileRules;
struct LevelFile;

inline constexpr auto usualCheckRates = "30,60,144";

/// Rates separated by commas or spaces, in the order given, each once. Throws InputError.
QList<double> parseCheckRates(const QString& text);

struct FileCheck {
    CheckResult result;
    LevelPtr level; ///< null if it cannot be played, or has characters without a meaning
};

/// Also has a verdict for a level that cannot be played, so it throws no InputError.
FileCheck checkLevelOfFile(const LevelFile& file, int index, const CheckOptions& options);

/// Makes the most forgiving route the verdict's own.
void adoptRoute(CheckResult& result, const Tightness& tightness, const Level& level, const FileRules& rules);

/// Whether the key script with this text wins the level at `rate` steps a second. False if either cannot be
/// played.
bool routeWins(const LevelFile& file, int index, double rate, const QByteArray& keys);

} // namespace loopscope
