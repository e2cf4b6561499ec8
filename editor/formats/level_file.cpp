#include "editor/formats/level_file.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/text/phrase.h"
#include "editor/document/number_cells.h"
#include "editor/document/presets.h"
#include "editor/document/rule_guessing.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/rules_file.h"
#include "editor/formats/tiled/tile_map.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace loopscope {
namespace {

struct LevelFileText {
    Q_DECLARE_TR_FUNCTIONS(LevelFileText)
};

std::shared_ptr<LevelSource> decodedSource(const QByteArray& bytes, const Overrules& overrules)
{
    auto source = std::make_shared<LevelSource>(LevelSource::of(bytes));
    const bool isUtf8 = source->encoding.encoding == QStringConverter::Utf8;
    if (source->text.contains('\0') || (!isUtf8 && source->encoding.encode(source->text) != bytes))
        throw InputError(
            Phrase::tr("this is not a text file, or its encoding is damaged; levels are text or Tiled maps"));
    source->overrules = overrules;
    return source;
}

/// In a rules file, "7" is a character or a number as the levels have it.
template <typename Map>
void keyDigitsAsNumbers(Map& map)
{
    for (int digit = 0; digit <= 9; ++digit) {
        if (auto node = map.extract(U'0' + digit)) {
            node.key() = numberCell(digit);
            map.insert(std::move(node));
        }
    }
}

/// The rules that were given, with the pictures that only the level file has; or else a guess.
void settleRules(LevelFile& file, const std::optional<FileRules>& given)
{
    const CharacterCounts counts = countCharacters(file.levels);
    file.alphabet = counts.commonestFirst(mostCharactersListed);
    const std::map<char32_t, Look> looks = file.source ? file.source->looks : std::map<char32_t, Look>();
    const auto ofTiles = file.map ? file.rules.meanings : decltype(file.rules.meanings)();
    file.rules = given         ? *given
                 : file.source ? guessRules(file.levels, counts, looks, !file.source->language->isScript())
                               : FileRules();
    file.rules.meanings.insert(ofTiles.begin(), ofTiles.end());
    if (holdsNumbers(file.plan(0))) {
        keyDigitsAsNumbers(file.rules.meanings);
        keyDigitsAsNumbers(file.rules.looks);
        file.rules.hasOwnLegend = true;
    }
    for (auto& [character, look] : file.rules.looks) {
        if (const auto own = looks.find(character);
            own != looks.end() && look.image.isEmpty() && look.colour == own->second.colour)
            look.picture = own->second.picture;
    }
    if (!given)
        file.guessedRules = file.rules;
    if (!file.rules.hasOwnLegend)
        return;
    for (LevelEntry& level : file.levels)
        level.edition = {.empty = file.legend(0).empty()};
}

void readLevels(const QByteArray& bytes, LevelFile& file, const std::optional<FileRules>& rules)
{
    const auto source = decodedSource(bytes, rules.value_or(FileRules()).overrules);
    file.format = &formatOfText(source->view(), file.path);
    if (file.format->import != nullptr) {
        file.format->import(source->view(), file);
        settleRules(file, rules);
        return;
    }
    findLevelsSafely(*source, *file.format, file.path);
    if (source->places.empty())
        throw InputError(
            source->finds.empty()
                ? Phrase::tr("found no levels in it; a level is rows of characters, such as ..#.@.o.#..")
                : Phrase::tr(
                      "found no levels in it; loopscope levels --found says what was passed over, and why"));
    for (LevelPlace& place : source->places) {
        place.original.id = file.count();
        file.levels.push_back(place.original);
    }
    assignEditions(file.levels);
    file.source = source;
    settleRules(file, rules);
    for (const LevelEntry& level : file.levels)
        source->places[level.id].original.edition = level.edition;
}

template <typename Read>
void namingFile(const QString& path, const Read& read)
{
    try {
        read();
    } catch (const InputError& error) {
        if (!error.where().file.empty())
            throw;
        throw InputError({nameInMessages(path), error.where().line, error.where().column}, error.cause());
    }
}

} // namespace

LevelFile LevelFile::open(const QString& path)
{
    return withRulesBeside(readFile(path, limits::levelFileBytes), path);
}

