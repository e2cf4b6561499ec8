#include "editor/formats/source/script_levels.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/text/text.h"
#include "editor/formats/source/list_rewriting.h"
#include "editor/formats/source/script_scanner.h"

#include <QCoreApplication>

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

bool speaksOfLevels(std::string_view name)
{
    const QByteArray lower = bytesOf(name).toLower();
    return lower.endsWith("levels") || lower.endsWith("plans") || lower.endsWith("plan") ||
           lower == "layout" || lower == "level";
}

/// The order in which an array of variables' names puts the candidates; empty if there is no such array.
std::vector<std::size_t> orderByNames(const ScriptOutline& outline)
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
            return outline.candidates[index].likeness >= Likeness::Likely;
        };
        if (order.size() > best.size() && std::ranges::any_of(order, isPlan))
            best = order;
    }
    return best;
}

/// The best candidates are levels, and so are those in the same list as one of them.
std::vector<PlanCandidate> chosenLevels(ScriptOutline& outline)
{
    Likeness best = Likeness::Likely;
    for (PlanCandidate& candidate : outline.candidates) {
        const Plan& plan = candidate.place.original.plan;
        const bool named = speaksOfLevels(candidate.variable) || speaksOfLevels(candidate.key) ||
                           (candidate.list >= 0 && speaksOfLevels(outline.lists[candidate.list].variable));
        const bool isGrid =
            (candidate.list >= 0 || !plan.isRagged()) && plan.height() > 1 && plan.width() > 2;
        const Census census = named && !isGrid ? Census(plan) : Census();
        const bool isSliver =
            candidate.list >= 0 && (census.ofAny(standardLegend) + census.ofAny(" x!")) * 2 > census.total();
        if (named &&
            (candidate.likeness == Likeness::Likely || isGrid || isSliver || candidate.key == "layout"))
            candidate.likeness = Likeness::Certain;
        best = std::max(best, candidate.likeness);
    }
    std::set<std::pair<int, bool>> levelLists;
    for (const PlanCandidate& candidate : outline.candidates) {
        if (candidate.likeness == best && candidate.list >= 0)
            levelLists.emplace(candidate.list, candidate.place.quotedRows);
    }
    std::vector<std::size_t> order = orderByNames(outline);
    const std::set<std::size_t> named(order.begin(), order.end());
    for (std::size_t index = 0; index < outline.candidates.size(); ++index) {
        const PlanCandidate& candidate = outline.candidates[index];
        const bool isLevel =
            candidate.likeness == best || levelLists.contains({candidate.list, candidate.place.quotedRows});
        if (isLevel && !named.contains(index))
            order.push_back(index);
    }
    if (order.size() > limits::levelsPerFile)
        refuseLevelCount();
    std::vector<PlanCandidate> levels;
    levels.reserve(order.size());
    for (const std::size_t index : order)
        levels.push_back(std::move(outline.candidates[index]));
    return levels;
}

/// The words of a comment that is short enough to be a name.
std::optional<Span> nameInComment(std::string_view text, Span comment)
{
    if (comment.size() == 0 || comment.size() > 100)
        return std::nullopt;
    const bool block = comment.in(text).starts_with("/*");
    const std::string_view words = trimmed(Span{comment.begin + 2, comment.end - (block ? 2 : 0)}.in(text));
    if (words.find_first_of("\r\n`") != std::string_view::npos || words.ends_with("\",") ||
        words.ends_with(']'))
        return std::nullopt;
    const auto begin = static_cast<std::size_t>(words.data() - text.data());
    return Span{begin, begin + words.size()};
}

void findName(PlanCandidate& level, std::string_view text, bool allowsComments, bool keysDiffer)
{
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
    } else {
        place.whyNameIsFixed =
            ScriptLevels::tr("The file has no place for this level's name, such as a \"name\" key.");
    }
}

} // namespace

void findScriptLevels(LevelSource& source)
{
    const std::string_view text = source.view();
    const std::string_view start = trimmed(text).substr(0, 1);
    ScriptOutline outline;
    for (const Span range : start == "<" ? scriptsInPage(text) : std::vector<Span>{{0, text.size()}})
        scanScript(text, range, source.encoding.encoding == QStringConverter::Latin1, outline);
    std::vector<PlanCandidate> levels = chosenLevels(outline);
    if (levels.empty())
        return;

    const int list = levels.front().list;
    const auto inList = std::ranges::count(levels, list, &PlanCandidate::list);
    source.commaList = true;
    if (list < 0 || inList != std::ssize(levels) || inList != outline.lists[list].size)
        source.whyListIsFixed = ScriptLevels::tr(
            "The levels of this file are not the elements of one array, so changing "
            "the list would mean changing its code. Save it in another form, or edit the code.");
    const bool keysDiffer = levels.front().key != levels.back().key;
    for (PlanCandidate& level : levels) {
        checkPlanSize(text, level.place);
        findName(level, text, start != "[" && start != "{", keysDiffer);
        level.place.body = level.place.item;
        level.place.item.begin =
            std::min(level.place.item.begin, startOfCommentsAbove(text, level.gapBefore));
        source.places.push_back(std::move(level.place));
    }
}

} // namespace loopscope
