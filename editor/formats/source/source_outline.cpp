#include "editor/formats/source/source_outline.h"

#include "core/limits.h"
#include "core/text/phrase.h"
#include "core/text/text.h"
#include "editor/formats/source/declarations.h"
#include "editor/formats/source/level_judging.h"
#include "editor/formats/source/listed_cells.h"
#include "editor/formats/source/script_lexer.h"
#include "editor/formats/source/string_rows.h"

#include <QCoreApplication>

namespace loopscope {
namespace {

constexpr std::size_t mostRowsRead = std::size_t{limits::levelSide} * 2;

/// An open bracket, and what has been seen inside it.
struct ScriptScope {
    ScriptToken opening;
    std::string_view variable;
    std::string_view key;
    std::string_view callee;
    std::size_t firstCandidate = 0;
    bool isList = false;
    bool mayListLevels = false;
    int elements = 0;
    int list = -1;
    RowPlaces strings;
    RowPlaces listedRows; ///< elements that are lists of cells
    ListedCells cells;
    std::vector<std::string_view> words;
    std::optional<RowPlace> name;

    // The element being read.
    ScriptToken first;
    Span gapBefore;
    int tokens = 0;
    std::size_t elementCandidate = 0;
    std::size_t stringsBefore = 0;
};

class ScriptScanner {
    Q_DECLARE_TR_FUNCTIONS(ScriptScanner)

public:
    ScriptScanner(const LevelSource& source, Span range, SourceOutline& outline)
        : m_source(source),
          m_language(*source.language),
          m_text(source.view()),
          m_lexer(m_text, range, m_language),
          m_outline(outline)
    {
    }

    void run()
    {
        for (m_next = m_lexer.next(); m_next.type != ScriptToken::End;)
            take(advance());
        endChain();
        for (const ScriptScope& scope : m_scopes) {
            if (scope.opening.is('[') && (scope.list >= 0 || scope.strings.size() > 1))
                throw InputError(locationIn(m_text, scope.opening.span.begin),
                                 Phrase::tr("this array never ends; close it with ]"));
        }
    }

private:
    ScriptToken advance() { return std::exchange(m_next, m_lexer.next()); }

    bool hasLineBreak(Span span) const
    {
        return span.in(m_text).find_first_of("\r\n") != std::string_view::npos;
    }

    RowPlace contentOf(const ScriptToken& string) const
    {
        const auto is = [&](StringForm::Trait trait) {
            return string.form != nullptr && string.form->is(trait);
        };
        const bool raw = is(StringForm::Raw) || (m_language.isScript() && m_last.span.in(m_text) == "raw");
        return {string.inside,
                {.quote = raw ? '\0' : string.mark,
                 .asciiOnly = m_source.encoding.encoding == QStringConverter::Latin1,
                 .escapes = is(StringForm::DoubledQuote) ? Escapes::OnlyDoubledQuote : m_language.escapes,
                 .isBytes = m_text[string.span.begin] == 'b' ||
                            (is(StringForm::OneCharacter) && m_language.escapes == Escapes::C),
                 .losesLastSpace = is(StringForm::Dedented) && !raw}};
    }

    /// `row`, as the only cells in `code`.
    static RowPlace within(RowPlace row, Span code)
    {
        row.lead = row.span.begin - code.begin;
        row.trail = code.end - row.span.end;
        return row;
    }

    std::string_view keyHere() const
    {
        if (!m_last.is(':'))
            return {};
        return (m_beforeLast.type == ScriptToken::String ? m_beforeLast.inside : m_beforeLast.span)
            .in(m_text);
    }

