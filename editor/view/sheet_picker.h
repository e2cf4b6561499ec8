#pragma once

#include <QRect>

#include <optional>

class QImage;
class QWidget;

namespace loopscope {

/// Lets the user click one tile of a sheet. A null rectangle means the whole picture. `last` is a tile that
/// was picked from it before, if any, and sets the grid.
std::optional<QRect> askForTileOf(QWidget* parent, const QImage& sheet, const QString& forWhat, QRect last);

} // namespace loopscope
