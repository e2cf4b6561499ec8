#pragma once

#include "editor/document/plan_edits.h"

namespace loopscope {

class Workbench;

/// Puts the selected cells on the clipboard, as level text.
void copySelection(const Workbench& bench);
/// Its stamp has no rows if the clipboard holds no level text.
PastedStamp stampOnClipboard(const Legend& legend);

} // namespace loopscope
