#include "editor/formats/source/script_levels.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/text/text.h"
#include "editor/document/number_cells.h"
#include "editor/formats/source/level_judging.h"
#include "editor/formats/source/list_rewriting.h"
#include "editor/formats/source/string_rows.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <set>

namespace loopscope {
namespace {

struct ScriptLevels {
    Q_DECLARE_TR_FUNCTIONS(ScriptLevels)
};

/// The contents of a page's script elements, but for those in comments.
std::vector<Span> scriptsInPage(std::string_view text)
{
    const auto findTag = [&](std::string_view tag, std::size_t from) {
        for (; (from = text.find('<', from)) != std::string_view::npos; ++from) {
            if (equalsIgnoringCase(text.substr(from, tag.size()), tag))
                return from;
        }
        return text.size();
    };
    std::vector<Span> scripts;
    for (std::size_t at = 0; (at = text.find('<', at)) != std::string_view::npos; ++at) {
        if (text.substr(at).starts_with("<!--")) {
            at = std::min(text.find("-->", at), text.size());
        } else if (equalsIgnoringCase(text.substr(at, 7), "<script")) {
            const std::size_t begin = std::min(text.find('>', at), text.size() - 1) + 1;
            at = findTag("</script", begin);
            scripts.push_back({begin, at});
        }
    }
    return scripts;
}

bool isNameForLevels(std::string_view name)
{
    const QByteArray lower = bytesOf(name).toLower();
    return lower.endsWith("levels") || lower.endsWith("plans") || lower.endsWith("plan") ||
           lower == "layout" || lower == "level";
}

/// The order in which an array of variables' names puts the candidates; empty if there is no such array.
std::vector<std::size_t> orderByNames(const SourceOutline& outline)
{
    std::map<std::string_view, std::size_t> byVariable;
    for (std::size_t index = 0; index < outline.candidates.size(); ++index)
        byVariable.emplace(outline.candidates[index].variable, index);
    std::vector<std::size_t> best;
    for (const auto& names : outline.nameLists) {
        std::vector<std::size_t> order;
        std::set<std::string_view> seen;
        for (const std::string_view name : names) {
            if (byVariable.contains(name) && seen.insert(name).second)
                order.push_back(byVariable[name]);
        }
        const auto isPlan = [&](std::size_t index) {
            return outline.candidates[index].certainty >= Certainty::Likely;
        };
        if (order.size() > best.size() && std::ranges::any_of(order, isPlan))
            best = order;
    }
    return best;
}

/// Makes sure of the candidates that have a name such as GAME_LEVELS, and returns the best certainty.
Certainty promoteNamed(SourceOutline& outline, const SourceLanguage& language)
{
    Certainty best = Certainty::Likely;
    for (PlanCandidate& candidate : outline.candidates) {
        const Plan& plan = candidate.place.original.plan;
        const bool named = isNameForLevels(candidate.variable) || isNameForLevels(candidate.key) ||
                           (candidate.list >= 0 && isNameForLevels(outline.lists[candidate.list].variable));
        const bool isGrid =
            (candidate.list >= 0 || !plan.isRagged()) && plan.height() > 1 && plan.width() > 2;
        const CharacterCounts counts = named && !isGrid ? CharacterCounts(plan) : CharacterCounts();
        const bool isSliver =
            candidate.list >= 0 && (counts.ofAny(standardLegend) + counts.ofAny(" x!")) * 2 > counts.total();
        const bool hasShape = language.isScript() ? isGrid || isSliver || candidate.key == "layout"
                                                  : isGrid && candidate.list >= 0;
        if (named && (candidate.certainty == Certainty::Likely || hasShape))
            candidate.certainty = Certainty::Certain;
        best = std::max(best, candidate.certainty);
    }
    return best;
}

/// Whether it is a grid in nearly the same characters as the levels that have been found.
bool isOfSameGame(const PlanCandidate& candidate, const CharacterCounts& levels)
{
    const Plan& plan = candidate.place.original.plan;
    const CharacterCounts counts(plan);
    qint64 shared = 0;
    for (const char32_t character : counts.characters())
        shared += levels.of(character) > 0 && character != ' ' ? counts.of(character) : 0;
    const qint64 ink = counts.total() - counts.of(' ');
    if (candidate.certainty >= Certainty::Likely)
        return candidate.isNamedLikeMap || shared * 10 >= ink * 6;
    return looksLikeTiles(plan) && shared * 10 >= ink * 8 &&
           (!holdsNumbers(plan) || candidate.isNamedLikeMap);
}

/// For each candidate, why it is a level; empty if it is not. The best are, and so are those that go with
/// them.
std::vector<QString> reasonsToTake(SourceOutline& outline, const LevelSource& source)
{
    const Certainty best = promoteNamed(outline, *source.language);
    std::vector<QString> reasons(outline.candidates.size());
    for (const std::size_t index : orderByNames(outline))
        reasons[index] = ScriptLevels::tr("It is listed with the other levels");
    std::set<std::pair<int, bool>> levelLists;
    CharacterCounts counts;
    for (std::size_t index = 0; const PlanCandidate& candidate : outline.candidates) {
        const auto said = source.overrules.find(candidate.place.key);
        if (said != source.overrules.end() ? said->second : candidate.certainty == best) {
            reasons[index] = ScriptLevels::tr("It is a grid of tiles");
            levelLists.emplace(candidate.list, candidate.place.quotedRows);
            counts.add(CharacterCounts(candidate.place.original.plan));
        }
        ++index;
    }
    for (std::size_t index = 0; const PlanCandidate& candidate : outline.candidates) {
        QString& reason = reasons[index++];
        if (const auto said = source.overrules.find(candidate.place.key); said != source.overrules.end())
            reason = said->second ? ScriptLevels::tr("It is a grid of tiles") : QString();
        else if (reason.isEmpty() && candidate.list >= 0 &&
                 levelLists.contains({candidate.list, candidate.place.quotedRows}))
            reason = ScriptLevels::tr("It is listed with the other levels");
        else if (reason.isEmpty() && counts.total() > 0 && isOfSameGame(candidate, counts))
            reason = ScriptLevels::tr("It has the characters of the other levels");
    }
    return reasons;
}

std::vector<PlanCandidate> chosenLevels(SourceOutline& outline, const LevelSource& source)
{
    const std::vector<QString> reasons = reasonsToTake(outline, source);
    std::vector<std::size_t> order = orderByNames(outline);
    const std::set<std::size_t> named(order.begin(), order.end());
    for (std::size_t index = 0; index < outline.candidates.size(); ++index) {
        if (!named.contains(index))
            order.push_back(index);
    }
    std::erase_if(order, [&](std::size_t index) { return reasons[index].isEmpty(); });
    if (order.size() > limits::levelsPerFile)
        refuseLevelCount();
    // A file has one legend, which is of numbers or of characters.
    const auto isNumbers = [&](std::size_t index) {
        return holdsNumbers(outline.candidates[index].place.original.plan);
    };
    const bool takesNumbers = std::ranges::count_if(order, isNumbers) * 2 > std::ssize(order);
    std::vector<PlanCandidate> levels;
    for (const std::size_t index : order) {
        PlanCandidate& candidate = outline.candidates[index];
        Find unlisted = findOf(candidate.place, {});
        Find& find = candidate.find >= 0 ? outline.finds[candidate.find]
                                         : outline.finds.emplace_back(std::move(unlisted));
        find.isTaken = isNumbers(index) == takesNumbers;
        find.reason = find.isTaken
                          ? reasons[index]
                          : ScriptLevels::tr("Grids of numbers and of characters cannot be open together");
        if (find.isTaken)
            levels.push_back(std::move(candidate));
    }
    return levels;
}

/// Kaplay and Kaboom give each character a function that makes its sprite.
std::map<char32_t, Look> kaplayTiles(std::string_view text)
{
    if (text.find("addLevel") == std::string_view::npos)
        return {};
    static const QRegularExpression entry(
        R"re((?:["'](.)["']|(?<![\w$"'])([\w$]))\s*:\s*(?:\([\w, ]*\)\s*=>\s*)?\[\s*(?:\w+\.)?(?:sprite\(\s*["']([^"']*)|\w+\())re");
    std::map<char32_t, Look> looks;
    for (const auto& match : entry.globalMatch(QString::fromUtf8(text.substr(0, 1 << 20))))
        looks[rowOf(match.captured(1) + match.captured(2)).first()].name = match.captured(3).left(60);
    return looks;
}

/// The words of a comment that is short enough to be a name.
std::optional<Span> nameInComment(std::string_view text, Span comment)
{
    if (comment.size() == 0 || comment.size() > 100)
        return std::nullopt;
    if (comment.in(text).starts_with("--["))
        return std::nullopt;
    const bool block = comment.in(text).starts_with("/*");
    const std::string_view words = trimmed(
        Span{comment.begin + (text[comment.begin] == '#' ? 1 : 2), comment.end - (block ? 2 : 0)}.in(text));
    if (words.find_first_of("\r\n`") != std::string_view::npos || words.ends_with("\",") ||
        words.ends_with(']'))
        return std::nullopt;
    const auto begin = static_cast<std::size_t>(words.data() - text.data());
    return Span{begin, begin + words.size()};
}

void findName(PlanCandidate& level, const LevelSource& source, bool allowsComments, bool keysDiffer)
{
    const std::string_view text = source.view();
    LevelPlace& place = level.place;
    const auto comment = nameInComment(text, level.comment);
    if (comment && !level.hasNameKey) {
        place.name = *comment;
        place.item.begin = level.comment.begin;
    }
    const std::string_view label = level.variable.empty() && keysDiffer ? level.key : level.variable;
    if (comment || level.hasNameKey) {
        place.original.name = textOf(place.nameSpelling.readAll(place.name.in(text), 200));
    } else if (!label.empty()) {
        place.original.name = QString::fromUtf8(label.substr(0, 200));
        place.whyNameIsFixed =
            ScriptLevels::tr("This level's name is a name in the code, which other code may use.");
    } else if (level.list >= 0 && allowsComments) {
        place.name = {place.item.begin, place.item.begin};
        place.nameOpening = "/* ";
        place.nameClosing = " */ ";
        if (!source.language->hasBlockComments) {
            const std::string_view before =
                Span{startOfLine(text, place.item.begin), place.item.begin}.in(text);
            const bool startsLine = trimmed(before).empty();
            place.nameClosing = source.newline() + (startsLine ? bytesOf(before) : QByteArray());
            place.nameOpening =
                (startsLine ? QByteArray() : source.newline()) + bytesOf(source.language->lineComment) + ' ';
        }
    } else {
        place.whyNameIsFixed =
            ScriptLevels::tr("The file has no place for this level's name, such as a \"name\" key.");
    }
}

} // namespace

