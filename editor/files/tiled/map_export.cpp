#include "editor/files/tiled/map_export.h"

#include "editor/art/level_picture.h"
#include "editor/files/tiled/tile_map.h"

#include <QCoreApplication>
#include <QDir>

#include <charconv>

namespace loopscope {

MapExport::MapExport(const LevelFile& file, const QString& mapPath)
    : path(mapPath), plan(file.plan(0)), legend(file.legend(0))
{
    characters.assign(standardLegend.begin() + 1, standardLegend.end());
    for (const char32_t character : Census(plan).characters()) {
        if (!standardKind(character))
            characters.push_back(character);
    }
}

void MapExport::appendCells(QByteArray& text) const
{
    std::array<Gid, 128> ascii{};
    std::map<char32_t, Gid> others;
    for (Gid gid = 0; const char32_t character : characters)
        (character < ascii.size() ? ascii[character] : others[character]) = ++gid;
    const int width = plan.width();
    const qsizetype start = text.size();
    const qsizetype widest = QByteArray::number(std::ssize(characters)).size() + 1;
    constexpr qsizetype roomForClosing = 256;
    text.resize(start + (width * widest + 1) * plan.height() + roomForClosing);
    char* next = text.data() + start;
    for (const Row& row : plan.rows) {
        *next++ = '\n';
        for (int x = 0; x < width; ++x) {
            const char32_t character = x < row.size() ? row[x] : noCell;
            const Gid gid = character < ascii.size() ? ascii[character] : others[character];
            if (gid < 10)
                *next++ = static_cast<char>('0' + gid);
            else
                next = std::to_chars(next, next + widest, std::uint32_t{gid}).ptr;
            *next++ = ',';
        }
    }
    next[-1] = '\n';
    text.truncate(next - text.constData());
}

QString MapExport::pictureName() const
{
    return QFileInfo(path).completeBaseName() + "-tiles.png";
}

ExportedFiles MapExport::withPicture(const QByteArray& map) const
{
    ExportedFiles exported{{{path, map},
                            {QFileInfo(path).dir().filePath(pictureName()),
                             pngBytes(tileStrip(characters, legend, tilePixels))}}};
    if (plan.isRagged())
        exported.warnings << QCoreApplication::translate(
            "MapExport", "a map is a rectangle, so ragged rows were cut or filled to the first row's width");
    return exported;
}

} // namespace loopscope
