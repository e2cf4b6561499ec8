#include "editor/formats/level_file.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/text/phrase.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/rules_file.h"
#include "editor/formats/tiled/tile_map.h"

#include <QCoreApplication>

#include <set>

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
            phrase("this is not a text file, or its encoding is damaged; levels are text or Tiled maps"));
    file.format = &formatOfText(source->view(), file.path);
    if (file.format->import != nullptr) {
        file.format->import(source->view(), file);
        return;
    }
    findLevelsSafely(*source, *file.format, file.path);
    if (source->places.empty())
        throw InputError(phrase("found no levels in it; a level is rows of characters, such as ..#.@.o.#.."));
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

void assignEditions(std::vector<LevelEntry>& levels)
{
    Census whole;
    for (LevelEntry& level : levels) {
        const Census census(level.plan);
        level.edition = Edition::of(census);
        whole.add(census);
    }
    const Edition usual = Edition::of(whole);
    for (LevelEntry& level : levels) {
        if (level.edition == usual || level.plan.contains(usual.empty) ||
            !level.plan.contains(level.edition.empty))
            level.edition = usual;
    }
}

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
    LevelFile file{.path = path};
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

QString LevelFile::name(int index) const
{
    const QString& own = levels.at(index).name;
    return own.isEmpty() ? LevelFileText::tr("Level %1").arg(index + 1) : own;
}

Recoding LevelFile::toStandard(int index) const
{
    Census used(plan(index));
    // If most levels have dots among their spaces, a dot is not empty in those that have none either.
    const auto hasBoth = [](const LevelEntry& level) {
        return level.edition.empty == ' ' && level.plan.contains('.');
    };
    if (levels.at(index).edition.empty == ' ' && std::ranges::count_if(levels, hasBoth) * 2 >= count())
        used.add(Census(Plan::fromText(". ")));
    return Recoding::toStandard(used, legend(index));
}

LevelPtr LevelFile::level(int index, std::optional<Cell> playerAt) const
{
    const Plan& rows = plan(index);
    const Legend meanings = legend(index);
    const int width = rows.width();
    std::vector<Kind> cells(static_cast<std::size_t>(width) * rows.height());
    for (int y = 0; y < rows.height(); ++y) {
        const char32_t* row = rows.rows[y].constData();
        const int length = std::min(width, static_cast<int>(rows.rows[y].size()));
        Kind* target = cells.data() + static_cast<std::ptrdiff_t>(y) * width;
        for (int x = 0; x < length; ++x) {
            const auto kind = meanings.kindOf(row[x]);
            if (!kind && !meanings.edition().isSecond())
                throw errorAt(index, Cell{x, y},
                              LevelFileText::tr("%1 is not in the legend (. # + @ o = | v M); replace it, or "
                                                "give it a meaning in the editor's Rules")
                                  .arg(quotedCharacter(row[x])));
            target[x] = kind.value_or(Kind::Empty);
        }
    }
    if (playerAt && QRect(0, 0, width, rows.height()).contains(playerAt->x, playerAt->y)) {
        std::ranges::replace(cells, Kind::Player, Kind::Empty);
        cells[static_cast<std::size_t>(playerAt->y) * width + playerAt->x] = Kind::Player;
    }
    try {
        return std::make_shared<const Level>(width, rows.height(), std::move(cells),
                                             rules.forEdition(meanings.edition()));
    } catch (const InputError& error) {
        const Cell cell{static_cast<int>(error.where().column - 1), static_cast<int>(error.where().line - 1)};
        throw errorAt(index, cell.y >= 0 ? std::optional(cell) : std::nullopt,
                      QString::fromStdString(error.cause()));
    }
}

std::vector<UnknownCharacter> LevelFile::unknownCharacters(int index) const
{
    const Plan& rows = plan(index);
    const Legend meanings = legend(index);
    std::vector<UnknownCharacter> found;
    std::set<char32_t> seen;
    for (int y = 0; y < rows.height(); ++y) {
        const Row& row = rows.rows[y];
        for (int x = 0; x < std::min<qsizetype>(row.size(), rows.width()); ++x) {
            if (!meanings.kindOf(row[x]) && seen.insert(row[x]).second)
                found.push_back({row[x], {x, y}});
        }
    }
    return found;
}

InputError LevelFile::errorAt(int index, std::optional<Cell> cell, const QString& cause) const
{
    const LevelPlace* place = source ? source->placeOf(levels.at(index).id) : nullptr;
    QString text = LevelFileText::tr("level %1: %2").arg(index + 1).arg(cause);
    Location where;
    if (place != nullptr && place->original.plan == plan(index)) {
        const RowPlace& row = place->rows.at(cell ? cell->y : 0);
        std::size_t offset = row.span.begin;
        for (int x = 0; cell && x < cell->x && offset < row.span.end; ++x)
            row.spelling.read(source->view(), offset);
        where = locationIn(source->view(), offset);
    } else if (cell) {
        text = LevelFileText::tr("level %1, row %2, column %3: %4")
                   .arg(index + 1)
                   .arg(cell->y + 1)
                   .arg(cell->x + 1)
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
