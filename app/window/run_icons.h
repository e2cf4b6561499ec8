#pragma once

#include <QIcon>

namespace loopscope {

enum class RunIcon { Play, Pause, NextFrame, PreviousFrame, Restart, Add, Hitch, Back, Forward };

QIcon runIcon(RunIcon icon);

} // namespace loopscope
