#include "editor/formats/source/script_scanner.h"

#include "core/limits.h"
#include "core/text/phrase.h"
#include "editor/formats/source/script_lexer.h"
#include "editor/formats/source/string_plans.h"

namespace loopscope {
namespace {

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
                                 phrase("this array never ends; close it with ]"));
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
        candidate.likeness = likenessOf(candidate.place.original.plan);
        if (candidate.likeness == Likeness::Certain && ++m_certain > limits::levelsPerFile)
            refuseLevelCount();
        const bool hasRoom = m_outline.candidates.size() < std::size_t{limits::levelsPerFile} * 4;
        if (candidate.likeness == Likeness::Certain || (candidate.likeness != Likeness::None && hasRoom))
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

    /// An object's name goes to its one plan.
    void nameCandidates(const ScriptScope& scope)
    {
        const auto inside = std::span(m_outline.candidates).subspan(scope.firstCandidate);
        PlanCandidate& best = *std::ranges::max_element(inside, {}, &PlanCandidate::likeness);
        if (std::ranges::count(inside, best.likeness, &PlanCandidate::likeness) > 1 || best.list >= 0 ||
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

} // namespace

void scanScript(std::string_view text, Span range, bool asciiOnly, ScriptOutline& outline)
{
    ScriptScanner(text, range, asciiOnly, outline).run();
}

} // namespace loopscope
