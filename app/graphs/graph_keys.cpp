#include "app/graphs/graph_keys.h"

#include "app/graphs/time_navigator.h"
#include "core/limits.h"

#include <QKeyEvent>

#include <limits>

namespace loopscope {

bool GraphKeys::press(const QKeyEvent& event)
{
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    const int key = event.key();
    const auto isAny = [key](std::initializer_list<int> keys) {
        return std::ranges::find(keys, key) != keys.end();
    };
    const bool isShifted = event.modifiers().testFlag(Qt::ShiftModifier);
    if ((key == Qt::Key_End && !isShifted) || key == Qt::Key_L)
        m_navigator.requestLive();
    else if (isAny({Qt::Key_Plus, Qt::Key_Equal, Qt::Key_W, Qt::Key_Up}))
        emit zoomRequested(0.5);
    else if (isAny({Qt::Key_Minus, Qt::Key_S, Qt::Key_Down}))
        emit zoomRequested(2);
    else if (isAny({Qt::Key_A, Qt::Key_D}))
        m_navigator.panBy(key == Qt::Key_A ? -0.2 : 0.2);
    else if (key == Qt::Key_F)
        m_navigator.fitAll();
    else if (key == Qt::Key_Z)
        m_navigator.zoomToSelection();
    else if (key == Qt::Key_Escape && m_navigator.selection())
        m_navigator.setSelection({});
    else if (key >= Qt::Key_1 && key < Qt::Key_1 + limits::lanes)
        emit laneToggled(key - Qt::Key_1);
    else
        return moveCursor(key, isShifted);
    return true;
}

bool GraphKeys::moveCursor(int key, bool selects)
{
    qint64 frames = 0;
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        frames = 1;
    else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        frames = std::max<qint64>(m_navigator.framesInView() / 2, 1);
    else if (key == Qt::Key_Home || key == Qt::Key_End)
        frames = std::numeric_limits<qint64>::max();
    else
        return false;
    emit cursorAboutToMove();
    const bool goesBack = key == Qt::Key_Left || key == Qt::Key_PageUp || key == Qt::Key_Home;
    m_navigator.moveCursorBy(goesBack ? -frames : frames, selects);
    return true;
}

} // namespace loopscope
