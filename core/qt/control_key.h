#pragma once

#include <Qt>

namespace loopscope {

/// The key that is marked Control. On macOS Qt's CTRL is Command, and the system takes Command+H and
/// Command+Tab.
#ifdef Q_OS_MACOS
inline constexpr Qt::Modifier controlKey = Qt::META;
#else
inline constexpr Qt::Modifier controlKey = Qt::CTRL;
#endif

} // namespace loopscope