    std::string_view variableHere(const ScriptToken& token) const
    {
        if (m_language.isScript() || m_last.is('='))
            return m_last.is('=') ? m_assigned : std::string_view();
        if (m_last.is('(') && !m_scopes.empty())
            return m_scopes.back().variable; // as in dedent("""
        // A type may stand between, as in = new int[][] {
        const Span between{m_assignedAt, token.is('{') ? m_last.span.end : token.span.begin};
        if (m_assignedDepth == m_scopes.size() && between.begin <= between.end && between.size() < 100 &&
            !hasLineBreak(between))
            return m_assigned;
        return {};
    }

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
        else if (token.type == ScriptToken::Other && hasLineBreak(token.inside))
            noteFind({.offset = token.span.begin, .reason = tr("It has code in it")});
        else if (token.is('[') || token.is('{') || token.is('('))
            open(token);
        else if (token.is('='))
            noteAssignment(token);
        else if (token.is(';'))
            endStatement();
        else if (const auto last = m_last.span.in(m_text); last == "const" || last == "let" || last == "var")
            m_declared = token.span.in(m_text);
        m_beforeLast = std::exchange(m_last, token);
    }

    void noteAssignment(const ScriptToken& token)
    {
        const std::string_view declared = std::exchange(m_declared, {});
        m_assignedAt = token.span.end;
        m_assignedDepth = m_scopes.size();
        if (m_language.isScript())
            m_assigned = declared.empty() ? m_last.span.in(m_text) : declared;
        else
            m_assigned =
                nameDeclaredBy(Span{startOfLine(m_text, token.span.begin), token.span.begin}.in(m_text));
    }

