#include "editor/formats/level_file.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/text/phrase.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/rules_file.h"
#include "editor/formats/tiled/tile_map.h"

#include <QCoreApplication>

namespace loopscope {
namespace {

struct LevelFileText {
    Q_DECLARE_TR_FUNCTIONS(LevelFileText)
};

void readLevels(const QByteArray& bytes, LevelFile& file)
{
    auto source = std::make_shared<LevelSource>(LevelSource::of(bytes));
    const bool isUtf8 = source->encoding.encoding == QStringConverter::Utf8;
    if (source->text.contains('\0') || (!isUtf8 && source->encoding.encode(source->text) != bytes))
        throw InputError(
            Phrase::tr("this is not a text file, or its encoding is damaged; levels are text or Tiled maps"));
    file.format = &formatOfText(source->view(), file.path);
    if (file.format->import != nullptr) {
        file.format->import(source->view(), file);
        return;
    }
    findLevelsSafely(*source, *file.format, file.path);
    if (source->places.empty())
        throw InputError(
            Phrase::tr("found no levels in it; a level is rows of characters, such as ..#.@.o.#.."));
    for (LevelPlace& place : source->places) {
        place.original.id = file.count();
        file.levels.push_back(place.original);
    }
    assignEditions(file.levels);
    for (const LevelEntry& level : file.levels)
        source->places[level.id].original.edition = level.edition;
    file.source = std::move(source);
}

} // namespace

LevelFile LevelFile::open(const QString& path)
{
    LevelFile file = fromBytes(readFile(path, limits::levelFileBytes), path);
    file.readRules();
    return file;
}

void LevelFile::readRules()
{
    rules = readRulesBeside(path);
    warnings << notesOnRulesOf(path);
}

LevelFile LevelFile::fromBytes(const QByteArray& bytes, const QString& path)
{
    LevelFile file;
    file.path = path;
    try {
        readLevels(bytes, file);
    } catch (const InputError& error) {
        if (!error.where().file.empty())
            throw;
        throw InputError({nameInMessages(path), error.where().line, error.where().column}, error.cause());
    }
    return file;
}

int LevelFile::indexOf(qint64 number) const
{
    if (number >= 1 && number <= count())
        return static_cast<int>(number - 1);
    throw fileError(
        path,
        count() == 1
            ? LevelFileText::tr("there is no level %1; the file has only 1 level").arg(number)
            : LevelFileText::tr("there is no level %1; the file has %2 levels, so give an index from 1 to %2")
                  .arg(number)
                  .arg(count()));
}

LevelPtr LevelFile::level(int index, std::optional<Cell> playerAt) const
{
    try {
        return buildLevel(index, playerAt);
    } catch (const InputError& error) {
        throw located(error, levels.at(index), index);
    }
}

InputError LevelFile::located(const InputError& error, const LevelEntry& level, int index) const
{
    const std::int64_t row = error.where().line;
    const std::int64_t column = error.where().column;
    const QString cause = QString::fromStdString(error.cause());
    const LevelPlace* place = source ? source->placeOf(level.id) : nullptr;
    QString text = LevelFileText::tr("level %1: %2").arg(index + 1).arg(cause);
    Location where;
    if (place != nullptr && place->original.plan == level.plan) {
        const RowPlace& cells = place->rows.at(std::max<std::int64_t>(row, 1) - 1);
        std::size_t offset = cells.span.begin;
        for (int x = 1; x < column && offset < cells.span.end; ++x)
            cells.spelling.read(source->view(), offset);
        where = locationIn(source->view(), offset);
    } else if (row > 0) {
        text = LevelFileText::tr("level %1, row %2, column %3: %4")
                   .arg(index + 1)
                   .arg(row)
                   .arg(column)
                   .arg(cause);
    }
    where.file = nameInMessages(path);
    return {where, text.toStdString()};
}

QStringList LevelFile::readingNotes() const
{
    QStringList unnamed;
    for (const MapTile& tile : map ? map->tiles : std::vector<MapTile>()) {
        if (!tile.isNamed)
            unnamed << QString::number(tile.gid);
    }
    if (unnamed.isEmpty())
        return warnings;
    return warnings +
           QStringList(LevelFileText::tr("tiles that do not say what they are became walls (%1); choose "
                                         "with convert --tile GID=MEANING, or in the editor")
                           .arg(listOfFew(unnamed)));
}

QStringList LevelFile::filesRead() const
{
    QStringList files;
    if (!path.isEmpty())
        files << path;
    if (!path.isEmpty() && path != "-")
        files << rulesPathFor(path);
    return files + tilesetFiles;
}

QByteArray LevelFile::bytes() const
{
    if (!source)
        throw fileError(
            path, LevelFileText::tr("a Tiled map is never saved over; convert it to a file of levels first"));
    QByteArray result = source->bytesWith(levels);
    if (!std::ranges::equal(levels, source->places, {}, {}, &LevelPlace::original))
        readBack(result, *this, *format);
    return result;
}

} // namespace loopscope
