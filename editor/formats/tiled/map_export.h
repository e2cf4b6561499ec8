#pragma once

#include "editor/formats/level_formats.h"

namespace loopscope {

/// A level made ready for either kind of map.
struct MapExport {
    MapExport(const LevelFile& file, const QString& path);

    /// The gids of all cells, with commas between them and a line for each row.
    void appendCells(QByteArray& text) const;
    ExportedFiles withPicture(const QByteArray& map) const;

    static constexpr int tilePixels = 20;
    QString path;
    QString name;
    Plan plan;
    Legend legend;
    std::vector<char32_t> characters; ///< of the tileset, by local id
    QByteArray picture;
    QString pictureName;
    QStringList warnings;
};

} // namespace loopscope
