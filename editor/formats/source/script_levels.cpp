#include "editor/formats/source/script_levels.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/text/phrase.h"
#include "core/text/text.h"
#include "editor/formats/source/list_rewriting.h"
#include "editor/formats/source/plan_rows.h"
#include "editor/formats/source/script_lexer.h"

#include <QCoreApplication>

#include <set>
#include <span>

namespace loopscope {
namespace {

struct ScriptLevels {
    Q_DECLARE_TR_FUNCTIONS(ScriptLevels)
};

using RowPlaces = std::vector<RowPlace>;

/// Stops a little past the limit on rows.
RowPlaces splitStringAt(std::string_view text, const RowPlace& piece, char32_t separator)
{
    constexpr std::size_t enough = limits::levelSide * 2;
    text = text.substr(0, piece.span.end);
    RowPlaces parts;
    std::size_t begin = piece.span.begin;
    for (std::size_t at = begin; at < text.size() && parts.size() < enough;) {
        const std::size_t end = at;
        const char byte = text[at];
        const bool simple = byte != '\\' && static_cast<unsigned char>(byte) < 0x80;
        char32_t character = simple ? static_cast<unsigned char>(text[at++]) : piece.spelling.read(text, at);
        if (character == '\r' && separator == '\n') {
            std::size_t after = at;
            if (after < text.size() && piece.spelling.read(text, after) == '\n')
                at = after;
            character = '\n';
        }
        // A backtick that is escaped inside the bundled code belongs to its template.
        if (character == separator && !(separator == '`' && end > 0 && text[end - 1] == '\\')) {
            parts.push_back({{begin, end}, piece.spelling});
            begin = at;
        }
    }
    parts.push_back({{begin, text.size()}, piece.spelling});
    return parts;
}

RowPlaces withoutMargins(std::string_view text, RowPlaces rows)
{
    QByteArray sample;
    const std::size_t stride = rows.size() / 256 + 1;
    for (std::size_t y = 0; y < rows.size(); y += stride) {
        const std::string_view row = rows[y].span.in(text).substr(0, limits::levelSide);
        sample.append(bytesOf(row)).append('\n');
    }
    const bool keepSpaces = spacesAreCells(viewOf(sample));
    // What follows the opening quote, or leads to the closing one, is no row even where spaces are cells.
    const auto isBlank = [&](const RowPlace& row) { return trimmedRow(text, row, false).span.size() == 0; };
    if (rows.size() > 1 && isBlank(rows.back()) &&
        rows.back().span.size() != rows[rows.size() - 2].span.size())
        rows.pop_back();
    if (rows.size() > 1 && isBlank(rows.front()) && rows.front().span.size() != rows[1].span.size())
        rows.erase(rows.begin());
    for (RowPlace& row : rows)
        row = trimmedRow(text, row, keepSpaces);
    const auto hasCells = [](const RowPlace& row) { return row.span.size() > 0; };
    rows.erase(std::find_if(rows.rbegin(), rows.rend(), hasCells).base(), rows.end());
    rows.erase(rows.begin(), std::ranges::find_if(rows, hasCells));
    return rows;
}

/// Bundlers wrap whole modules in eval("...").
std::vector<RowPlaces> rowsInBundledCode(std::string_view text, const RowPlace& piece)
{
    std::vector<RowPlaces> plans;
    RowPlaces parts = splitStringAt(text, piece, '`');
    for (std::size_t index = 1; index + 1 < parts.size(); index += 2) {
        parts[index].spelling.nested = true;
        if (RowPlaces rows = splitStringAt(text, parts[index], '\n'); rows.size() > 1)
            plans.push_back(withoutMargins(text, std::move(rows)));
    }
    return plans;
}

std::vector<RowPlaces> rowsJoinedBySlashes(std::string_view text, const RowPlace& piece)
{
    const std::string_view whole = piece.span.in(text);
    if (whole.find('/') == std::string_view::npos || whole.find('@') == std::string_view::npos)
        return {};
    const RowPlaces rows = splitStringAt(text, piece, '/');
    const auto sameLength = [&](const RowPlace& row) { return row.span.size() == rows[0].span.size(); };
    if (rows.size() < 3 || !std::ranges::all_of(rows, sameLength))
        return {};
    return {rows};
}

/// The rows of each plan that a string literal may hold: none if it is all one line. Several `pieces` are
/// the parts of a string that is joined with `+`.
std::vector<RowPlaces> rowsInString(std::string_view text, std::span<const RowPlace> pieces)
{
    const RowPlace& first = pieces.front();
    if (first.spelling.quote != '`' && text.substr(0, first.span.begin - 1).ends_with("eval("))
        return rowsInBundledCode(text, first);
    RowPlaces rows;
    for (const RowPlace& piece : pieces) {
        if (!rows.empty()) {
            if (rows.back().span.size() > 0)
                return {}; // a row that straddles two strings
            rows.pop_back();
        }
        std::ranges::copy(splitStringAt(text, piece, '\n'), std::back_inserter(rows));
        if (rows.size() > std::size_t{limits::levelSide} * 2)
            break;
    }
    if (rows.size() == 1)
        return rowsJoinedBySlashes(text, first);
    return {withoutMargins(text, std::move(rows))};
}

/// A string, or an array of strings, that may be a plan.
struct PlanCandidate {
    LevelPlace place;
    Certainty certainty = Certainty::None;
    std::string_view variable; ///< that it is assigned to
    std::string_view key;      ///< that it is the value of
    int list = -1;             ///< the array in which it, or the object around it, is an element
    Span comment;              ///< just above that element
    Span gapBefore;            ///< from the comma or bracket before that element
    bool hasNameKey = false;
};

struct ScriptOutline {
    struct List {
        int size = 0;
        std::string_view variable;
    };

