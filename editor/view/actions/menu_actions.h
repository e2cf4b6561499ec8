#pragma once

#include "editor/view/actions/action_making.h"

// The groups that need no state of their own. Each is defined in the file of its name.
namespace loopscope {

class ToolActions;

/// The history, the clipboard and the selection. Some of them go on to choose a tool.
ActionLists editActions(const EditorParts& parts, ToolActions& tools);
/// Adding, removing, ordering and choosing levels.
ActionLists listActions(const EditorParts& parts);
/// A level's size, rows and columns.
QList<QAction*> shapeActions(const EditorParts& parts);
/// Zooming, and what the canvas shows.
ActionLists viewActions(const EditorParts& parts);

} // namespace loopscope
