#include "core/text/phrase.h"
#include "core/text/text.h"
#include "editor/formats/tiled/map_export.h"
#include "editor/formats/tiled/tile_map.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

/// The closing quote of the string that opens at `quote`, or the end of the text.
std::size_t endOfJsonString(std::string_view text, std::size_t quote)
{
    for (std::size_t at = quote; (at = text.find('"', at + 1)) != std::string_view::npos;) {
        const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
        if (backslashes % 2 == 0)
            return at;
    }
    return text.size();
}

/// The "data" of each layer and chunk, with its brackets or quotes. A property may have that name too.
std::vector<Span> tileDataIn(std::string_view text)
{
    std::vector<Span> found;
    std::vector<bool> holdsLayers; // for each open bracket: only layers and chunks lead to it
    std::string_view lastString;
    std::string_view key;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char mark = text[at];
        if ((mark == '"' || mark == '[') && key == "data" && holdsLayers.size() > 1 && holdsLayers.back()) {
            const std::size_t close = mark == '"' ? endOfJsonString(text, at) : text.find(']', at);
            if (close >= text.size())
                break;
            found.push_back({at, close + 1});
            at = close;
        } else if (mark == '"') {
            const std::size_t close = endOfJsonString(text, at);
            lastString = Span{at + 1, close}.in(text);
            at = close;
        } else if (mark == '[' || mark == '{') {
            holdsLayers.push_back(
                holdsLayers.empty() ||
                (holdsLayers.back() && (key.empty() || key == "layers" || key == "chunks")));
        } else if ((mark == ']' || mark == '}') && !holdsLayers.empty()) {
            holdsLayers.pop_back();
        }
        if (mark > ' ')
            key = mark == ':' ? lastString : std::string_view();
    }
    return found;
}

/// A JSON document with the tile data set aside and replaced by its number in a string, since QJsonDocument
/// is slow and large on millions of values. Line breaks stay, so that the lines in errors are true.
struct LightJson {
    explicit LightJson(std::string_view text)
    {
        QByteArray rest;
        std::size_t copied = 0;
        for (const Span data : tileDataIn(text)) {
            rest += bytesOf(Span{copied, data.begin}.in(text));
            rest += '"' + QByteArray::number(std::ssize(payloads)) + '"';
            payloads.push_back(Span{data.begin + 1, data.end - 1}.in(text));
            rest.append(std::ranges::count(payloads.back(), '\n'), '\n');
            copied = data.end;
        }
        rest.append(text.data() + copied, static_cast<qsizetype>(text.size() - copied));
        if (rest.size() > 32 << 20)
            throw InputError(
                Phrase::tr("the map has more than 32 MiB that is not tile data, which is the limit"));
        QJsonParseError failure;
        root = QJsonDocument::fromJson(rest, &failure).object();
        if (failure.error != QJsonParseError::NoError)
            throw InputError(locationIn(viewOf(rest), failure.offset),
                             Phrase::tr("the JSON is damaged: %1", failure.errorString().toStdString()));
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

void addJsonBlock(TileMap& map, const LightJson& json, TileBlock block, const QJsonValue& data)
{
    const std::size_t payload = data.toString().toULongLong();
    if (!data.isString() || payload >= json.payloads.size())
        throw InputError(Phrase::tr("a layer's data holds something other than tile numbers and commas"));
    block.data = json.payloads[payload];
    QByteArray unescaped;
    if (block.encoding == "base64" && block.data.find('\\') != std::string_view::npos) {
        unescaped = QJsonDocument::fromJson("[\"" + bytesOf(block.data) + "\"]")[0].toString().toLatin1();
        block.data = viewOf(unescaped);
    }
    map.add(block);
}

void addJsonLayers(TileMap& map, const LightJson& json, const QJsonValue& layers, QPointF groupOffset)
{
    const auto areaOf = [](const QJsonValue& block) {
        return QRect(mapNumber(block["x"]), mapNumber(block["y"]), mapNumber(block["width"]),
                     mapNumber(block["height"]));
    };
    const auto distance = [](const QJsonValue& value) {
        return value.isUndefined() ? 0 : value.toDouble(qQNaN());
    };
    for (const QJsonValue layer : layers.toArray()) {
        if (layer["visible"] == false || layer["visible"] == 0) {
            map.hiddenLayers << layer["name"].toString();
            continue;
        }
        TileBlock block{.area = areaOf(layer),
                        .encoding = layer["encoding"].toString("csv"),
                        .compression = layer["compression"].toString(),
                        .layerName = layer["name"].toString(),
                        .offset =
                            groupOffset + QPointF(distance(layer["offsetx"]), distance(layer["offsety"]))};
        addJsonLayers(map, json, layer["layers"], block.offset);
        map.hasObjects = map.hasObjects || !layer["objects"].toArray().isEmpty();
        map.hasImageLayers = map.hasImageLayers || layer["type"] == "imagelayer";
        if (!layer["chunks"].isArray() && !layer["data"].isUndefined())
            addJsonBlock(map, json, block, layer["data"]);
        for (const QJsonValue chunk : layer["chunks"].toArray()) {
            block.area = areaOf(chunk).translated(areaOf(layer).topLeft());
            addJsonBlock(map, json, block, chunk["data"]);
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
    map.tileSize = {mapNumber(json.root["tilewidth"]), mapNumber(json.root["tileheight"])};
    for (const QJsonValue property : json.root["properties"].toArray()) {
        if (property["name"] == "name")
            map.name = property["value"].toString();
    }
    addJsonLayers(map, json, json.root["layers"], {});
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
                              {"image", map.pictureName},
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
    QJsonObject root{{"type", "map"},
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
    if (!map.name.isEmpty())
        root["properties"] =
            QJsonArray{QJsonObject{{"name", "name"}, {"type", "string"}, {"value", map.name}}};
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
    return {.title = Phrase::trLater("Tiled JSON map"),
            .suffixes = {"tmj"},
            .recognises = isTmj,
            .import = importTmj,
            .write = writeTmj};
}

} // namespace loopscope