    std::vector<PlanCandidate> candidates;
    std::vector<List> lists;
    std::vector<std::vector<std::string_view>> nameLists; ///< arrays that hold only names of variables
};

/// An open bracket, and what has been seen inside it.
struct ScriptScope {
    ScriptToken opening;
    std::string_view variable;
    std::string_view key;
    std::size_t firstCandidate = 0;
    int elements = 0;
    int list = -1;
    std::vector<RowPlace> strings;
    std::vector<std::string_view> words;
    std::optional<RowPlace> name;

    // The element being read.
    ScriptToken first;
    Span gapBefore;
    int tokens = 0;
    std::size_t elementCandidate = 0;
};

/// Adds what is in one range of source code to an outline. The code is read, never run.
class ScriptScanner {
public:
    ScriptScanner(std::string_view text, Span range, bool asciiOnly, ScriptOutline& outline)
        : m_text(text), m_lexer(text, range), m_asciiOnly(asciiOnly), m_outline(outline)
    {
    }

    void run()
    {
        for (m_next = m_lexer.next(); m_next.type != ScriptToken::End;)
            take(advance());
        for (const ScriptScope& scope : m_scopes) {
            if (scope.opening.is('[') && (scope.list >= 0 || scope.strings.size() > 1))
                throw InputError(locationIn(m_text, scope.opening.span.begin),
                                 Phrase::tr("this array never ends; close it with ]"));
        }
    }

private:
    ScriptToken advance() { return std::exchange(m_next, m_lexer.next()); }

    RowPlace contentOf(const ScriptToken& string) const
    {
        const bool raw = m_last.type == ScriptToken::Word && m_last.span.in(m_text) == "raw";
        return {string.inside(), {.quote = raw ? '\0' : string.mark, .asciiOnly = m_asciiOnly}};
    }

    std::string_view keyHere() const
    {
        if (!m_last.is(':'))
            return {};
        return (m_beforeLast.type == ScriptToken::String ? m_beforeLast.inside() : m_beforeLast.span)
            .in(m_text);
    }

    std::string_view variableHere() const { return m_last.is('=') ? m_assigned : std::string_view(); }

