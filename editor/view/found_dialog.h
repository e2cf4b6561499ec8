#pragma once

#include "editor/formats/source/level_source.h"

class QWidget;

namespace loopscope {

/// Shows what was taken for a level and what was passed over. Returns what the user changed; empty if
/// nothing.
Overrules askAboutFinds(QWidget* parent, const std::vector<Find>& finds);

} // namespace loopscope
