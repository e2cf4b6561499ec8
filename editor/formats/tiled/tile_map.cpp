#include "editor/formats/tiled/tile_map.h"

#include "core/limits.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "core/text/phrase.h"
#include "editor/formats/rules_file.h"

#include <QCoreApplication>
#include <QDir>
#include <QScopeGuard>
#include <QtEndian>

#include <cmath>
#include <set>
#include <zlib.h>
#include <zstd.h>

namespace loopscope {
namespace {

constexpr Gid gidMask = 0x0FFFFFFF;

[[noreturn]] void refuseCellCount(const TileBlock& block, bool tooMany)
{
    const Phrase cause =
        tooMany
            ? Phrase::trLater("a layer's data has more cells than its %1 x %2; save the map again from Tiled")
            : Phrase::trLater(
                  "a layer's data has fewer cells than its %1 x %2; save the map again from Tiled");
    throw InputError(cause.text(block.area.width(), block.area.height()));
}

Plan decodeCsvTiles(const TileBlock& block)
{
    const char* next = block.data.data();
    const char* const end = next + block.data.size();
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    const auto skipSeparators = [&] {
        for (; next != end && !isDigit(*next); ++next) {
            if (*next != ',' && static_cast<unsigned char>(*next) > ' ')
                throw InputError(
                    Phrase::tr("a layer's data holds something other than tile numbers and commas"));
        }
    };
    Plan plan;
    while (plan.height() < block.area.height()) {
        for (Gid& gid : plan.rows.emplace_back(block.area.width())) {
            skipSeparators();
            if (next == end)
                refuseCellCount(block, /*tooMany=*/false);
            std::uint64_t value = 0;
            for (; next != end && isDigit(*next); ++next) {
                value = value * 10 + (*next - '0');
                if (value > 0xFFFFFFFF)
                    throw InputError(Phrase::tr("a tile number does not fit in 32 bits"));
            }
            gid = value & gidMask;
        }
    }
    skipSeparators();
    if (next != end)
        refuseCellCount(block, /*tooMany=*/true);
    return plan;
}

/// Never makes more than the layer can hold, whatever the data would expand to.
QByteArray expandTileData(QByteArray packed, const TileBlock& block, qsizetype size)
{
    QByteArray bytes(size + 1, Qt::Uninitialized);
    if (block.compression == "zstd") {
        const std::size_t made =
            ZSTD_decompress(bytes.data(), bytes.size(), packed.constData(), packed.size());
        if (ZSTD_isError(made) != 0)
            throw InputError(
                Phrase::tr("a layer's zstd data is damaged, or has more cells than the layer: %1",
                           ZSTD_getErrorName(made)));
        bytes.truncate(static_cast<qsizetype>(made));
        return bytes;
    }
    if (block.compression != "zlib" && block.compression != "gzip")
        throw InputError(Phrase::tr("unknown compression '%1'; use zlib, gzip or zstd",
                                    block.compression.left(40).toStdString()));
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_out = static_cast<uInt>(bytes.size())};
    constexpr int eitherHeader = MAX_WBITS + 32;
    if (inflateInit2(&stream, eitherHeader) != Z_OK)
        throw std::bad_alloc();
    const auto cleanUp = qScopeGuard([&] { inflateEnd(&stream); });
    if (inflate(&stream, Z_FINISH) != Z_STREAM_END && stream.avail_out > 0)
        throw InputError(Phrase::tr("a layer's compressed data is damaged; save the map again from Tiled"));
    bytes.chop(stream.avail_out);
    return bytes;
}

/// The block's gids, a row of the plan for each of its rows.
Plan decodeTiles(const TileBlock& block)
{
    if (block.encoding == "csv")
        return decodeCsvTiles(block);
    if (block.encoding != "base64")
        throw InputError(
            Phrase::tr("unknown encoding '%1'; use csv or base64", block.encoding.left(40).toStdString()));
    const qsizetype size = qsizetype{4} * block.area.width() * block.area.height();
    QByteArray bytes =
        QByteArray::fromBase64(QByteArray::fromRawData(block.data.data(), std::ssize(block.data)));
    if (!block.compression.isEmpty())
        bytes = expandTileData(std::move(bytes), block, size);
    if (bytes.size() != size)
        refuseCellCount(block, bytes.size() > size);
    Plan plan;
    for (const char* next = bytes.constData(); plan.height() < block.area.height();) {
        for (Gid& gid : plan.rows.emplace_back(block.area.width())) {
            gid = qFromLittleEndian<quint32>(next) & gidMask;
            next += 4;
        }
    }
    return plan;
}

struct TileMapText {
    Q_DECLARE_TR_FUNCTIONS(TileMapText)
};

void checkMapSize(qint64 width, qint64 height)
{
    if (width < 1 || height < 1 || width > limits::levelSide || height > limits::levelSide)
        throw InputError(Phrase::tr(
            "the map is %1 x %2 cells; it must have some, and the limit is 4096 x 4096", width, height));
}

/// Returns whether every tile fell within `target`.
bool coverWithTiles(Plan& target, const Plan& gids, QPoint corner)
{
    const QRect room(0, 0, target.width(), target.height());
    bool fits = true;
    for (int y = 0; y < gids.height(); ++y) {
        for (int x = 0; x < gids.width(); ++x) {
            const Gid gid = gids.rows[y][x];
            if (gid != 0 && room.contains(corner.x() + x, corner.y() + y))
                target.rows[corner.y() + y][corner.x() + x] = gid;
            else if (gid != 0)
                fits = false;
        }
    }
    return fits;
}

QString listOfLayers(QStringList names)
{
    names.removeDuplicates();
    for (QString& name : names)
        name = '\'' + name.simplified().left(40) + '\'';
    return listOfFew(names);
}

/// For a map that is opened through a symbolic link, the link's folder counts only if it has the file.
QString fileBesideMap(const QString& mapPath, const QString& relative)
{
    QString path;
    for (const QString& name : namesThroughLinks(mapPath)) {
        path = QFileInfo(name).dir().filePath(relative);
        if (QFileInfo::exists(path))
            break;
    }
    return path;
}

void readExternalTileset(Tileset& tileset, const QFileInfo& source, QStringList& warnings)
{
    try {
        if (!source.isFile())
            throw InputError(Phrase::tr("there is no such file"));
        const QByteArray text = toPlainUtf8(readFile(source.filePath(), 16 << 20)).trimmed();
        Tileset external = text.startsWith('{') ? parseJsonTileset(text) : parseXmlTileset(text);
        external.firstGid = tileset.firstGid;
        if (!external.image.isEmpty())
            external.image = source.dir().absoluteFilePath(external.image);
        tileset = std::move(external);
    } catch (const InputError& error) {
        warnings << TileMapText::tr("cannot read the tileset %1: %2")
                        .arg(source.filePath(), QString::fromStdString(error.cause()));
    }
}

MapTile describeTile(Gid gid, qint64 count, const std::vector<Tileset>& tilesets)
{
    const auto after = std::ranges::upper_bound(tilesets, gid, {}, &Tileset::firstGid);
    if (after == tilesets.begin())
        throw InputError(Phrase::tr("tile %1 belongs to no tileset", std::uint32_t{gid}));
    const Tileset& tileset = after[-1];
    const Gid id = gid - tileset.firstGid;
    MapTile tile{.gid = gid,
                 .count = count,
                 .label = QString("%1 #%2").arg(tileset.name, QString::number(id)).trimmed()};
    if (const auto named = tileset.characters.find(id); named != tileset.characters.end()) {
        tile.character = named->second;
        tile.isNamed = true;
    }
    if (tileset.kinds.contains(id))
        tile.kind = tileset.kinds.at(id);
    const auto isSmall = [](qint64 number) { return number >= 0 && number < 4096; };
    if (tileset.columns > 0 &&
        std::ranges::all_of(std::array<qint64, 6>{tileset.columns, id / tileset.columns, tileset.margin,
                                                  tileset.spacing, tileset.tileSize.width(),
                                                  tileset.tileSize.height()},
                            isSmall)) {
        const QSize pitch = tileset.tileSize + QSize(tileset.spacing, tileset.spacing);
        const auto [row, column] = std::div(static_cast<int>(id), tileset.columns);
        tile.image = tileset.image;
        tile.area = {QPoint(tileset.margin + column * pitch.width(), tileset.margin + row * pitch.height()),
                     tileset.tileSize};
    }
    return tile;
}

/// A tile whose character also stands for something else gets a letter of its own.
void learnTileKinds(FileRules& rules, std::vector<MapTile>& tiles)
{
    std::map<char32_t, std::optional<Kind>> kinds{{'.', std::nullopt}};
    for (const MapTile& tile : tiles) {
        if (!tile.kind)
            kinds[tile.character];
    }
    for (MapTile& tile : tiles) {
        if (!tile.kind)
            continue;
        for (char32_t spare = 'A'; kinds.try_emplace(tile.character, tile.kind).first->second != tile.kind;
             ++spare) {
            if (QChar::isLetter(spare) && !standardKind(spare) && spare != 'x')
                tile.character = spare;
        }
        rules.meanings[tile.character] = *tile.kind;
    }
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
            throw InputError(Phrase::tr("the map uses more than 65,536 kinds of tile, which is the limit"));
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
    else if (const auto kind = kindFromKeyword(meaning); kind) {
        characters.emplace(id, infoOf(*kind).letter);
        if (!isOfTheBook(*kind))
            kinds[id] = *kind;
    }
}

void TileMap::begin(const QString& orientation, qint64 width, qint64 height, bool infinite)
{
    if (!orientation.isEmpty() && orientation != "orthogonal")
        throw InputError(Phrase::tr("the map is %1; only orthogonal maps can be levels",
                                    orientation.left(40).toStdString()));
    m_infinite = infinite;
    if (!infinite) {
        checkMapSize(width, height);
        m_size = {static_cast<int>(width), static_cast<int>(height)};
    }
}

void TileMap::add(const TileBlock& block)
{
    if (!m_infinite && m_size.isEmpty())
        throw InputError(Phrase::tr("this layer is not inside a map; save the map again from Tiled"));
    checkMapSize(block.area.width(), block.area.height());
    m_cellsRead += qint64{block.area.width()} * block.area.height();
    if (m_cellsRead * 4 > limits::levelFileBytes || m_chunks.size() > 1 << 18)
        throw InputError(Phrase::tr("the map's layers hold more than 256 MiB of tiles, which is the limit"));
    Plan gids = decodeTiles(block);
    const QPoint corner = cornerOf(block);
    if (m_infinite) {
        m_chunks.emplace_back(corner, std::move(gids));
    } else if (m_gids.rows.empty() && corner.isNull() && block.area.size() == m_size) {
        m_gids = std::move(gids);
    } else {
        if (m_gids.rows.empty())
            m_gids = Plan::filled(m_size, 0);
        if (!coverWithTiles(m_gids, gids, corner))
            m_cutLayers << block.layerName;
    }
}

QPoint TileMap::cornerOf(const TileBlock& block)
{
    if (!std::isfinite(block.offset.x()) || !std::isfinite(block.offset.y()))
        throw InputError(Phrase::tr("a layer's offset is not a number; save the map again from Tiled"));
    if (!block.offset.isNull() && tileSize.isEmpty())
        throw InputError(
            Phrase::tr("a layer has an offset, but the map has no tile size; save the map again from Tiled"));
    bool isRounded = false;
    const auto shifted = [&](int cell, double pixels, int tilePixels) {
        const double exact = pixels / std::max(1, tilePixels);
        const double whole = std::floor(exact + 0.5);
        isRounded = isRounded || std::abs(exact - whole) > 1e-6;
        return static_cast<int>(std::clamp(cell + whole, -5e8, 5e8));
    };
    const QPoint corner(shifted(block.area.x(), block.offset.x(), tileSize.width()),
                        shifted(block.area.y(), block.offset.y(), tileSize.height()));
    if (isRounded)
        m_roundedLayers << block.layerName;
    return corner;
}

QStringList TileMap::losses() const
{
    QStringList notes;
    if (!hiddenLayers.isEmpty())
        notes << TileMapText::tr("hidden layers were left out (%1); show them in Tiled to have them read")
                     .arg(listOfLayers(hiddenLayers));
    if (!m_roundedLayers.isEmpty())
        notes << TileMapText::tr("layers whose offset is not a whole number of tiles were put on the nearest "
                                 "cells (%1)")
                     .arg(listOfLayers(m_roundedLayers));
    if (!m_cutLayers.isEmpty())
        notes << TileMapText::tr(
                     "tiles that lie outside the map were left out (%1); enlarge the map in Tiled, "
                     "or change the layer's offset")
                     .arg(listOfLayers(m_cutLayers));
    if (hasObjects)
        notes << TileMapText::tr("the map's object layers were left out; only tiles become cells");
    if (hasImageLayers)
        notes << TileMapText::tr("the map's image layers were left out; only tiles become cells");
    return notes;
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
        throw InputError(Phrase::tr("the map has no visible layer of tiles"));
    if (tilesets.size() > 1000)
        throw InputError(Phrase::tr("the map has more than 1,000 tilesets, which is the limit"));
    for (Tileset& tileset : tilesets) {
        if (!tileset.source.isEmpty()) {
            file.tilesetFiles << fileBesideMap(file.path, tileset.source);
            readExternalTileset(tileset, QFileInfo(file.tilesetFiles.last()), file.warnings);
        }
        if (!tileset.image.isEmpty()) {
            tileset.image = fileBesideMap(file.path, tileset.image);
            file.tilesetFiles << tileset.image;
        }
    }
    std::ranges::sort(tilesets, {}, &Tileset::firstGid);
    auto map = std::make_shared<ImportedMap>();
    for (const auto& [gid, count] : countTiles(gids))
        map->tiles.push_back(describeTile(gid, count, tilesets));
    learnTileKinds(file.rules, map->tiles);
    file.warnings << losses();
    // A second copy of the cells is kept only while some tile needs a meaning.
    if (!std::ranges::all_of(map->tiles, &MapTile::isNamed))
        map->gids = gids;
    file.levels = {{.name = name.left(200), .plan = withTileCharacters(std::move(gids), map->tiles)}};
    file.map = std::move(map);
}

void keepTilePictures(LevelFile& file, ImportedMap map)
{
    learnTileKinds(file.rules, map.tiles);
    const Legend before = file.legend(0);
    std::set<char32_t> used{'.'};
    for (const MapTile& tile : map.tiles) {
        if (tile.isNamed)
            used.insert(tile.character);
    }
    char32_t spare = 'A';
    for (MapTile& tile : map.tiles) {
        if (tile.gid == 0 || !QFileInfo(tile.image).isFile())
            continue;
        if (!tile.isNamed && !used.insert(tile.character).second) {
            // The second edition's x and the book's own letters are left alone.
            while (!QChar::isLetter(spare) || standardKind(spare) || spare == 'x' ||
                   file.rules.meanings.contains(spare) || !used.insert(spare).second)
                ++spare;
            file.rules.meanings[spare] = before.playsAs(std::exchange(tile.character, spare));
        }
        file.rules.looks[tile.character] = {.name = tile.label.left(60),
                                            .image = QFileInfo(tile.image).absoluteFilePath(),
                                            .rect = tile.area};
    }
    loadPictures(file.rules);
    map.putInto(file);
    file.alphabet = countCharacters(file.levels).commonestFirst(mostCharactersListed);
}

void MapTile::setKind(Kind chosen)
{
    character = static_cast<unsigned char>(infoOf(chosen).letter);
    kind = isOfTheBook(chosen) ? std::nullopt : std::optional(chosen);
}

void ImportedMap::putInto(LevelFile& file)
{
    for (const MapTile& tile : tiles) {
        if (tile.kind)
            file.rules.meanings.erase(tile.character); // it may be about to get another
    }
    learnTileKinds(file.rules, tiles);
    file.levels.front().plan = withTileCharacters(gids, tiles);
}

} // namespace loopscope
