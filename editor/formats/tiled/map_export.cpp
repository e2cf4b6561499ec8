#include "editor/formats/tiled/map_export.h"

#include "core/qt/file_identity.h"
#include "editor/art/level_picture.h"
#include "editor/document/plan_edits.h"
#include "editor/formats/tiled/tile_map.h"

#include <QCoreApplication>
#include <QDir>

#include <charconv>

namespace loopscope {
namespace {

struct MapExportText {
    Q_DECLARE_TR_FUNCTIONS(MapExportText)
};

} // namespace

MapExport::MapExport(const LevelFile& file, const QString& mapPath)
    : path(mapPath), name(file.levels.front().name.simplified()), plan(file.plan(0)), legend(file.legend(0))
{
    // Such a level is not the book's: its first row does not give its width, and a dot is not an empty cell.
    const bool isSpaced = legend.kindOf(' ') == Kind::Empty && plan.contains(' ');
    if ((isSpaced || legend.isOwn()) && plan.isRagged()) {
        plan = reframed(plan, plan.bounds(), isSpaced ? ' ' : legend.empty());
        warnings << MapExportText::tr(
            "a map is a rectangle, so ragged rows were filled to the widest row's width");
    } else if (plan.isRagged()) {
        warnings << MapExportText::tr(
            "a map is a rectangle, so ragged rows were cut or filled to the first row's width");
    }
    if (!legend.isOwn())
        characters.assign(standardLegend.begin() + 1, standardLegend.end());
    for (const char32_t character : CharacterCounts(plan).characters()) {
        if (!standardKind(character) || legend.isOwn())
            characters.push_back(character);
    }
    if (const char32_t lowest = std::ranges::min(characters); lowest < ' ')
        warnings << MapExportText::tr("a map cannot name %1, so its cells will read back as walls")
                        .arg(quotedCharacter(lowest));
    name.removeIf([](QChar unit) { return unit < u' ' || unit.isNonCharacter(); }); // XML cannot hold them
    picture = pngBytes(tileStrip(characters, legend, tilePixels));
    // The usual name may be that of the picture which the map being converted draws its tiles from.
    const auto isTaken = [&](const QString& picturePath) {
        const auto isPicture = [&](const QString& input) { return isSameFile(picturePath, input); };
        return std::ranges::any_of(file.tilesetFiles, isPicture) && !holdsAlready({picturePath, picture});
    };
    const QFileInfo place(path);
    pictureName = place.completeBaseName() + "-tiles.png";
    for (int number = 2; isTaken(place.dir().filePath(pictureName)); ++number)
        pictureName = place.completeBaseName() + QString("-tiles-%1.png").arg(number);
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

ExportedFiles MapExport::withPicture(const QByteArray& map) const
{
    return {{{path, map}, {QFileInfo(path).dir().filePath(pictureName), picture}}, warnings};
}

} // namespace loopscope
