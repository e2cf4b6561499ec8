#include "editor/files/tiled/tile_map.h"

#include "core/limits.h"
#include "core/text/phrase.h"
#include "editor/files/file_io.h"

#include <QCoreApplication>
#include <QDir>

namespace loopscope {
namespace {

void checkMapSize(qint64 width, qint64 height)
{
    if (width < 1 || height < 1 || width > limits::levelSide || height > limits::levelSide)
        throw InputError(phrase("the map is %1 x %2 cells; it must have some, and the limit is 4096 x 4096",
                                width, height));
}

void coverWithTiles(Plan& target, const Plan& gids, QPoint corner)
{
    for (int y = 0; y < gids.height(); ++y) {
        for (int x = 0; x < gids.width(); ++x) {
            if (const Gid gid = gids.rows[y][x];
                gid != 0 && target.height() > corner.y() + y && target.width() > corner.x() + x)
                target.rows[corner.y() + y][corner.x() + x] = gid;
        }
    }
}

void readExternalTileset(Tileset& tileset, const QDir& folder, QStringList& warnings)
{
    const QFileInfo source(folder, tileset.source);
    try {
        if (!source.isFile())
            throw InputError(phrase("there is no such file"));
        const QByteArray text = toPlainUtf8(readFile(source.filePath(), 16 << 20)).trimmed();
        Tileset external = text.startsWith('{') ? parseJsonTileset(text) : parseXmlTileset(text);
        external.firstGid = tileset.firstGid;
        if (!external.image.isEmpty())
            external.image = source.dir().absoluteFilePath(external.image);
        tileset = std::move(external);
    } catch (const InputError& error) {
        warnings << QCoreApplication::translate("TileMap", "cannot read the tileset %1: %2")
                        .arg(source.filePath(), QString::fromStdString(error.cause()));
    }
}

MapTile describeTile(Gid gid, qint64 count, const std::vector<Tileset>& tilesets, const QDir& folder)
{
    const auto after = std::ranges::upper_bound(tilesets, gid, {}, &Tileset::firstGid);
    if (after == tilesets.begin())
        throw InputError(phrase("tile %1 belongs to no tileset", std::uint32_t{gid}));
    const Tileset& tileset = after[-1];
    const Gid id = gid - tileset.firstGid;
    MapTile tile{.gid = gid,
                 .count = count,
                 .label = QString("%1 #%2").arg(tileset.name, QString::number(id)).trimmed()};
    if (const auto named = tileset.characters.find(id); named != tileset.characters.end()) {
        tile.character = named->second;
        tile.isNamed = true;
    }
    const auto isSmall = [](qint64 number) { return number >= 0 && number < 4096; };
    if (tileset.columns > 0 &&
        std::ranges::all_of(std::array<qint64, 6>{tileset.columns, id / tileset.columns, tileset.margin,
                                                  tileset.spacing, tileset.tileSize.width(),
                                                  tileset.tileSize.height()},
                            isSmall)) {
        const QSize pitch = tileset.tileSize + QSize(tileset.spacing, tileset.spacing);
        const auto [row, column] = std::div(static_cast<int>(id), tileset.columns);
        tile.image = folder.absoluteFilePath(tileset.image);
        tile.area = {QPoint(tileset.margin + column * pitch.width(), tileset.margin + row * pitch.height()),
                     tileset.tileSize};
    }
    return tile;
}

Plan withTileCharacters(Plan gids, const std::vector<MapTile>& tiles)
{
    std::array<char32_t, 4096> common{'.'};
    for (const MapTile& tile : tiles) {
        if (tile.gid < common.size())
            common[tile.gid] = tile.character;
    }
    for (Row& row : gids.rows) {
        for (Gid& gid : row)
            gid = gid < common.size() ? common[gid]
                                      : std::ranges::lower_bound(tiles, gid, {}, &MapTile::gid)->character;
    }
    return gids;
}

std::map<Gid, qint64> countTiles(const Plan& gids)
{
    std::array<qint64, 4096> common{};
    std::map<Gid, qint64> counts;
    for (const Row& row : gids.rows) {
        for (const Gid gid : row)
            ++(gid < common.size() ? common[gid] : counts[gid]);
        if (counts.size() > 65'536)
            throw InputError(phrase("the map uses more than 65,536 kinds of tile, which is the limit"));
    }
    for (Gid gid = 1; gid < common.size(); ++gid) {
        if (common[gid] > 0)
            counts[gid] = common[gid];
    }
    return counts;
}

} // namespace

void Tileset::nameTile(Gid id, const QString& meaning)
{
    if (const Row text = rowOf(meaning); text.size() == 1 && text[0] >= ' ')
        characters[id] = text[0];
    else if (const auto kind = kindFromKeyword(meaning))
        characters.emplace(id, standardCharacter(*kind));
}

void TileMap::begin(const QString& orientation, qint64 width, qint64 height, bool infinite)
{
    if (!orientation.isEmpty() && orientation != "orthogonal")
        throw InputError(
            phrase("the map is %1; only orthogonal maps can be levels", orientation.left(40).toStdString()));
    m_infinite = infinite;
    if (!infinite) {
        checkMapSize(width, height);
        m_size = {static_cast<int>(width), static_cast<int>(height)};
    }
}

void TileMap::add(const TileBlock& block)
{
    if (!m_infinite && m_size.isEmpty())
        throw InputError(phrase("this layer is not inside a map; save the map again from Tiled"));
    checkMapSize(block.area.width(), block.area.height());
    m_cellsRead += qint64{block.area.width()} * block.area.height();
    if (m_cellsRead * 4 > limits::levelFileBytes || m_chunks.size() > 1 << 18)
        throw InputError(phrase("the map's layers hold more than 256 MiB of tiles, which is the limit"));
    Plan gids = decodeTiles(block);
    if (m_infinite) {
        m_chunks.emplace_back(block.area.topLeft(), std::move(gids));
    } else if (m_gids.rows.empty() && block.area.size() == m_size) {
        m_gids = std::move(gids);
    } else {
        if (m_gids.rows.empty())
            m_gids = Plan::filled(m_size, 0);
        coverWithTiles(m_gids, gids, {});
    }
}

Plan TileMap::cropped() const
{
    QRect used;
    for (const auto& [corner, gids] : m_chunks)
        used |= changedArea(Plan::filled(gids.bounds().size(), 0), gids).translated(corner);
    if (used.isEmpty())
        return {};
    checkMapSize(used.width(), used.height());
    Plan plan = Plan::filled(used.size(), 0);
    for (const auto& [corner, gids] : m_chunks)
        coverWithTiles(plan, gids, corner - used.topLeft());
    return plan;
}

void TileMap::finish(LevelFile& file)
{
    Plan gids = m_infinite ? cropped() : std::move(m_gids);
    if (gids.rows.empty())
        throw InputError(phrase("the map has no visible layer of tiles"));
    if (tilesets.size() > 1000)
        throw InputError(phrase("the map has more than 1,000 tilesets, which is the limit"));
    const QDir folder = QFileInfo(file.path).dir();
    for (Tileset& tileset : tilesets) {
        if (!tileset.source.isEmpty()) {
            file.tilesetFiles << folder.filePath(tileset.source);
            readExternalTileset(tileset, folder, file.warnings);
        }
        if (!tileset.image.isEmpty())
            file.tilesetFiles << folder.filePath(tileset.image);
    }
    std::ranges::sort(tilesets, {}, &Tileset::firstGid);
    auto map = std::make_shared<ImportedMap>();
    for (const auto& [gid, count] : countTiles(gids))
        map->tiles.push_back(describeTile(gid, count, tilesets, folder));
    if (hasObjects)
        file.warnings << QCoreApplication::translate(
            "TileMap", "the map's object layers were left out; only tiles become cells");
    // A second copy of the cells is kept only while some tile needs a meaning.
    if (!std::ranges::all_of(map->tiles, &MapTile::isNamed))
        map->gids = gids;
    file.levels = {{.plan = withTileCharacters(std::move(gids), map->tiles)}};
    file.map = std::move(map);
}

Plan ImportedMap::plan() const
{
    return withTileCharacters(gids, tiles);
}

} // namespace loopscope
