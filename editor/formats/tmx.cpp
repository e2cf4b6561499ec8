#include "core/text/phrase.h"
#include "editor/formats/tiled/map_export.h"
#include "editor/formats/tiled/tile_map.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace loopscope {
namespace {

/// Sets the layers' data aside, since it is read far faster than XML is. Each payload leaves "@" and its
/// number behind, and its line breaks, so that the lines in errors stay true.
QByteArray withoutXmlPayloads(std::string_view text, std::vector<std::string_view>& payloads)
{
    QByteArray rest;
    std::size_t copied = 0;
    for (std::size_t tag = 0; (tag = text.find('<', tag)) != std::string_view::npos; ++tag) {
        if (!text.substr(tag).starts_with("<data ") && !text.substr(tag).starts_with("<chunk "))
            continue;
        const std::size_t end = std::min(text.find('<', tag + 1), text.size());
        const std::size_t close = text.substr(0, end).find('>', tag);
        if (close == std::string_view::npos || text[close - 1] == '/')
            continue;
        const std::string_view payload = Span{close + 1, end}.in(text);
        const bool fillsElement =
            text.substr(end).starts_with("</data") || text.substr(end).starts_with("</chunk");
        if (!fillsElement || payload.find('&') != std::string_view::npos ||
            payload.find('>') != std::string_view::npos)
            continue;
        rest.append(text.data() + copied, static_cast<qsizetype>(close + 1 - copied));
        rest += '@' + QByteArray::number(std::ssize(payloads)) +
                QByteArray(std::ranges::count(payload, '\n'), '\n');
        payloads.push_back(payload);
        copied = end;
    }
    return rest.append(text.data() + copied, static_cast<qsizetype>(text.size() - copied));
}

class TmxReader {
public:
    explicit TmxReader(std::string_view text) : m_xml(QString::fromUtf8(withoutXmlPayloads(text, m_payloads)))
    {
    }

    TileMap read()
    {
        try {
            for (int depth = 0; !m_xml.atEnd();) {
                m_xml.readNext();
                depth += static_cast<int>(m_xml.isStartElement()) - static_cast<int>(m_xml.isEndElement());
                if (depth > 1000)
                    throw InputError(
                        Phrase::tr("elements nest more than 1,000 deep here, which is the limit"));
                if (m_xml.isEndElement())
                    endElement(depth);
                else if (m_skippedDepth == 0 && m_xml.isStartElement())
                    startElement(depth);
                else if (m_block && m_xml.isCharacters() && !m_xml.isWhitespace())
                    m_blockText += m_xml.text().toLatin1();
            }
            if (m_xml.hasError())
                throw InputError(Phrase::tr("the XML is damaged: %1", m_xml.errorString().toStdString()));
        } catch (const InputError& error) {
            throw InputError({"", m_xml.lineNumber(), m_xml.columnNumber() + 1}, error.cause());
        }
        return std::move(m_map);
    }

private:
    QString text(const char* name) const { return m_xml.attributes().value(QLatin1String(name)).toString(); }
    int number(const char* name) const
    {
        return static_cast<int>(std::clamp(text(name).toLongLong(), -500'000'000LL, 500'000'000LL));
    }

    /// Not finite if the attribute holds something other than a number.
    double distance(const char* name) const
    {
        bool isNumber = false;
        const double pixels = text(name).toDouble(&isNumber);
        return isNumber || text(name).isEmpty() ? pixels : qQNaN();
    }

    /// That of the current layer or group, with those of the groups around it.
    QPointF offset() const
    {
        return m_groupOffsets.back() + QPointF(distance("offsetx"), distance("offsety"));
    }

    void startElement(int depth)
    {
        const QStringView name = m_xml.name();
        if (name == u"map" && depth == 1) {
            m_infinite = text("infinite") == "1" || text("infinite") == "true";
            m_map.begin(text("orientation"), text("width").toLongLong(), text("height").toLongLong(),
                        m_infinite);
            m_map.tileSize = {number("tilewidth"), number("tileheight")};
        } else if (name == u"tileset") {
            m_map.tilesets.push_back({static_cast<Gid>(std::max(1, number("firstgid"))),
                                      text("name"),
                                      text("source"),
                                      {},
                                      {number("tilewidth"), number("tileheight")},
                                      number("columns"),
                                      number("margin"),
                                      number("spacing")});
            m_inTileset = true;
        } else if (m_inTileset) {
            startInTileset(m_map.tilesets.back());
        } else if (name == u"property" && depth == 3 && text("name") == "name") {
            m_map.name = text("value");
        } else if (name == u"layer" || name == u"group" || name == u"objectgroup" || name == u"imagelayer") {
            startLayer(depth);
        } else if (name == u"data" || name == u"chunk") {
            startData(name == u"chunk");
        } else if (name == u"tile" && m_block) {
            m_blockText += text("gid").isEmpty() ? QByteArray("0,") : text("gid").toLatin1() + ',';
        } else if (name == u"object") {
            m_map.hasObjects = true;
        }
    }

    void startLayer(int depth)
    {
        if (text("visible") == "0" || text("visible") == "false") {
            m_map.hiddenLayers << text("name");
            m_skippedDepth = depth;
        } else if (m_xml.name() == u"imagelayer") {
            m_map.hasImageLayers = true;
            m_skippedDepth = depth;
        } else if (m_xml.name() == u"group") {
            m_groupOffsets.push_back(offset());
        } else if (m_xml.name() == u"layer") {
            m_layer = {.area = QRect(number("x"), number("y"), number("width"), number("height")),
                       .layerName = text("name"),
                       .offset = offset()};
        }
    }

