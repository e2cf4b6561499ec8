#pragma once

#include <optional>

class QAbstractItemModel;
class QWidget;

namespace loopscope {

class LevelDocument;

/// Shows all the levels side by side, at a size that the user chooses. Returns the one that they click.
/// `badges` is the LevelList's model, for the difficulty curve.
std::optional<int> askForLevel(QWidget* parent, const LevelDocument& document,
                               const QAbstractItemModel& badges, int current);

} // namespace loopscope
