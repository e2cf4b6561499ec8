#pragma once

#include <QIcon>

namespace loopscope {

enum class EditorIcon { Undo, Redo, Filled, Typing, Grid, Fit, Jump, Play, Add, Duplicate, Remove, Up, Down };

QIcon editorIcon(EditorIcon icon);

} // namespace loopscope