void findScriptLevels(LevelSource& source)
{
    const std::string_view text = source.view();
    const std::string_view start = source.language->isScript() ? trimmed(text).substr(0, 1) : "";
    SourceOutline outline;
    for (const Span range : start == "<" ? scriptsInPage(text) : std::vector<Span>{{0, text.size()}})
        outlineSource(source, range, outline);
    std::vector<PlanCandidate> levels = chosenLevels(outline, source);
    source.finds = std::move(outline.finds);
    std::ranges::stable_sort(source.finds, {}, &Find::offset);
    if (levels.empty())
        return;

    const int list = levels.front().list;
    const auto inList = std::ranges::count(levels, list, &PlanCandidate::list);
    source.commaList = true;
    if (list < 0 || inList != std::ssize(levels) || inList != outline.lists[list].size)
        source.whyListIsFixed = ScriptLevels::tr(
            "The levels of this file are not the elements of one array, so changing "
            "the list would mean changing its code. Make that change in the code, and it will appear here.");
    else
        source.listDeclaration = outline.lists[list].declaration;
    if (source.language->isScript())
        source.looks = kaplayTiles(text);
    const bool keysDiffer = levels.front().key != levels.back().key;
    for (PlanCandidate& level : levels) {
        checkPlanSize(text, level.place);
        if (level.list >= 0 && outline.lists[level.list].declaration.count('[') > 1)
            level.place.declaration = outline.lists[level.list].declaration;
        findName(level, source, start != "[" && start != "{", keysDiffer);
        level.place.body = level.place.item;
        level.place.item.begin =
            std::min(level.place.item.begin, startOfCommentsAbove(text, level.gapBefore));
        source.places.push_back(std::move(level.place));
    }
}

} // namespace loopscope
