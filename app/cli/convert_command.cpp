#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/level_options.h"
#include "core/qt/file_io.h"
#include "editor/formats/level_export.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/tiled/tile_map.h"

namespace loopscope {
namespace {

void chooseTileMeanings(LevelFile& file, const QStringList& choices)
{
    if (choices.isEmpty())
        return;
    if (!file.map)
        throw InputError("--tile is for Tiled maps, and IN is not one");
    ImportedMap map = *file.map;
    for (const QString& choice : choices) {
        Tileset meaning;
        meaning.nameTile(0, choice.section('=', 1));
        const auto tile = std::ranges::find(map.tiles, choice.section('=', 0, 0).toUInt(), &MapTile::gid);
        if (meaning.characters.empty())
            throw InputError({"--tile"}, "write GID=MEANING, with one character or a kind: 3=o or 3=coin");
        if (tile == map.tiles.end() || tile->isNamed)
            throw InputError({"--tile"},
                             "the map has no unnamed tile " + choice.section('=', 0, 0).toStdString());
        tile->character = meaning.characters[0];
        if (!meaning.kinds.empty())
            tile->kind = meaning.kinds[0];
        tile->isNamed = true;
    }
    map.putInto(file);
    file.map = std::make_shared<ImportedMap>(std::move(map));
}

ExitStatus runConvert(const Arguments& arguments)
{
    const QString target = arguments.operands().last();
    formatForPath(target);
    const auto number = arguments.levelNumber();
    LevelFile file = openLevels(arguments, arguments.operands().first());
    const auto index = number ? std::optional(file.indexOf(*number)) : std::nullopt;
    chooseTileMeanings(file, arguments.all("tile"));
    const QStringList warnings = file.readingNotes();
    file.map.reset();
    for (const QString& warning : warnings + exportLevels(std::move(file), index, target))
        console::warn(warning);
    return Success;
}

} // namespace

Command convertCommand()
{
    return {.name = "convert",
            .summary = "Convert levels to text, JavaScript, JSON, a Tiled map or a picture.\n"
                       "OUT ends in .txt, .js, .json, .tmx, .tmj or .png.",
            .usage = "IN OUT [--index N] [--tile GID=MEANING]... [--rules RULES]",
            .example = "loopscope convert levels.js cave.tmx --index 2",
            .options = {{"index", "Only this level, counted from 1.", "N"},
                        {"tile", "What a tile of a Tiled map means: a character, or a kind such as coin.",
                         "GID=MEANING"},
                        rulesOption()},
            .operands = {"IN", "OUT"},
            .run = runConvert};
}

} // namespace loopscope
