#pragma once

class QWidget;

namespace loopscope {

/// Moves the focus through `window` as its layouts are read. Qt's own order is that in which the widgets
/// came, which is wrong once a form has been rebuilt or the stage has moved. False if the focus is on no tab
/// stop.
bool tabByLayout(QWidget& window, bool forward);

} // namespace loopscope
