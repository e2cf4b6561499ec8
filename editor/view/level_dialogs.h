#pragma once

#include <QRect>

#include <optional>

class QWidget;

namespace loopscope {

struct ImportedMap;

/// Asks for one printable character; noCell if none is given.
char32_t askForCharacter(QWidget* parent);

/// The level's new frame, in its present cells.
std::optional<QRect> askForNewFrame(QWidget* parent, QSize size);

/// Lets the user say what each unnamed tile means. Returns false if they cancel.
bool askForTileMeanings(QWidget* parent, ImportedMap& map);

} // namespace loopscope
