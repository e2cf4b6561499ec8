#include "editor/view/pane_sizes.h"

#include <QSplitter>
#include <QtEndian>

namespace loopscope {

bool restorePaneSizes(QSplitter& splitter, const QByteArray& state)
{
    // A marker, a version and a count come first, then a size for each pane. All are 32-bit numbers.
    constexpr qsizetype numberBytes = 4;
    constexpr qsizetype sizesAt = 3 * numberBytes;
    constexpr int unset = -1;
    constexpr int widestScreen = 32'767;
    QByteArray own = splitter.saveState();
    if (state.size() != own.size() || !state.startsWith(own.first(sizesAt)))
        return false;
    const QByteArray sizes = state.mid(sizesAt, splitter.count() * numberBytes);
    bool showsAny = false;
    for (qsizetype at = 0; at < sizes.size(); at += numberBytes) {
        const auto size = qFromBigEndian<qint32>(sizes.constData() + at);
        if (size < unset || size > widestScreen)
            return false;
        showsAny = showsAny || size != 0;
    }
    return showsAny && splitter.restoreState(own.replace(sizesAt, sizes.size(), sizes));
}

} // namespace loopscope
