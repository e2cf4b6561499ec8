#pragma once

#include <QWidget>

class QAction;

namespace loopscope {

/// Makes the action's key work from `lists` too. A click in a list takes the focus from the canvas, and the
/// next key is usually still meant for the canvas.
void lendCanvasKey(QAction* action, QWidget& canvas, const QWidgetList& lists);

/// Qt tries shortcuts before a menu's mnemonics, so a letter typed in an open menu would edit the level
/// behind it. While `owner` lives, menus keep such keys.
void leavePlainKeysToMenus(QObject& owner);

} // namespace loopscope