    void take(ScriptToken token)
    {
        if (token.is(']') || token.is('}') || token.is(')'))
            close(token);
        else if (token.is(','))
            endElement();
        else
            noteInElement(token);

        if (token.type == ScriptToken::String)
            takeString(token);
        else if (token.is('[') || token.is('{') || token.is('('))
            open(token);
        else if (token.is('='))
            m_assigned = m_declared.empty() ? m_last.span.in(m_text) : std::exchange(m_declared, {});
        else if (token.is(';'))
            m_declared = {};
        else if (const auto last = m_last.span.in(m_text); last == "const" || last == "let" || last == "var")
            m_declared = token.span.in(m_text);
        m_beforeLast = std::exchange(m_last, token);
    }

    void noteInElement(const ScriptToken& token)
    {
        if (m_scopes.empty())
            return;
        ScriptScope& scope = m_scopes.back();
        if (scope.tokens++ > 0)
            return;
        scope.first = token;
        scope.gapBefore = {m_last.span.end, token.span.begin};
        scope.elementCandidate = m_outline.candidates.size();
        if (token.comment.size() == 0)
            return;
        // A comment that ends the line before is about that line, and one above a blank line is about no
        // level.
        const std::string_view between = Span{m_last.span.end, token.comment.begin}.in(m_text);
        const std::string_view after = Span{token.comment.end, token.span.begin}.in(m_text);
        const auto breaks = std::ranges::count(after, '\n');
        if (breaks > 1 || (breaks == 1 && between.find('\n') == std::string_view::npos))
            scope.first.comment = {};
    }

    void takeString(ScriptToken& token)
    {
        std::vector<RowPlace> pieces{contentOf(token)};
        if (const auto key = keyHere(); !m_scopes.empty() && (key == "name" || key == "title"))
            m_scopes.back().name = pieces[0];
        while (m_next.is('+') && pieces.size() <= std::size_t{limits::levelSide} * 2) {
            advance();
            if (!m_scopes.empty())
                ++m_scopes.back().tokens;
            if (m_next.type != ScriptToken::String)
                break;
            token = advance();
            pieces.push_back(contentOf(token));
        }
        if (pieces.size() == 1 &&
            pieces[0].span.in(m_text).find_first_of("\n\r\\/") == std::string_view::npos)
            return;
        for (std::vector<RowPlace>& rows : rowsInString(m_text, pieces))
            addCandidate({.place = {.rows = std::move(rows)}, .variable = variableHere(), .key = keyHere()});
    }

    void addCandidate(PlanCandidate candidate)
    {
        candidate.place.original.plan = readPlan(m_text, candidate.place.rows);
        candidate.certainty = certaintyOf(candidate.place.original.plan);
        if (candidate.certainty == Certainty::Certain && ++m_certain > limits::levelsPerFile)
            refuseLevelCount();
        const bool hasRoom = m_outline.candidates.size() < std::size_t{limits::levelsPerFile} * 4;
        if (candidate.certainty == Certainty::Certain || (candidate.certainty != Certainty::None && hasRoom))
            m_outline.candidates.push_back(std::move(candidate));
    }

    void open(const ScriptToken& token)
    {
        if (m_scopes.size() == ScriptLexer::deepest)
            ScriptLexer::refuseNesting(m_text, token.span.begin);
        m_scopes.push_back({token, variableHere(), keyHere(), m_outline.candidates.size()});
    }

    void endElement()
    {
        if (m_scopes.empty() || !m_scopes.back().opening.is('[') || m_scopes.back().tokens == 0)
            return;
        ScriptScope& scope = m_scopes.back();
        const std::size_t found = m_outline.candidates.size() - scope.elementCandidate;
        if (found == 1 && m_outline.candidates.back().list < 0) {
            if (scope.list < 0) {
                scope.list = static_cast<int>(m_outline.lists.size());
                m_outline.lists.push_back({0, scope.variable.empty() ? scope.key : scope.variable});
            }
            PlanCandidate& candidate = m_outline.candidates.back();
            candidate.list = scope.list;
            candidate.place.item = {scope.first.span.begin, m_last.span.end};
            candidate.gapBefore = scope.gapBefore;
            candidate.comment = scope.first.comment;
        } else if (scope.tokens == 1 && scope.elements <= limits::levelsPerFile) {
            if (scope.first.type == ScriptToken::String)
                scope.strings.push_back(contentOf(scope.first));
            else if (scope.first.type == ScriptToken::Word &&
                     std::isdigit(static_cast<unsigned char>(scope.first.mark)) == 0)
                scope.words.push_back(scope.first.span.in(m_text));
        }
        ++scope.elements;
        scope.tokens = 0;
    }

