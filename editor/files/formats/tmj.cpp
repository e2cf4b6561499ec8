#include "core/text/phrase.h"
#include "core/text/text.h"
#include "editor/files/tiled/map_export.h"
#include "editor/files/tiled/tile_map.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

/// A JSON document with each "data" set aside and replaced by its number, since QJsonDocument is slow and
/// large on millions of values. Line breaks stay, so that the lines in errors are true.
struct LightJson {
    explicit LightJson(std::string_view text)
    {
        QByteArray rest;
        std::size_t copied = 0;
        for (std::size_t key = 0; (key = text.find("\"data\"", key)) != std::string_view::npos; ++key) {
            const std::size_t open = text.find_first_not_of(" \t\r\n:", key + 6);
            if (open == std::string_view::npos ||
                Span{key, open}.in(text).find(':') == std::string_view::npos ||
                (text[open] != '[' && text[open] != '"'))
                continue;
            const std::size_t close = text.find(text[open] == '[' ? ']' : '"', open + 1);
            if (close == std::string_view::npos)
                break;
            rest.append(text.data() + copied, static_cast<qsizetype>(open - copied));
            rest += QByteArray::number(std::ssize(payloads));
            rest.append(std::ranges::count(payloads.emplace_back(Span{open + 1, close}.in(text)), '\n'),
                        '\n');
            copied = close + 1;
            key = close;
        }
        rest.append(text.data() + copied, static_cast<qsizetype>(text.size() - copied));
        if (rest.size() > 32 << 20)
            throw InputError(
                phrase("the map has more than 32 MiB that is not tile data, which is the limit"));
        QJsonParseError failure;
        root = QJsonDocument::fromJson(rest, &failure).object();
        if (failure.error != QJsonParseError::NoError)
            throw InputError(locationIn(viewOf(rest), failure.offset),
                             phrase("the JSON is damaged: %1", failure.errorString().toStdString()));
    }

    std::vector<std::string_view> payloads;
    QJsonObject root;
};

int mapNumber(const QJsonValue& value)
{
    return static_cast<int>(std::clamp(value.toDouble(), -5e8, 5e8));
}

Tileset tilesetFromJson(const QJsonObject& object)
{
    Tileset tileset{static_cast<Gid>(object["firstgid"].toInt(1)),
                    object["name"].toString(),
                    object["source"].toString(),
                    object["image"].toString(),
                    {object["tilewidth"].toInt(), object["tileheight"].toInt()},
                    object["columns"].toInt(),
                    object["margin"].toInt(),
                    object["spacing"].toInt()};
    for (const QJsonValue tile : object["tiles"].toArray()) {
        tileset.nameTile(tile["id"].toInt(), tile["type"].toString() + tile["class"].toString());
        for (const QJsonValue property : tile["properties"].toArray()) {
            if (property["name"] == "character")
                tileset.nameTile(tile["id"].toInt(), property["value"].toString());
        }
    }
    return tileset;
}

void addJsonLayers(TileMap& map, const LightJson& json, const QJsonValue& layers)
{
    for (const QJsonValue layer : layers.toArray()) {
        if (!layer["visible"].toBool(true))
            continue;
        addJsonLayers(map, json, layer["layers"]);
        map.hasObjects = map.hasObjects || !layer["objects"].toArray().isEmpty();
        for (const QJsonValue block :
             layer["chunks"].isArray() ? layer["chunks"].toArray() : QJsonArray{layer}) {
            const auto payload = static_cast<std::size_t>(block["data"].toInteger(-1));
            if (payload < json.payloads.size())
                map.add({{mapNumber(block["x"]), mapNumber(block["y"]), mapNumber(block["width"]),
                          mapNumber(block["height"])},
                         json.payloads[payload],
                         layer["encoding"].toString("csv"),
                         layer["compression"].toString()});
        }
    }
}

void importTmj(std::string_view text, LevelFile& file)
{
    const LightJson json(text);
    TileMap map;
    map.begin(json.root["orientation"].toString(), mapNumber(json.root["width"]),
              mapNumber(json.root["height"]), json.root["infinite"].toBool());
    for (const QJsonValue tileset : json.root["tilesets"].toArray())
        map.tilesets.push_back(tilesetFromJson(tileset.toObject()));
    addJsonLayers(map, json, json.root["layers"]);
    map.finish(file);
}

bool isTmj(std::string_view text, const QString& suffix)
{
    const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
    return suffix == "tmj" || (trimmed(text).starts_with('{') && has("\"layers\"") &&
                               (has("\"tilelayer\"") || has("\"tilesets\"")));
}

ExportedFiles writeTmj(const LevelFile& file, const QString& path)
{
    const MapExport map(file, path);
    QJsonArray tiles;
    for (const char32_t character : map.characters) {
        const auto kind = map.legend.kindOf(character);
        const QJsonObject property{{"name", "character"}, {"type", "string"}, {"value", textOf(character)}};
        tiles.append(QJsonObject{{"id", tiles.size()},
                                 {"type", kind ? kindKeyword(*kind) : QString()},
                                 {"properties", QJsonArray{property}}});
    }
    constexpr int side = MapExport::tilePixels;
    const QJsonObject tileset{{"firstgid", 1},
                              {"name", "legend"},
                              {"image", map.pictureName()},
                              {"imagewidth", tiles.size() * side},
                              {"imageheight", side},
                              {"tilewidth", side},
                              {"tileheight", side},
                              {"margin", 0},
                              {"spacing", 0},
                              {"tilecount", tiles.size()},
                              {"columns", tiles.size()},
                              {"tiles", tiles}};
    const QJsonObject layer{{"id", 1},
                            {"name", "Level"},
                            {"type", "tilelayer"},
                            {"x", 0},
                            {"y", 0},
                            {"opacity", 1},
                            {"visible", true},
                            {"width", map.plan.width()},
                            {"height", map.plan.height()},
                            {"data", "CELLS"}};
    const QJsonObject root{{"type", "map"},
                           {"version", "1.8"},
                           {"orientation", "orthogonal"},
                           {"renderorder", "right-down"},
                           {"infinite", false},
                           {"width", map.plan.width()},
                           {"height", map.plan.height()},
                           {"tilewidth", side},
                           {"tileheight", side},
                           {"nextlayerid", 2},
                           {"nextobjectid", 1},
                           {"layers", QJsonArray{layer}},
                           {"tilesets", QJsonArray{tileset}}};
    const QByteArray frame = QJsonDocument(root).toJson();
    const QByteArray mark = "\"CELLS\"";
    QByteArray text = frame.left(frame.indexOf(mark)) + '[';
    map.appendCells(text);
    return map.withPicture(text += ']' + frame.mid(frame.indexOf(mark) + mark.size()));
}

} // namespace

Tileset parseJsonTileset(const QByteArray& text)
{
    return tilesetFromJson(LightJson(viewOf(text)).root);
}

LevelFormat tmjFormat()
{
    return {.title = phraseLater("Tiled JSON map"),
            .suffixes = {"tmj"},
            .recognises = isTmj,
            .import = importTmj,
            .write = writeTmj};
}

} // namespace loopscope
