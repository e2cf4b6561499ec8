#include "editor/formats/rules_file.h"

#include "core/qt/file_identity.h"
#include "core/qt/format_version.h"
#include "editor/formats/source/level_source.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

struct RulesFile {
    Q_DECLARE_TR_FUNCTIONS(RulesFile)
};

constexpr std::array ruleNumbers{std::pair{"runSpeed", &FileRules::runSpeed},
                                 std::pair{"gravity", &FileRules::gravity},
                                 std::pair{"jumpSpeed", &FileRules::jumpSpeed}};

std::map<char32_t, Kind> parseMeanings(const QJsonValue& value, const QString& path)
{
    if (!value.isUndefined() && !value.isObject())
        throw fileError(path, RulesFile::tr(R"("legend" must be an object, such as {"*": "coin"})"));
    std::map<char32_t, Kind> meanings;
    const QJsonObject legend = value.toObject();
    for (auto entry = legend.begin(); entry != legend.end(); ++entry) {
        const Row key = rowOf(entry.key());
        const auto kind = kindFromKeyword(entry.value().toString());
        if (key.size() != 1 || key[0] == noCell || !kind) {
            QStringList keywords;
            for (const Kind known : allKinds)
                keywords << kindKeyword(known);
            throw fileError(path, RulesFile::tr("the legend's entry '%1' must map one character to one of %2")
                                      .arg(entry.key().left(40), keywords.join(", ")));
        }
        meanings[key[0]] = *kind;
    }
    return meanings;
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
    if (const QString problem = versionProblem(object.take("version"), 1); !problem.isEmpty())
        throw fileError(path, problem);
    FileRules rules{parseMeanings(object.take("legend"), path)};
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
        throw fileError(
            path, RulesFile::tr(
                      "unknown key '%1'; the keys are version, legend, runSpeed, gravity, jumpSpeed, below")
                      .arg(object.begin().key().left(40)));
    return rules;
}

QByteArray formatRules(const FileRules& rules)
{
    QJsonObject legend;
    for (const auto& [character, kind] : rules.meanings)
        legend[textOf(character)] = kindKeyword(kind);
    QJsonObject object{{"version", 1}, {"legend", legend}};
    for (const auto& [key, member] : ruleNumbers)
        object[QLatin1String(key)] = rules.*member;
    if (rules.lavaBelow)
        object["below"] = *rules.lavaBelow ? "lava" : "wall";
    return QJsonDocument(object).toJson();
}

FileRules readRulesBeside(const QString& levelPath)
{
    const QString path = rulesPathFor(levelPath);
    return levelPath != "-" && QFileInfo::exists(path) ? parseRules(readFile(path, 1 << 20), path)
                                                       : FileRules();
}

std::optional<FileContent> rulesFileBeside(const QString& levelPath, const FileRules& rules)
{
    const QString path = rulesPathFor(levelPath);
    if (rules == FileRules() && !QFileInfo::exists(path))
        return std::nullopt;
    return FileContent{path, formatRules(rules)};
}

} // namespace loopscope
