#pragma once

#include "editor/formats/level_file.h"

// What Tiled's XML and JSON maps have in common.
namespace loopscope {

/// A tile's global id, less its flip bits. 0 is no tile.
using Gid = char32_t;

struct Tileset {
    Gid firstGid = 1;
    QString name;
    QString source; ///< of an external one, relative to the map
    QString image;
    QSize tileSize;
    int columns = 0;
    int margin = 0;
    int spacing = 0;
    std::map<Gid, char32_t> characters; ///< by local id, for the tiles that say what they are
    std::map<Gid, Kind> kinds;          ///< likewise, for those of a kind that the book lacks

    /// Takes note of a tile's type, class or "character" property.
    void nameTile(Gid id, const QString& meaning);
};

/// A layer, or one chunk of a layer of an infinite map.
struct TileBlock {
    QRect area;
    std::string_view data;
    QString encoding; ///< "csv" or "base64"
    QString compression;
    QString layerName;
    QPointF offset; ///< in pixels: the layer's own, and those of the groups around it
};

/// The visible tile layers of a map, flattened.
class TileMap {
public:
    /// Refuses what is not an orthogonal map within the limits.
    void begin(const QString& orientation, qint64 width, qint64 height, bool infinite);
    /// Later blocks cover earlier ones, where they have tiles.
    void add(const TileBlock& block);
    /// Makes the map the one level of `file`. External tilesets are read now.
    void finish(LevelFile& file);

    std::vector<Tileset> tilesets;
    QString name;
    QSize tileSize;
    QStringList hiddenLayers;
    bool hasObjects = false;
    bool hasImageLayers = false;

private:
    QPoint cornerOf(const TileBlock& block);
    Plan cropped() const;
    QStringList losses() const;

    bool m_infinite = false;
    QSize m_size;
    Plan m_gids;
    std::vector<std::pair<QPoint, Plan>> m_chunks;
    qint64 m_cellsRead = 0;
    QStringList m_roundedLayers;
    QStringList m_cutLayers;
};

/// A kind of tile that a map uses.
struct MapTile {
    Gid gid = 0;
    char32_t character = '#';
    bool isNamed = false;     ///< the tileset says what it is; otherwise it is taken for a wall
    std::optional<Kind> kind; ///< only if the book lacks it, so that the character does not tell
    qint64 count = 0;
    QString label;
    QString image;
    QRect area; ///< in the image

    void setKind(Kind chosen);
};

/// What an import keeps, so that the tiles' meanings can be chosen afterwards.
struct ImportedMap {
    std::vector<MapTile> tiles; ///< by gid
    Plan gids;                  ///< empty if every tile is named

    /// Makes it the first level of `file`, whose rules learn the kinds that the book lacks.
    void putInto(LevelFile& file);
};

/// Gives each tile that has a picture a character of its own, with that picture and the kind that was chosen.
void keepTilePictures(LevelFile& file, ImportedMap map);

Tileset parseXmlTileset(const QByteArray& text);
Tileset parseJsonTileset(const QByteArray& text);

} // namespace loopscope
