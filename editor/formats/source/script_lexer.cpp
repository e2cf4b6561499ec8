#include "editor/formats/source/script_lexer.h"

#include "core/text/phrase.h"
#include "editor/formats/source/level_source.h"

namespace loopscope {
namespace {

bool isWordByte(char byte)
{
    const auto c = static_cast<unsigned char>(byte);
    return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' ||
           c >= 0x80;
}

} // namespace

void ScriptLexer::refuseNesting(std::string_view text, std::size_t offset)
{
    throw InputError(locationIn(text, offset),
                     Phrase::tr("brackets nest more than 1,000 deep here, which is the limit"));
}

ScriptToken ScriptLexer::next()
{
    ScriptToken token;
    token.comment = skipBlanks();
    token.span.begin = m_at;
    if (m_at < m_text.size()) {
        token.mark = m_text[m_at];
        if (!readString(token)) {
            token.type = readToken();
            if (token.mark == '`' && token.type != ScriptToken::Mark)
                token.inside = {token.span.begin + 1, m_at - 1};
        }
    }
    token.span.end = m_at;
    return m_last = token;
}

Span ScriptLexer::skipBlanks()
{
    Span comment;
    while (m_at < m_text.size()) {
        const std::string_view rest = m_text.substr(m_at);
        const bool continuesLine =
            m_language.joinsAdjacentStrings && (rest.starts_with("\\\n") || rest.starts_with("\\\r"));
        if (static_cast<unsigned char>(rest[0]) <= ' ' || continuesLine) {
            ++m_at;
        } else if (rest.starts_with("\xC2\xA0")) {
            m_at += 2;
        } else if (m_language.isScript() &&
                   rest.starts_with("```")) { // a Markdown fence, copied along with the code
            m_at += std::min(rest.find_first_of("\r\n"), rest.size());
        } else if (const std::size_t end = endOfComment(); end > m_at) {
            comment = {m_at, end};
            m_at = end;
        } else {
            break;
        }
    }
    return comment;
}

std::size_t ScriptLexer::endOfComment() const
{
    const std::string_view rest = m_text.substr(m_at);
    const auto refuse = [this](const std::string& closer) {
        throw InputError(locationIn(m_text, m_at),
                         Phrase::tr("this comment never ends; close it with %1", closer));
    };
    if (m_language.hasBlockComments && rest.starts_with("/*")) {
        std::size_t at = 2;
        for (int depth = 1; depth > 0;) {
            if (at >= rest.size())
                refuse("*/");
            const std::string_view pair = rest.substr(at, 2);
            const int change = pair == "*/"                                          ? -1
                               : pair == "/*" && m_language.escapes == Escapes::Rust ? 1
                                                                                     : 0;
            depth += change;
            at += change != 0 ? 2 : 1;
        }
        return m_at + at;
    }
    if (!rest.starts_with(m_language.lineComment))
        return m_at;
    if (const std::size_t fenceEnd = rest.find_first_not_of('=', 3);
        rest.starts_with("--[") && fenceEnd < rest.size() && rest[fenceEnd] == '[') {
        const std::string closer = ']' + std::string(fenceEnd - 3, '=') + ']';
        const std::size_t end = rest.find(closer);
        if (end == std::string_view::npos)
            refuse(closer);
        return m_at + end + closer.size();
    }
    return m_at + std::min(rest.find_first_of("\r\n"), rest.size());
}

ScriptToken::Type ScriptLexer::readToken()
{
    const char first = m_text[m_at];
    if (first == '`' && m_language.isScript())
        return readTemplate(false);
    if (isWordByte(first)) {
        while (m_at < m_text.size() && isWordByte(m_text[m_at]))
            ++m_at;
        return ScriptToken::Word;
    }
    if (first == '/' && m_language.isScript() && skipPattern())
        return ScriptToken::Other;
    if (!m_substitutions.empty() && first == '{')
        ++m_substitutions.back();
    if (!m_substitutions.empty() && first == '}' && m_substitutions.back()-- == 0) {
        m_substitutions.pop_back();
        return readTemplate(true);
    }
    ++m_at;
    return ScriptToken::Mark;
}

bool ScriptLexer::readString(ScriptToken& token)
{
    const auto readFrom = [&](std::size_t at) {
        return std::ranges::any_of(m_language.strings, [&](const StringForm& form) {
            return m_text.substr(at).starts_with(form.open) &&
                   readStringAs(form, at + form.open.size(), token);
        });
    };
    return readFrom(m_at) || std::ranges::any_of(m_language.prefixes, [&](std::string_view prefix) {
               return m_text.substr(m_at).starts_with(prefix) && readFrom(m_at + prefix.size());
           });
}

bool ScriptLexer::readStringAs(const StringForm& form, std::size_t at, ScriptToken& token)
{
    std::string closer(form.close);
    if (form.is(StringForm::Fenced)) {
        const std::string_view rest = m_text.substr(at, 256);
        const std::size_t length = form.fenceMarks.empty() ? rest.find(form.afterOpeningFence)
                                                           : rest.find_first_not_of(form.fenceMarks);
        if (length == std::string_view::npos || !rest.substr(length).starts_with(form.afterOpeningFence))
            return false;
        closer.append(rest.substr(0, length)).append(form.afterClosingFence);
        at += length + form.afterOpeningFence.size();
    }
    // Otherwise it is a lifetime, a label or a separator between digits.
    if (std::size_t end = at; form.is(StringForm::OneCharacter) && !m_text.substr(at).starts_with('\\') &&
                              (at == m_text.size() || Spelling().read(m_text, end) == '\n' ||
                               !m_text.substr(end).starts_with('\'')))
        return false;
    // Even in Python's raw strings, a backslash keeps the next quote from ending them.
    const bool hasEscapes =
        form.is(StringForm::Raw) ? m_language.lineComment == "#" : !form.is(StringForm::DoubledQuote);
    const std::size_t begin = at;
    token.form = &form;
    token.mark = closer.front();
    token.type = ScriptToken::Other;
    for (; at < m_text.size(); ++at) {
        const char byte = m_text[at];
        if (byte == '"' && form.is(StringForm::DoubledQuote) && m_text.substr(at).starts_with("\"\"")) {
            ++at;
        } else if (byte == closer.front() && m_text.substr(at).starts_with(closer)) {
            token.inside = {begin, at};
            token.type = form.is(StringForm::HoldsCode) ? ScriptToken::Other : ScriptToken::String;
            m_at = at + closer.size();
            return true;
        } else if (byte == '\\' && hasEscapes) {
            at += m_text.substr(at).starts_with("\\\r\n") ? 2 : 1;
        } else if ((byte == '\n' || byte == '\r') && !form.is(StringForm::SeveralLines)) {
            break;
        }
    }
    if (form.is(StringForm::SeveralLines))
        throw InputError(locationIn(m_text, m_at),
                         Phrase::tr("this string never ends; close it with %1", closer));
    // Not an error: it may be an apostrophe in the markup of a JSX file.
    m_at = std::min(at, m_text.size());
    return true;
}

ScriptToken::Type ScriptLexer::readTemplate(bool resumed)
{
    const std::size_t start = m_at++;
    for (; m_at < m_text.size(); ++m_at) {
        const char c = m_text[m_at];
        if (c == '`') {
            ++m_at;
            return resumed ? ScriptToken::Other : ScriptToken::String;
        }
        if (c == '\\') {
            ++m_at;
        } else if (c == '$' && m_text.substr(m_at).starts_with("${")) {
            if (m_substitutions.size() == deepest)
                refuseNesting(m_text, m_at);
            m_substitutions.push_back(0);
            m_at += 2;
            return ScriptToken::Other;
        }
    }
    throw InputError(locationIn(m_text, start),
                     Phrase::tr("this template literal never ends; close it with a backtick"));
}

bool ScriptLexer::skipPattern()
{
    // After a value a slash divides; anywhere else it opens a regular expression.
    const std::string_view last = m_last.span.in(m_text);
    const bool afterValue =
        m_last.type == ScriptToken::String || m_last.is(')') || m_last.is(']') || m_last.is('<') ||
        (m_last.type == ScriptToken::Word && last != "return" && last != "typeof" && last != "case");
    if (afterValue || m_at < m_noPatternBefore)
        return false;
    bool inClass = false;
    std::size_t at = m_at + 1;
    for (; at < m_text.size() && m_text[at] != '\n' && m_text[at] != '\r'; ++at) {
        const char c = m_text[at];
        if (c == '/' && !inClass) {
            m_at = at + 1;
            return true;
        }
        at += c == '\\' ? 1 : 0;
        inClass = c == '[' || (inClass && c != ']');
    }
    m_noPatternBefore = at; // so that a long line is searched once
    return false;
}

} // namespace loopscope