    void close(const ScriptToken& token)
    {
        if (m_scopes.empty())
            return;
        endElement();
        ScriptScope scope = std::move(m_scopes.back());
        m_scopes.pop_back();
        if (token.is('}') && scope.name && m_outline.candidates.size() > scope.firstCandidate)
            nameCandidates(scope);
        if (!scope.opening.is('[') || scope.elements == 0)
            return;
        const auto listed = static_cast<std::size_t>(std::min(scope.elements, limits::levelsPerFile + 1));
        if (scope.list >= 0)
            m_outline.lists[scope.list].size = scope.elements;
        else if (scope.strings.size() == listed)
            addCandidate({.place = {.rows = std::move(scope.strings), .quotedRows = true},
                          .variable = scope.variable,
                          .key = scope.key});
        else if (scope.words.size() == listed && m_outline.nameLists.size() < limits::levelsPerFile)
            m_outline.nameLists.push_back(std::move(scope.words));
    }

    /// Gives the value of an object's name key to its plan, unless it has several.
    void nameCandidates(const ScriptScope& scope)
    {
        const auto inside = std::span(m_outline.candidates).subspan(scope.firstCandidate);
        PlanCandidate& best = *std::ranges::max_element(inside, {}, &PlanCandidate::certainty);
        if (std::ranges::count(inside, best.certainty, &PlanCandidate::certainty) > 1 || best.list >= 0 ||
            best.hasNameKey)
            return;
        best.hasNameKey = true;
        best.place.name = scope.name->span;
        best.place.nameSpelling = scope.name->spelling;
        // Its other strings, such as a list of tags, must not keep it from being an element of a list.
        PlanCandidate kept = std::move(best);
        m_outline.candidates.resize(scope.firstCandidate);
        m_outline.candidates.push_back(std::move(kept));
    }

    std::string_view m_text;
    ScriptLexer m_lexer;
    bool m_asciiOnly;
    ScriptOutline& m_outline;
    std::vector<ScriptScope> m_scopes;
    ScriptToken m_next;
    ScriptToken m_last;
    ScriptToken m_beforeLast;
    std::string_view m_declared;
    std::string_view m_assigned;
    int m_certain = 0;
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
            return outline.candidates[index].certainty >= Certainty::Likely;
        };
        if (order.size() > best.size() && std::ranges::any_of(order, isPlan))
            best = order;
    }
    return best;
}

/// The best candidates are levels, and so are those in the same list as one of them.
std::vector<PlanCandidate> chosenLevels(ScriptOutline& outline)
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
        if (named &&
            (candidate.certainty == Certainty::Likely || isGrid || isSliver || candidate.key == "layout"))
            candidate.certainty = Certainty::Certain;
        best = std::max(best, candidate.certainty);
    }
    std::set<std::pair<int, bool>> levelLists;
    for (const PlanCandidate& candidate : outline.candidates) {
        if (candidate.certainty == best && candidate.list >= 0)
            levelLists.emplace(candidate.list, candidate.place.quotedRows);
    }
    std::vector<std::size_t> order = orderByNames(outline);
    const std::set<std::size_t> named(order.begin(), order.end());
    for (std::size_t index = 0; index < outline.candidates.size(); ++index) {
        const PlanCandidate& candidate = outline.candidates[index];
        const bool isLevel =
            candidate.certainty == best || levelLists.contains({candidate.list, candidate.place.quotedRows});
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
        ScriptScanner(text, range, source.encoding.encoding == QStringConverter::Latin1, outline).run();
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
