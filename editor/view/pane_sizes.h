#pragma once

class QByteArray;
class QSplitter;

namespace loopscope {

/// Takes the sizes of the panes from what QSplitter::saveState() gave. False, with nothing changed, unless
/// they fit this splitter. Use it for stored bytes: QSplitter::restoreState() believes any count, handle
/// width or orientation, and a wrong one can end the program.
bool restorePaneSizes(QSplitter& splitter, const QByteArray& state);

} // namespace loopscope
