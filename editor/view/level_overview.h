#pragma once

#include <optional>

class QWidget;

namespace loopscope {

class LevelDocument;

/// Shows all the levels side by side, at a size that the user chooses. Returns the one that they click.
std::optional<int> askForLevel(QWidget* parent, const LevelDocument& document, int current);

} // namespace loopscope
