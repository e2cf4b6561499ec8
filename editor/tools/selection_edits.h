#pragma once

#include "editor/tools/workbench.h"

// Commands on the selection, or without one on the cursor's cell. Each is one step of the history.
namespace loopscope {

/// As plain level text.
QString selectionText(const Workbench& bench);
void eraseSelection(Workbench& bench);
/// Grows the level if it is smaller than the stamp.
void pasteStamp(Workbench& bench, const Plan& stamp, QPoint corner);
void moveSelection(Workbench& bench, QPoint offset);
/// Without a selection, it flips the stamp, and without a stamp the level.
void flipSelection(Workbench& bench, Qt::Orientation orientation);
/// A quarter turn clockwise, of the same things.
void rotateSelection(Workbench& bench);
void stampFromSelection(Workbench& bench);

/// The next cell with this character after the cursor, and its level. The search wraps around.
std::optional<std::pair<int, QPoint>> findNext(const Workbench& bench, char32_t character, bool inAllLevels);

/// Takes the cell's character as the one to paint with.
void pickCharacter(Workbench& bench, QPoint cell);

/// `Qt::TopEdge` inserts as many rows as are selected above them, and so on.
void insertLines(Workbench& bench, Qt::Edge side);
void deleteLines(Workbench& bench, Qt::Orientation rowsOrColumns);
void reframeLevel(Workbench& bench, const QRect& area, const QString& action);
/// To the selection, or without one to what is not empty.
void cropLevel(Workbench& bench);

} // namespace loopscope
