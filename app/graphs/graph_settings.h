#pragma once

#include <QVariantMap>

namespace loopscope {

class GraphStack;

/// Which graphs are shown, and their axes, as they are kept between sessions.
QVariantMap savedGraphSettings(const GraphStack& stack);
/// What is missing or damaged gets its default.
void restoreGraphSettings(GraphStack& stack, const QVariantMap& state);

} // namespace loopscope
