#include "editor/files/level_formats.h"

#include "core/text/text.h"
#include "editor/files/file_io.h"
#include "editor/files/rules_file.h"
#include "editor/files/source/plan_rows.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace loopscope {
namespace {

struct LevelFormatText {
    Q_DECLARE_TR_FUNCTIONS(LevelFormat)
};

/// Puts the levels in the standard legend, with rules under which they play as before.
void standardise(LevelFile& file)
{
    const Edition edition = file.levels.front().edition;
    std::map<char32_t, Kind> ignored;
    for (int index = 0; index < file.count(); ++index) {
        LevelEntry& level = file.levels[index];
        if (level.edition.isSecond()) {
            for (const UnknownCharacter& unknown : file.unknownCharacters(index))
                ignored.emplace(unknown.character, Kind::Empty);
        }
        level.plan = file.legend(index).toStandard(level.plan);
        level.edition = {};
    }
    file.rules.meanings.merge(ignored);
    std::erase_if(file.rules.meanings,
                  [](const auto& entry) { return standardKind(entry.first).has_value(); });
    if (edition.isSecond())
        file.rules.lavaBelow = file.rules.lavaBelow.value_or(true);
}

} // namespace

const std::vector<LevelFormat>& levelFormats()
{
    static const std::vector<LevelFormat> formats{
        tmxFormat(), tmjFormat(), jsonFormat(), scriptFormat(), plainTextFormat(), pngFormat(),
    };
    return formats;
}

const LevelFormat& formatOfText(std::string_view text, const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    for (const LevelFormat& format : levelFormats()) {
        if (format.recognises != nullptr && format.recognises(text, suffix))
            return format;
    }
    throw fileError(path, LevelFormatText::tr("this is no known kind of level file"));
}

const LevelFormat& formatForPath(const QString& path)
{
    QStringList known;
    for (const LevelFormat& format : levelFormats()) {
        if (format.suffixes.first() == QFileInfo(path).suffix().toLower())
            return format;
        known << '.' + format.suffixes.first();
    }
    throw fileError(path, LevelFormatText::tr("cannot tell the format from this name; end it in one of %1")
                              .arg(known.join(", ")));
}

bool startsLikeLevels(const QByteArray& head)
{
    LevelSource source;
    source.text = TextEncoding::of(head).decode(head);
    const std::string_view text = source.view();
    if (source.text.contains('\0') || source.text.contains("\"Runs\"") ||
        source.text.contains("MsBetweenPresents"))
        return false;
    const LevelFormat& format = formatOfText(text, {});
    if (format.suffixes.first() != "txt")
        return !source.text.contains("\"traceEvents\"");
    try {
        format.findLevels(source);
    } catch (const InputError&) {
        return true; // over a limit for levels
    }
    const auto digits = std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; });
    const auto isPlan = [](const LevelPlace& place) {
        return likenessOf(place.original.plan) >= Likeness::Likely;
    };
    return std::ranges::any_of(source.places, isPlan) && digits * 4 < std::ssize(text);
}

std::shared_ptr<LevelSource> readBack(const QByteArray& bytes, const LevelFile& file,
                                      const LevelFormat& format)
{
    auto source = std::make_shared<LevelSource>();
    source->encoding = TextEncoding::of(bytes);
    source->text = source->encoding.decode(bytes);
    if (formatOfText(source->view(), file.path).findLevels == format.findLevels)
        format.findLevels(*source);
    for (int index = 0; index < std::max<qsizetype>(file.count(), std::ssize(source->places)); ++index) {
        if (index < file.count() && index < std::ssize(source->places)) {
            const LevelEntry& wanted = file.levels[index];
            LevelEntry& found = source->places[index].original;
            if (found.plan == wanted.plan ||
                found.plan == withoutEmptyRows(wanted.plan, wanted.edition.empty)) {
                found = wanted;
                continue;
            }
        }
        throw fileError(
            file.path,
            LevelFormatText::tr("level %1 would not read back the same from this kind of file, so nothing "
                                "was written; save it as .json instead")
                .arg(std::min(index + 1, file.count())));
    }
    return source;
}

QStringList exportLevels(LevelFile file, std::optional<int> index, const QString& path)
{
    const LevelFormat& format = formatForPath(path);
    if (!file.path.isEmpty() && QFileInfo::exists(path) && QFileInfo(file.path) == QFileInfo(path))
        throw fileError(path,
                        LevelFormatText::tr("this is the file that the levels come from; give another name"));
    QStringList warnings;
    if (!index && !format.holdsSeveral && file.count() > 1) {
        warnings << LevelFormatText::tr("a .%1 file holds one level, so only the first of %2 was written; "
                                        "choose another with --index")
                        .arg(format.suffixes.first())
                        .arg(file.count());
        index = 0;
    }
    if (index)
        file.levels = {file.levels.at(*index)};
    standardise(file);
    for (LevelEntry& level : file.levels)
        level.name = format.exportsNames ? level.name : QString();
    file.path = path;
    const ExportedFiles exported = format.write(file, path);
    if (format.findLevels != nullptr)
        readBack(exported.files.front().second, file, format);
    for (const auto& [name, bytes] : exported.files)
        writeAtomically(name, bytes);
    if (format.recognises != nullptr && writeRulesBeside(path, file.rules))
        warnings << LevelFormatText::tr("the levels' rules are in %1; keep the two together")
                        .arg(rulesPathFor(path));
    return warnings + exported.warnings;
}

} // namespace loopscope