    void endStatement()
    {
        m_declared = {};
        if (m_assignedDepth == m_scopes.size())
            m_assigned = {};
        if (!m_scopes.empty() && m_scopes.back().opening.is('{'))
            m_scopes.back().mayListLevels = false;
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
        scope.stringsBefore = m_strings;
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

    /// Moves past what joins the string that ends at `end` to the next one. False if it is not joined.
    bool passJoint(std::size_t end)
    {
        if (m_next.type == ScriptToken::String) {
            const Span gap{end, m_next.span.begin};
            // In Python, a line break outside brackets ends the statement.
            return m_language.joinsAdjacentStrings &&
                   (m_language.escapes == Escapes::C || !m_scopes.empty() || !hasLineBreak(gap) ||
                    gap.in(m_text).find('\\') != std::string_view::npos);
        }
        const std::string_view joint = m_language.escapes == Escapes::Lua ? ".." : "+";
        if (m_next.type != ScriptToken::Mark || !m_text.substr(m_next.span.begin).starts_with(joint))
            return false;
        for (std::size_t count = 0; count < joint.size(); ++count)
            advance();
        if (!m_scopes.empty())
            ++m_scopes.back().tokens;
        return m_next.type == ScriptToken::String;
    }

    void takeString(ScriptToken& token)
    {
        const ScriptToken first = token;
        RowPlaces pieces{contentOf(token)};
        RowPlaces chain{within(pieces[0], token.span)};
        const std::string_view label =
            m_language.isScript() || m_last.is(':') ? keyHere() : variableHere(token);
        if (!m_scopes.empty() && (label == "name" || label == "title"))
            m_scopes.back().name = pieces[0];
        while (pieces.size() <= mostRowsRead && passJoint(token.span.end)) {
            const std::size_t end = std::exchange(token, advance()).span.end;
            pieces.push_back(contentOf(token));
            if (hasLineBreak({end, token.span.begin}))
                chain.push_back(within(pieces.back(), token.span));
        }
        if (first.inside.size() > 0)
            m_lastString = pieces[0];
        m_strings += first.inside.size() > 0 || !m_last.is('(') ? pieces.size() : 0;
        if (pieces.size() == 1 && extendChain(first))
            return;
        if (pieces.size() == 1 &&
            pieces[0].span.in(m_text).find_first_of("\n\r\\/") == std::string_view::npos)
            return;
        const bool standsAlone = m_scopes.empty() && (m_last.type == ScriptToken::End ||
                                                      hasLineBreak({m_last.span.end, first.span.begin}));
        const PlanCandidate model{
            .variable = variableHere(first),
            .key = keyHere(),
            .tag = first.mark == '`' && m_last.span.end == first.span.begin ? m_last.span.in(m_text)
                                                                            : std::string_view(),
            .isDocstring = m_language.lineComment == "#" && standsAlone && !m_last.is('=')};
        std::vector<RowPlaces> plans = rowsInString(m_text, pieces, m_language, first.form);
        // Such a string is one row with a line break after it.
        if (!m_language.isScript() && plans.size() == 1 && plans[0].size() == 1 && !hasLineBreak(first.span))
            return;
        for (RowPlaces& rows : plans) {
            PlanCandidate candidate = model;
            candidate.place.rows = std::move(rows);
            addCandidate(std::move(candidate));
        }
        if (plans.empty() && chain.size() == pieces.size() && chain.size() >= 3) {
            PlanCandidate candidate = model;
            candidate.place = {.rows = std::move(chain), .quotedRows = true, .chainedRows = true};
            addCandidate(std::move(candidate));
        }
    }

    /// Follows statements that each add one row to the same thing. Returns whether this is a later one of
    /// them.
    bool extendChain(const ScriptToken& string)
    {
        if (!m_last.is('=') && !m_last.is('(') && !m_last.is('<') && !m_last.is('.') && !m_last.is('+'))
            return false;
        const std::optional<AppendedRow> row =
            hasLineBreak(string.inside) ? std::nullopt : appendedRowAround(m_text, string.span);
        if (!row)
            return false;
        const bool continues =
            row->appends && !m_chain.empty() && row->target == m_chainTarget &&
            m_chain.size() < mostRowsRead && m_chain.back().whole().end <= row->statement.begin &&
            ScriptLexer(m_text, {m_chain.back().whole().end, row->statement.end}, m_language)
                    .next()
                    .span.begin == row->statement.begin;
        if (!continues)
            endChain();
        m_chainTarget = row->target;
        if (row->appends || string.inside.size() > 0)
            m_chain.push_back(within(contentOf(string), row->statement));
        return continues;
    }

    void endChain()
    {
        if (m_chain.size() >= 3)
            addCandidate({.place = {.rows = std::move(m_chain), .quotedRows = true, .chainedRows = true},
                          .variable = m_chainTarget});
        m_chain.clear();
    }

    int noteFind(Find find)
    {
        if (m_outline.finds.size() >= std::size_t{limits::levelsPerFile} * 2)
            return -1;
        m_outline.finds.push_back(std::move(find));
        return static_cast<int>(m_outline.finds.size()) - 1;
    }

    /// The name that it is found by. Also notes whether any name around it suggests a level.
    std::string_view nameAround(PlanCandidate& candidate) const
    {
        std::string_view nearest;
        const auto note = [&](std::string_view name) {
            nearest = nearest.empty() ? name : nearest;
            candidate.isNamedLikeMap = candidate.isNamedLikeMap || isNameOfMap(name);
        };
        note(candidate.variable);
        note(candidate.key);
        for (auto scope = m_scopes.rbegin(); scope != m_scopes.rend() && scope - m_scopes.rbegin() < 3;
             ++scope) {
            for (const std::string_view name : {scope->variable, scope->key, scope->callee})
                note(name);
        }
        return nearest;
    }

    void addCandidate(PlanCandidate candidate)
    {
        LevelPlace& place = candidate.place;
        if (place.rows.empty())
            return;
        candidate.hasNameKey = readCandidate(m_text, place);
        const std::string_view name = nameAround(candidate);
        const Judgement judgement = judge(candidate, m_language);
        candidate.certainty = judgement.certainty;
        if (const QSize size = place.original.plan.bounds().size();
            (size.height() > 1 && size.width() > 1) || candidate.certainty == Certainty::Certain) {
            place.key =
                QString::fromUtf8(name.substr(0, 100)) + '#' + QString::number(++m_outline.findsByName[name]);
            candidate.find = noteFind(findOf(place, judgement.reason));
        }
        if (const auto said = m_source.overrules.find(place.key);
            said != m_source.overrules.end() && said->second)
            candidate.certainty = std::max(candidate.certainty, Certainty::Possible);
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
        ScriptScope scope{token, variableHere(token), keyHere()};
        if (m_last.type == ScriptToken::Word && token.is('('))
            scope.callee = m_last.span.in(m_text);
        else if (m_last.type == ScriptToken::Word && token.is('{') && m_language.escapes == Escapes::C &&
                 scope.variable.empty() && m_next.type == ScriptToken::String)
            scope.variable = m_last.span.in(m_text);
        scope.firstCandidate = m_outline.candidates.size();
        scope.isList = m_language.listBrackets.find(token.mark) != std::string_view::npos;
        // Braces also hold code, and parentheses arguments, to which no level may be added.
        const bool isValue = !scope.variable.empty() || !scope.key.empty() ||
                             m_last.span.in(m_text) == "return" ||
                             (!m_scopes.empty() && m_scopes.back().mayListLevels);
        scope.mayListLevels =
            scope.isList && (token.is('[') || (token.is('{') && isValue && !m_last.is(')')));
        m_scopes.push_back(std::move(scope));
    }

    void endElement()
    {
        if (m_scopes.empty() || !m_scopes.back().isList || m_scopes.back().tokens == 0)
            return;
        ScriptScope& scope = m_scopes.back();
        const Span element{scope.first.span.begin, m_last.span.end};
        const bool isString = scope.tokens == 1 && scope.first.type == ScriptToken::String &&
                              m_strings <= scope.stringsBefore + 1;
        if (isString)
            scope.cells.addString(m_text, element, contentOf(scope.first));
        else
            scope.cells.addNumber(m_text, element);
        if (m_lastList && m_lastList->whole().end == element.end &&
            m_lastList->whole().begin - element.begin < 30 && scope.listedRows.size() <= mostRowsRead)
            scope.listedRows.push_back(within(*m_lastList, element));
        const std::size_t found = m_outline.candidates.size() - scope.elementCandidate;
        if (found == 1 && scope.mayListLevels && m_outline.candidates.back().list < 0 &&
            !m_outline.candidates.back().place.chainedRows)
            listLastCandidate(scope, element);
        else if (scope.elements <= limits::levelsPerFile)
            noteRowOrName(scope, element, isString);
        ++scope.elements;
        scope.tokens = 0;
    }

    void listLastCandidate(ScriptScope& scope, Span element)
    {
        if (scope.list < 0) {
            scope.list = static_cast<int>(m_outline.lists.size());
            m_outline.lists.push_back(
                {0, scope.variable.empty() ? scope.key : scope.variable, declarationOf(scope)});
        }
        PlanCandidate& candidate = m_outline.candidates.back();
        candidate.list = scope.list;
        candidate.place.item = element;
        candidate.gapBefore = scope.gapBefore;
        candidate.comment = scope.first.comment;
    }

    void noteRowOrName(ScriptScope& scope, Span element, bool isString)
    {
        // A row may be wrapped in a call, as in list("#..#") or "#..#".to_string().
        const bool isWrapped = m_strings == scope.stringsBefore + 1 && m_last.is(')') &&
                               m_lastString.span.begin > element.begin &&
                               element.size() - m_lastString.span.size() < 24 && !hasLineBreak(element);
        if (isString || isWrapped)
            scope.strings.push_back(within(isString ? contentOf(scope.first) : m_lastString, element));
        else if (scope.tokens == 1 && scope.first.type == ScriptToken::Word &&
                 std::isdigit(static_cast<unsigned char>(scope.first.mark)) == 0)
            scope.words.push_back(element.in(m_text));
    }

    QString declarationOf(const ScriptScope& scope) const
    {
        return m_language.isScript() || scope.variable.empty()
                   ? QString()
                   : sizedDeclarationBefore(m_text, scope.opening.span.begin);
    }

    void close(const ScriptToken& token)
    {
        if (m_scopes.empty())
            return;
        endElement();
        ScriptScope scope = std::move(m_scopes.back());
        m_scopes.pop_back();
        if (scope.list >= 0 && scope.opening.is('{'))
            unlistIfRecord(scope);
        if (token.is('}') && scope.name && m_outline.candidates.size() > scope.firstCandidate)
            nameCandidates(scope);
        if (!scope.isList || scope.elements < (scope.callee.empty() ? 1 : 2))
            return;
        const auto listed = static_cast<std::size_t>(std::min(scope.elements, limits::levelsPerFile + 1));
        const auto addRows = [&](RowPlaces rows) {
            addCandidate(
                {.place = {.rows = std::move(rows), .quotedRows = true, .declaration = declarationOf(scope)},
                 .variable = scope.variable,
                 .key = scope.key});
        };
        if (RowPlaces lines = scope.cells.asGrid(); !lines.empty()) {
            addRows(std::move(lines));
            return;
        }
        if (const auto row = scope.cells.asRow(scope.opening.span.end))
            m_lastList = within(*row, {scope.opening.span.begin, token.span.end});
        if (scope.listedRows.size() == std::min(listed, mostRowsRead + 1) && listed > 1) {
            m_outline.candidates.resize(scope.firstCandidate); // each row alone looked like a column of cells
            addRows(std::move(scope.listedRows));
        } else if (scope.list >= 0) {
            m_outline.lists[scope.list].size = scope.elements;
        } else if (scope.strings.size() == listed) {
            addRows(std::move(scope.strings));
        } else if (scope.words.size() == listed && scope.callee.empty() &&
                   m_outline.nameLists.size() < limits::levelsPerFile) {
            m_outline.nameLists.push_back(std::move(scope.words));
        } else if (const RowPlaces& rows = scope.strings.empty() ? scope.listedRows : scope.strings;
                   rows.size() > 1 && rows[0].span.size() > 2 && rows[0].span.size() == rows[1].span.size()) {
            noteFind({.offset = scope.opening.span.begin, .reason = tr("It has code in it")});
        }
    }

    /// Braces that hold a level among other things are a record or a block, not a list of levels.
    void unlistIfRecord(ScriptScope& scope)
    {
        const auto inside = std::span(m_outline.candidates).subspan(scope.firstCandidate);
        const auto isBare = [&](const PlanCandidate& one) {
            return one.list == scope.list && !startsWithLabel(one.place.item.in(m_text));
        };
        if (scope.mayListLevels && std::ranges::count_if(inside, isBare) == scope.elements)
            return;
        for (PlanCandidate& candidate : inside) {
            if (candidate.list == scope.list)
                std::tie(candidate.list, candidate.place.item, candidate.gapBefore, candidate.comment) =
                    std::tuple(-1, Span(), Span(), Span());
        }
        scope.list = -1;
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

    const LevelSource& m_source;
    const SourceLanguage& m_language;
    std::string_view m_text;
    ScriptLexer m_lexer;
    SourceOutline& m_outline;
    std::vector<ScriptScope> m_scopes;
    ScriptToken m_next;
    ScriptToken m_last;
    ScriptToken m_beforeLast;
    std::string_view m_declared;
    std::string_view m_assigned;
    std::size_t m_assignedAt = 0;
    std::size_t m_assignedDepth = 0;
    std::size_t m_strings = 0; ///< how many have been passed
    RowPlace m_lastString;
    std::optional<RowPlace> m_lastList; ///< the last bracket that held only cells
    RowPlaces m_chain;
    std::string_view m_chainTarget;
    int m_certain = 0;
};

} // namespace

void outlineSource(const LevelSource& source, Span range, SourceOutline& outline)
{
    ScriptScanner(source, range, outline).run();
}

} // namespace loopscope
