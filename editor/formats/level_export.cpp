#include "editor/formats/level_export.h"

#include "core/qt/file_identity.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/rules_file.h"

#include <QCoreApplication>

namespace loopscope {
namespace {

struct LevelExport {
    Q_DECLARE_TR_FUNCTIONS(LevelExport)
};

/// A recoding for each level. Levels of one edition share a recoding, since they will share a rules file.
std::vector<std::shared_ptr<const Recoding>> recodingsToStandard(const LevelFile& file,
                                                                 const std::vector<CharacterCounts>& counts)
{
    std::vector<std::shared_ptr<const Recoding>> recodings(file.levels.size());
    for (int first = 0; first < file.count(); ++first) {
        if (recodings[first])
            continue;
        const auto shared = std::make_shared<Recoding>();
        CharacterCounts used;
        for (int index = first; index < file.count(); ++index) {
            if (file.levels[index].edition == file.levels[first].edition) {
                used.add(counts[index]);
                recodings[index] = shared;
            }
        }
        *shared = Recoding::toStandard(used, file.legend(first));
    }
    return recodings;
}

/// Gives `copy`, which has the levels of `file` recoded, the rules under which they play as before.
QStringList keepMeanings(LevelFile& copy, const LevelFile& file, const std::vector<CharacterCounts>& counts,
                         const std::vector<std::shared_ptr<const Recoding>>& recodings)
{
    std::map<char32_t, Kind>& meanings = copy.rules.meanings;
    std::erase_if(meanings, [](const auto& entry) { return standardKind(entry.first).has_value(); });
    const auto forEachDifference = [&](const auto& act) {
        for (int index = 0; index < file.count(); ++index) {
            const Legend from = file.legend(index);
            const Legend to = copy.legend(index);
            if (from == to && !from.edition().isSecond() && copy.plan(index) == file.plan(index))
                continue;
            for (const char32_t character : counts[index].characters()) {
                const char32_t written = recodings[index]->of(character);
                const auto kind =
                    from.edition().isSecond() ? from.playsAs(character) : from.kindOf(character);
                if (kind && kind != to.kindOf(written))
                    act(written, *kind);
            }
        }
    };
    forEachDifference([&](char32_t written, Kind kind) { meanings[written] = kind; });
    std::vector<char32_t> changed;
    forEachDifference([&](char32_t written, Kind) { changed.push_back(written); });
    QStringList warnings;
    if (!changed.empty())
        warnings << LevelExport::tr(
                        "the levels give %1 different meanings, and their rules can hold only one; convert "
                        "them one at a time with --index")
                        .arg(listOfCharacters(changed));
    const auto isSecond = [](const LevelEntry& level) { return level.edition.isSecond(); };
    const bool firstIsSecond = isSecond(file.levels.front());
    if (!copy.rules.lavaBelow && std::ranges::count(file.levels, !firstIsSecond, isSecond) > 0)
        warnings << LevelExport::tr(
            "some levels had lava below them and some wall; all now have what the first had");
    if (firstIsSecond || std::ranges::any_of(copy.levels, isSecond))
        copy.rules.lavaBelow = copy.rules.lavaBelow.value_or(firstIsSecond);
    return warnings;
}

/// Leaves `file` with the levels to be written, in the standard legend. Returns warnings.
QStringList standardise(LevelFile& file, std::optional<int> only, const LevelFormat& format)
{
    // These are about the text that was read.
    file.rules.overrules.clear();
    file.guessedRules.reset();
    if (file.rules.hasOwnLegend) {
        if (only)
            file.levels = {file.levels.at(*only)};
        return {};
    }
    const auto onlyRecoding = only ? std::make_shared<const Recoding>(file.toStandard(*only)) : nullptr;
    if (only)
        file.levels = {file.levels.at(*only)};
    std::vector<CharacterCounts> counts;
    counts.reserve(file.levels.size());
    for (const LevelEntry& level : file.levels)
        counts.emplace_back(level.plan);
    const auto recodings = only ? std::vector{onlyRecoding} : recodingsToStandard(file, counts);
    const LevelFile original = file;
    file.alphabet.clear();
    QStringList warnings;
    for (int index = 0; index < file.count(); ++index) {
        LevelEntry& level = file.levels[index];
        level.plan = recodings[index]->applied(level.plan);
        level.edition = {};
        warnings << recodings[index]->notes;
    }
    if (format.findLevels != nullptr)
        assignEditions(file.levels); // as will happen when the new file is read
    warnings.removeDuplicates();
    return warnings + keepMeanings(file, original, counts, recodings);
}

QStringList notesOnOtherText(const LevelFile& file)
{
    const auto hasMore = [&](const LevelEntry& level) { return file.source->hasMoreThanPlan(level); };
    if (!file.source || std::ranges::none_of(file.levels, hasMore))
        return {};
    return {LevelExport::tr(
        "only plans and names were written; the levels' other keys and comments were left out")};
}

} // namespace

QStringList notesOnLostText(const LevelFile& file, const QByteArray& written)
{
    QStringList warnings = notesOnOtherText(file);
    if (std::ranges::all_of(file.levels, &QString::isEmpty, &LevelEntry::name))
        return warnings;
    const LevelFile copy = LevelFile::fromBytes(written, file.path);
    QStringList numbers;
    for (int index = 0; index < file.count(); ++index) {
        if (copy.name(index).simplified() != file.name(index).simplified())
            numbers << QString::number(index + 1);
    }
    if (!numbers.isEmpty())
        warnings << LevelExport::tr(
                        "this kind of file cannot hold the name of level %1; .json holds any name")
                        .arg(listOfFew(numbers));
    return warnings;
}

std::vector<FileContent> protectInputs(std::vector<FileContent> files, const QStringList& inputs)
{
    const auto isInPlace = [&](const FileContent& file) {
        const auto isThisFile = [&](const QString& input) { return isSameFile(file.path, input); };
        return std::ranges::any_of(inputs, isThisFile) && holdsAlready(file);
    };
    files.erase(std::remove_if(files.begin() + 1, files.end(), isInPlace), files.end());
    for (const FileContent& file : files)
        refuseToOverwrite(file.path, inputs);
    return files;
}

QStringList exportLevels(LevelFile file, std::optional<int> index, const QString& path,
                         const QStringList& otherInputs)
{
    const LevelFormat& format = formatForPath(path);
    const QStringList inputs = file.filesRead() + otherInputs;
    refuseToOverwrite(path, inputs);
    QStringList warnings;
    if (!index && !format.holdsSeveral && file.count() > 1) {
        warnings << LevelExport::tr("a .%1 file holds one level, so only the first of %2 was written; "
                                    "choose another with --index")
                        .arg(format.suffixes.first())
                        .arg(file.count());
        index = 0;
    }
    warnings << standardise(file, index, format);
    file.path = path;
    ExportedFiles exported = format.write(file, path);
    if (format.findLevels != nullptr) {
        readBack(exported.files.front().bytes, file, format);
        warnings << notesOnLostText(file, exported.files.front().bytes);
    } else if (format.import != nullptr) {
        warnings << notesOnOtherText(file);
    }
    if (const auto rules =
            format.recognises != nullptr ? file.rulesFileFor(exported.files.front().bytes) : std::nullopt) {
        exported.files.push_back(*rules);
        warnings << LevelExport::tr("the levels' rules are in %1; keep the two together").arg(rules->path);
    }
    return warnings + exported.warnings +
           notesOnBackups(writeTogether(protectInputs(std::move(exported.files), inputs)));
}

} // namespace loopscope
