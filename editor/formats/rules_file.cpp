#include "editor/formats/rules_file.h"

#include "core/qt/file_identity.h"
#include "core/qt/format_version.h"
#include "editor/document/number_cells.h"
#include "editor/document/presets.h"
#include "editor/document/recoding.h"
#include "editor/formats/mechanics_keys.h"
#include "editor/formats/source/level_source.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <ranges>

namespace loopscope {
namespace {

struct RulesFile {
    Q_DECLARE_TR_FUNCTIONS(RulesFile)
};

constexpr std::array ruleNumbers{std::pair{"runSpeed", &FileRules::runSpeed},
                                 std::pair{"gravity", &FileRules::gravity},
                                 std::pair{"jumpSpeed", &FileRules::jumpSpeed}};

Kind parseKind(const QJsonValue& value, const QString& label, const QString& path)
{
    if (const auto kind = kindFromKeyword(value.toString()))
        return *kind;
    QStringList keywords;
    for (const Kind known : allKinds())
        keywords << kindKeyword(known);
    throw fileError(path, RulesFile::tr("the legend's entry '%1' must have one of these kinds: %2")
                              .arg(label, keywords.join(", ")));
}

Look parseLook(QJsonObject object, const QString& label, const QString& path)
{
    const auto require = [&](bool isRight, const QString& fault) {
        if (!isRight)
            throw fileError(path, RulesFile::tr("in the legend's entry '%1', %2").arg(label, fault));
    };
    const auto takeText = [&](const char* key) {
        const QJsonValue value = object.take(QLatin1String(key));
        require(value.isUndefined() || value.isString(),
                RulesFile::tr("\"%1\" must be text in quotes").arg(key));
        return value.toString();
    };
    const QString colour = takeText("colour");
    Look look{takeText("name").simplified().left(60), QColor(colour), takeText("image")};
    require(colour.isEmpty() || look.colour.isValid(),
            RulesFile::tr(R"("colour" must be like "#ff8800" or "orange")"));
    if (!look.image.isEmpty() && !path.isEmpty())
        look.image = QDir::cleanPath(QFileInfo(path).absoluteDir().filePath(look.image));
    if (const QJsonValue rect = object.take("rect"); !rect.isUndefined()) {
        const auto part = [&](int index) { return std::clamp(rect[index].toInt(-1), -1, 1 << 20); };
        look.rect = {part(0), part(1), part(2), part(3)};
        require(rect.toArray().size() == 4 && look.rect.isValid() && std::min(part(0), part(1)) >= 0,
                RulesFile::tr(R"("rect" must be four whole numbers: x, y, width and height)"));
    }
    object.remove("kind");
    require(object.isEmpty(), RulesFile::tr("'%1' is unknown; the keys are kind, name, colour, image, rect")
                                  .arg(object.keys().value(0).left(40)));
    return look;
}

/// A digit is both a character and a number, and no file has both, so the levels settle which is meant.
void parseLegend(const QJsonValue& value, FileRules& rules, const QString& path)
{
    if (!value.isUndefined() && !value.isObject())
        throw fileError(path, RulesFile::tr(R"("legend" must be an object, such as {"*": "coin"})"));
    const QJsonObject legend = value.toObject();
    for (auto entry = legend.begin(); entry != legend.end(); ++entry) {
        const QString label = entry.key().left(40);
        const char32_t character = cellFromLabel(label, rowOf(label).size() > 1);
        if (character == noCell)
            throw fileError(
                path,
                RulesFile::tr("the legend's entry '%1' must be one character, or a whole number").arg(label));
        const QJsonValue meaning = entry.value();
        if (!meaning.isObject() || !meaning["kind"].isUndefined())
            rules.meanings[character] =
                parseKind(meaning.isObject() ? meaning["kind"] : meaning, label, path);
        if (const Look look = parseLook(meaning.toObject(), label, path);
            look != Look() || !rules.meanings.contains(character))
            rules.looks[character] = look;
    }
}

void parseGame(QJsonObject& object, FileRules& rules, const QString& path)
{
    const QJsonValue base = object.take("base");
    if (!base.isUndefined() && base != "book" && base != "none")
        throw fileError(path, RulesFile::tr(R"("base" must be "book" or "none")"));
    rules.hasOwnLegend = base == "none";
    const QJsonValue playable = object.take("playable");
    if (!playable.isUndefined() && !playable.isBool())
        throw fileError(path, RulesFile::tr(R"("playable" must be true or false)"));
    rules.isPlayable = playable.toBool(true);
    const QJsonValue preset = object.take("fromPreset");
    if (!preset.isUndefined() && !preset.isString())
        throw fileError(path, RulesFile::tr(R"("fromPreset" must be text in quotes)"));
    rules.fromPreset = preset.toString().simplified().left(40);
    try {
        rules.mechanics = takeMechanics(object);
    } catch (const InputError& error) {
        throw fileError(path, QString::fromStdString(error.cause()));
    }
    const QJsonValue found = object.take("found");
    const QJsonObject choices = found.toObject();
    if ((!found.isUndefined() && !found.isObject()) ||
        !std::all_of(choices.begin(), choices.end(), [](const auto& one) { return one.isBool(); }))
        throw fileError(
            path, RulesFile::tr(R"("found" must be an object, such as {"hall#1": true, "logo#1": false})"));
    for (auto choice = choices.begin(); choice != choices.end(); ++choice)
        rules.overrules[choice.key()] = choice.value().toBool();
}

QJsonObject formatLook(const Look& look, const QString& path)
{
    QJsonObject object;
    if (!look.name.isEmpty())
        object["name"] = look.name;
    if (look.colour.isValid())
        object["colour"] = look.colour.name(look.colour.alpha() < 255 ? QColor::HexArgb : QColor::HexRgb);
    if (!look.image.isEmpty())
        object["image"] =
            path.isEmpty() ? look.image : QFileInfo(path).absoluteDir().relativeFilePath(look.image);
    if (!look.rect.isNull())
        object["rect"] = QJsonArray{look.rect.x(), look.rect.y(), look.rect.width(), look.rect.height()};
    return object;
}

QStringList placesForRules(const QString& levelPath)
{
    QStringList places = namesThroughLinks(levelPath);
    for (QString& place : places)
        place += ".rules.json";
    return places;
}

} // namespace

QString rulesPathFor(const QString& levelPath)
{
    const QStringList places = placesForRules(levelPath);
    return *std::find_if(places.begin(), places.end() - 1,
                         [](const QString& place) { return QFileInfo::exists(place); });
}

QStringList notesOnRulesOf(const QString& levelPath)
{
    const QString used = rulesPathFor(levelPath);
    for (const QString& place : placesForRules(levelPath)) {
        if (QFileInfo::exists(place) && !isSameFile(place, used))
            return {RulesFile::tr(
                        "the link has rules of its own in %1, so %2 was not read; delete the first to use "
                        "the second")
                        .arg(used, place)};
    }
    return {};
}

FileRules parseRules(const QByteArray& bytes, const QString& path)
{
    const QByteArray text = toPlainUtf8(bytes);
    QJsonParseError failure;
    QJsonObject object = QJsonDocument::fromJson(text, &failure).object();
    if (failure.error != QJsonParseError::NoError) {
        Location where = locationIn(viewOf(text), failure.offset);
        where.file = nameInMessages(path);
        throw InputError(where, RulesFile::tr("the rules file is damaged (%1); mend or delete it")
                                    .arg(failure.errorString())
                                    .toStdString());
    }
    if (const QString problem = versionProblem(object.take("version"), 2); !problem.isEmpty())
        throw fileError(path, problem);
    FileRules rules;
    parseLegend(object.take("legend"), rules, path);
    parseGame(object, rules, path);
    for (const auto& [key, member] : ruleNumbers) {
        const QJsonValue value = object.take(QLatin1String(key));
        rules.*member = value.isUndefined() ? rules.*member : value.toDouble();
        if (rules.*member < lowestRuleValue || rules.*member > highestRuleValue)
            throw fileError(path, RulesFile::tr("\"%1\" must be a number from 0.1 to 1000").arg(key));
    }
    if (const QJsonValue below = object.take("below"); below == "lava" || below == "wall")
        rules.lavaBelow = below == "lava";
    else if (!below.isUndefined())
        throw fileError(path, RulesFile::tr(R"("below" must be "wall" or "lava")"));
    if (!object.isEmpty())
        throw fileError(path, RulesFile::tr("unknown key '%1'; the keys are version, base, playable, legend, "
                                            "found, runSpeed, gravity, jumpSpeed, below, above, playerSize, "
                                            "start, goal, airJumps, springSpeed, walkerSpeed, fromPreset")
                                  .arg(object.begin().key().left(40)));
    loadPictures(rules);
    return rules;
}

QByteArray formatRules(const FileRules& rules, const QString& path)
{
    QJsonObject legend;
    for (const auto& [character, kind] : rules.meanings)
        legend[labelOf(character)] = kindKeyword(kind);
    for (const auto& [character, look] : rules.looks) {
        QJsonObject entry = formatLook(look, path);
        if (const auto kind = rules.meanings.find(character); kind != rules.meanings.end())
            entry["kind"] = kindKeyword(kind->second);
        legend[labelOf(character)] = entry;
    }
    QJsonObject object = mechanicsKeys(rules.mechanics);
    if (!rules.fromPreset.isEmpty())
        object["fromPreset"] = rules.fromPreset;
    if (rules.hasOwnLegend)
        object["base"] = "none";
    if (!rules.isPlayable)
        object["playable"] = false;
    QJsonObject found;
    for (const auto& [key, isLevel] : rules.overrules)
        found[key] = isLevel;
    if (!found.isEmpty())
        object["found"] = found;
    object["version"] = object.isEmpty() && rules.looks.empty() &&
                                std::ranges::all_of(rules.meanings | std::views::values, isOfTheBook)
                            ? 1
                            : 2;
    object["legend"] = legend;
    for (const auto& [key, member] : ruleNumbers)
        object[QLatin1String(key)] = rules.*member;
    if (rules.lavaBelow)
        object["below"] = *rules.lavaBelow ? "lava" : "wall";
    return QJsonDocument(object).toJson();
}

std::optional<FileRules> readRulesBeside(const QString& levelPath)
{
    const QString path = rulesPathFor(levelPath);
    if (levelPath == "-" || !QFileInfo::exists(path))
        return std::nullopt;
    return parseRules(readFile(path, 1 << 20), path);
}

FileRules readGivenRules(const QString& path)
{
    if (QFileInfo::exists(path))
        return parseRules(readFile(path, 1 << 20), path);
    QStringList names;
    for (const Preset& preset : presets())
        names << preset.name;
    throw fileError(
        path,
        RulesFile::tr("there is no such rules file or preset; the presets are %1").arg(names.join(", ")));
}

void loadPictures(FileRules& rules)
{
    std::map<QString, QImage> images;
    for (auto& [character, look] : rules.looks) {
        if (look.image.isEmpty())
            continue;
        if (!images.contains(look.image))
            images[look.image] = QFileInfo(look.image).isFile() ? QImage(look.image) : QImage();
        const QImage& image = images[look.image];
        look.picture = look.rect.isNull()                 ? image
                       : image.rect().contains(look.rect) ? image.copy(look.rect)
                                                          : QImage();
        constexpr int largest = 256; // more would only slow every redraw
        if (std::max(look.picture.width(), look.picture.height()) > largest)
            look.picture =
                look.picture.scaled(largest, largest, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
}

QStringList notesOnPictures(const FileRules& rules)
{
    QStringList images;
    for (const auto& [character, look] : rules.looks) {
        if (!look.image.isEmpty() && look.picture.isNull())
            images << look.image;
    }
    images.removeDuplicates();
    if (images.isEmpty())
        return {};
    return {
        RulesFile::tr("pictures could not be read, or have no such part, so colours stand in for them: %1")
            .arg(listOfFew(images))};
}

} // namespace loopscope
