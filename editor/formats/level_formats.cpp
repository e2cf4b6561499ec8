#include "editor/formats/level_formats.h"

#include "core/qt/file_identity.h"
#include "core/text/text.h"
#include "editor/formats/source/foreign_source.h"
#include "editor/formats/source/plan_rows.h"
#include "editor/formats/source/script_levels.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace loopscope {
namespace {

struct LevelFormatText {
    Q_DECLARE_TR_FUNCTIONS(LevelFormatText)
};

} // namespace

const std::vector<LevelFormat>& levelFormats()
{
    static const std::vector<LevelFormat> formats = [] {
        std::vector<LevelFormat> all{tmxFormat(),  tmjFormat(),    puzzleScriptFormat(), csvFormat(),
                                     jsonFormat(), scriptFormat(), plainTextFormat(),    pngFormat()};
        for (const SourceLanguage& language : otherLanguages())
            all.push_back({.title = Phrase::trLater(language.title),
                           .suffixes = language.suffixes,
                           .findLevels = findScriptLevels,
                           .language = &language});
        return all;
    }();
    return formats;
}

const LevelFormat* sourceFormatOf(const QString& path)
{
    for (const QString& name : namesThroughLinks(path)) {
        for (const LevelFormat& format : levelFormats()) {
            if (!format.language->isScript() && format.suffixes.contains(QFileInfo(name).suffix().toLower()))
                return &format;
        }
    }
    return nullptr;
}

const LevelFormat& formatOfText(std::string_view text, const QString& path)
{
    if (const LevelFormat* format = sourceFormatOf(path))
        return *format;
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
        if (format.write == nullptr)
            continue;
        if (format.suffixes.first() == QFileInfo(path).suffix().toLower())
            return format;
        known << '.' + format.suffixes.first();
    }
    throw fileError(path, LevelFormatText::tr("cannot tell the format from this name; end it in one of %1")
                              .arg(known.join(", ")));
}

bool startsLikeLevels(const QByteArray& head)
{
    LevelSource source = LevelSource::of(head);
    const std::string_view text = source.view();
    if (source.text.contains('\0'))
        return false;
    const QString noPath;
    const LevelFormat& format = formatOfText(text, noPath);
    if (format.findLevels != plainTextFormat().findLevels)
        return true;
    try {
        format.findLevels(source);
    } catch (const InputError&) {
        return true; // over a limit for levels
    }
    const auto digits = std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; });
    const auto isPlan = [](const LevelPlace& place) {
        return certaintyOf(place.original.plan) >= Certainty::Likely;
    };
    // A program with rows in it counts too, so that opening it says why it is refused.
    const bool hasPlans =
        std::ranges::any_of(source.places, isPlan) || (!source.places.empty() && findCodeAmongPlans(text));
    return hasPlans && digits * 4 < std::ssize(text);
}

bool startsLikeNumberGrid(const QByteArray& head)
{
    const LevelSource source = LevelSource::of(head);
    const std::string_view text = trimmed(source.view());
    const Span first{0, std::min(text.find_first_of("\r\n"), text.size())};
    return first.in(text).find_first_of(",;") != std::string_view::npos && asRowOfNumbers(text, first);
}

void findLevelsSafely(LevelSource& source, const LevelFormat& format, const QString& path)
{
    refuseForeignSuffix(path);
    source.language = format.language;
    source.isSokoban =
        path.endsWith(".xsb", Qt::CaseInsensitive) || path.endsWith(".sok", Qt::CaseInsensitive);
    if (format.protectCode == nullptr) {
        format.findLevels(source);
        return;
    }
    try {
        format.findLevels(source);
    } catch (const InputError&) {
        format.protectCode(source, path); // another language is the likelier cause, if there are signs of one
        throw;
    }
    format.protectCode(source, path);
}

std::shared_ptr<LevelSource> readBack(const QByteArray& bytes, const LevelFile& file,
                                      const LevelFormat& format)
{
    auto source = std::make_shared<LevelSource>(LevelSource::of(bytes));
    source->overrules = file.rules.overrules;
    try {
        if (formatOfText(source->view(), file.path).findLevels == format.findLevels)
            findLevelsSafely(*source, format, file.path);
    } catch (const InputError&) {
        source->places.clear(); // the file would be refused when it is next opened
    }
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
                                "was written; undo the last changes to it, or save it as .json instead")
                .arg(std::min(index + 1, file.count())));
    }
    return source;
}

} // namespace loopscope