LevelFile LevelFile::openUnder(const QString& rules, const QString& path)
{
    if (rules.isEmpty())
        return open(path);
    const Preset* preset = presetNamed(rules);
    const auto given = preset != nullptr ? std::nullopt : std::optional(readGivenRules(rules));
    const QByteArray bytes = readFile(path, limits::levelFileBytes);
    LevelFile file =
        fromBytes(bytes, path, given ? *given : withPreset(withRulesBeside(bytes, path), *preset));
    file.warnings << notesOnPictures(file.rules);
    file.givenRulesPath = given ? rules : QString();
    return file;
}

LevelFile LevelFile::withRulesBeside(const QByteArray& bytes, const QString& path)
{
    LevelFile file = fromBytes(bytes, path, readRulesBeside(path));
    file.warnings << notesOnRulesOf(path) << notesOnPictures(file.rules);
    return file;
}

LevelFile LevelFile::fromBytes(const QByteArray& bytes, const QString& path,
                               const std::optional<FileRules>& rules)
{
    LevelFile file;
    file.path = path;
    namingFile(path, [&] { readLevels(bytes, file, rules); });
    return file;
}

LevelFile LevelFile::withOverrules(const QByteArray& bytes, const QString& path,
                                   const std::optional<FileRules>& rules, const Overrules& chosen)
{
    FileRules given = rules.value_or(FileRules());
    for (const auto& [key, isLevel] : chosen)
        given.overrules[key] = isLevel;
    LevelFile file = fromBytes(bytes, path, given);
    if (rules || !file.source)
        return file;
    given = guessRules(file.levels, countCharacters(file.levels), file.source->looks,
                       !file.source->language->isScript());
    given.overrules = chosen;
    return fromBytes(bytes, path, given);
}

std::vector<Find> LevelFile::findsIn(const QByteArray& bytes, const QString& path, const Overrules& overrules)
{
    std::vector<Find> finds;
    namingFile(path, [&] {
        const auto source = decodedSource(bytes, overrules);
        if (const LevelFormat& format = formatOfText(source->view(), path); format.findLevels != nullptr)
            findLevelsSafely(*source, format, path);
        finds = std::move(source->finds);
        std::size_t offset = 0;
        std::int64_t line = 1;
        for (Find& find : finds) {
            find.line = line += locationIn(source->view().substr(offset), find.offset - offset).line - 1;
            offset = find.offset;
            if (const auto said = overrules.find(find.key);
                said != overrules.end() && said->second == find.isTaken)
                find.reason = LevelFileText::tr("You chose so");
        }
    });
    return finds;
}

FileRules LevelFile::rulesThatFindAll() const
{
    const auto isReadBack = [](const LevelFile& file) {
        try {
            return !file.bytes().isNull();
        } catch (const InputError&) {
            return false;
        }
    };
    if (!source || isReadBack(*this))
        return rules;
    LevelFile pinned = *this;
    for (const Find& find : source->finds) {
        // A key with no name before it would come to mean another block as levels are added.
        if (!find.key.isEmpty() && (find.isTaken || !find.key.startsWith('#')))
            pinned.rules.overrules[find.key] = find.isTaken;
    }
    return isReadBack(pinned) ? pinned.rules : rules;
}

std::optional<FileContent> LevelFile::rulesFileFor(const QByteArray& bytes) const
{
    FileContent content{rulesPathFor(path), formatRules(rules, rulesPathFor(path))};
    if (QFileInfo::exists(content.path) || !rules.overrules.empty())
        return content;
    const bool isMap = formatOfText(LevelSource::of(bytes.left(1 << 16)).view(), path).import != nullptr;
    const FileRules guess = isMap ? FileRules() : fromBytes(bytes, path).rules;
    // One guess at a plain grid is as good as another.
    const bool isGuessed =
        rules == guess || (rules == guessedRules && !rules.isPlayable && !guess.isPlayable);
    return isGuessed ? std::nullopt : std::optional(content);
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
    if (!givenRulesPath.isEmpty())
        files << givenRulesPath;
    for (const auto& entry : rules.looks) {
        if (!entry.second.image.isEmpty() && !files.contains(entry.second.image))
            files << entry.second.image;
    }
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