    void startInTileset(Tileset& tileset)
    {
        if (m_xml.name() == u"tile") {
            m_tile = number("id");
            tileset.nameTile(*m_tile, text("type") + text("class"));
        } else if (m_xml.name() == u"property" && m_tile && text("name") == "character") {
            tileset.nameTile(*m_tile, text("value"));
        } else if (m_xml.name() == u"image" && !m_tile) {
            tileset.image = text("source");
        }
    }

    void startData(bool isChunk)
    {
        if (!isChunk) {
            m_layer.encoding = text("encoding").isEmpty() ? "csv" : text("encoding");
            m_layer.compression = text("compression");
        }
        m_blockText.clear();
        m_block = isChunk || !m_infinite ? std::optional(m_layer) : std::nullopt;
        if (isChunk)
            m_block->area = QRect(number("x"), number("y"), number("width"), number("height"))
                                .translated(m_layer.area.topLeft());
    }

    void endElement(int depth)
    {
        if (m_xml.name() == u"group" && m_skippedDepth == 0 && m_groupOffsets.size() > 1)
            m_groupOffsets.pop_back();
        if (depth < m_skippedDepth)
            m_skippedDepth = 0;
        if (m_xml.name() == u"tileset")
            m_inTileset = false;
        if (m_xml.name() == u"tile")
            m_tile.reset();
        if (!m_block || (m_xml.name() != u"data" && m_xml.name() != u"chunk"))
            return;
        const std::size_t payload =
            m_blockText.startsWith('@') ? m_blockText.mid(1).trimmed().toULongLong() : m_payloads.size();
        m_block->data = payload < m_payloads.size() ? m_payloads[payload] : viewOf(m_blockText);
        m_map.add(*std::exchange(m_block, std::nullopt));
    }

    std::vector<std::string_view> m_payloads;
    QXmlStreamReader m_xml;
    TileMap m_map;
    bool m_infinite = false;
    bool m_inTileset = false;
    int m_skippedDepth = 0;
    std::vector<QPointF> m_groupOffsets{QPointF()};
    std::optional<Gid> m_tile;
    TileBlock m_layer;
    std::optional<TileBlock> m_block;
    QByteArray m_blockText;
};

bool isTmx(std::string_view text, const QString& suffix)
{
    static const QRegularExpression root(R"(\A(?>\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<map[\s>])",
                                         QRegularExpression::DotMatchesEverythingOption);
    return suffix == "tmx" || root.match(QString::fromUtf8(text.substr(0, 4096))).hasMatch();
}

ExportedFiles writeTmx(const LevelFile& file, const QString& path)
{
    const MapExport map(file, path);
    const QString size = QString(R"(width="%1" height="%2")").arg(map.plan.width()).arg(map.plan.height());
    const QString tileSize = QString(R"(tilewidth="%1" tileheight="%1")").arg(MapExport::tilePixels);
    const qsizetype tiles = std::ssize(map.characters);
    QString head = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                   R"(<map version="1.8" orientation="orthogonal" renderorder="right-down" )" +
                   size + ' ' + tileSize +
                   R"( infinite="0" nextlayerid="2" nextobjectid="1">)"
                   "\n";
    if (!map.name.isEmpty())
        head += R"( <properties><property name="name" value=")" + map.name.toHtmlEscaped() +
                "\"/></properties>\n";
    head += QString(R"( <tileset firstgid="1" name="legend" %1 tilecount="%2" columns="%2">)"
                    "\n")
                .arg(tileSize)
                .arg(tiles);
    head += "  <image source=\"" + map.pictureName.toHtmlEscaped() +
            QString(R"(" width="%1" height="%2"/>)"
                    "\n")
                .arg(tiles * MapExport::tilePixels)
                .arg(MapExport::tilePixels);
    for (int id = 0; const char32_t character : map.characters) {
        const auto kind = map.legend.kindOf(character);
        head +=
            QString(
                R"(  <tile id="%1" type="%2"><properties><property name="character" value="%3"/></properties></tile>)"
                "\n")
                .arg(QString::number(id++), kind ? kindKeyword(*kind) : QString(),
                     character < ' ' ? QString() : textOf(character).toHtmlEscaped());
    }
    QByteArray text =
        (head + " </tileset>\n <layer id=\"1\" name=\"Level\" " + size + ">\n  <data encoding=\"csv\">")
            .toUtf8();
    map.appendCells(text);
    return map.withPicture(text += "</data>\n </layer>\n</map>\n");
}

} // namespace

Tileset parseXmlTileset(const QByteArray& text)
{
    TileMap map = TmxReader(viewOf(text)).read();
    if (map.tilesets.empty())
        throw InputError(Phrase::tr("it holds no tileset"));
    return map.tilesets.front();
}

LevelFormat tmxFormat()
{
    return {.title = Phrase::trLater("Tiled map"),
            .suffixes = {"tmx"},
            .recognises = isTmx,
            .import = [](std::string_view text, LevelFile& file) { TmxReader(text).read().finish(file); },
            .write = writeTmx};
}

} // namespace loopscope
