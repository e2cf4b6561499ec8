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
        token.type = readToken();
    }
    token.span.end = m_at;
    return m_last = token;
}

Span ScriptLexer::skipBlanks()
{
    Span comment;
    while (m_at < m_text.size()) {
        const std::string_view rest = m_text.substr(m_at);
        if (static_cast<unsigned char>(rest[0]) <= ' ') {
            ++m_at;
        } else if (rest.starts_with("\xC2\xA0")) {
            m_at += 2;
        } else if (rest.starts_with("```")) { // a Markdown fence, copied along with the code
            m_at += std::min(rest.find_first_of("\r\n"), rest.size());
        } else if (rest.starts_with("//")) {
            comment = {m_at, m_at + std::min(rest.find_first_of("\r\n"), rest.size())};
            m_at = comment.end;
        } else if (rest.starts_with("/*")) {
            const std::size_t end = rest.find("*/", 2);
            if (end == std::string_view::npos)
                throw InputError(locationIn(m_text, m_at),
                                 Phrase::tr("this comment never ends; close it with */"));
            comment = {m_at, m_at + end + 2};
            m_at = comment.end;
        } else {
            break;
        }
    }
    return comment;
}

ScriptToken::Type ScriptLexer::readToken()
{
    const char first = m_text[m_at];
    if (first == '"' || first == '\'')
        return readString();
    if (first == '`')
        return readTemplate(false);
    if (isWordByte(first)) {
        while (m_at < m_text.size() && isWordByte(m_text[m_at]))
            ++m_at;
        return ScriptToken::Word;
    }
    if (first == '/' && skipPattern())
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

ScriptToken::Type ScriptLexer::readString()
{
    const char quote = m_text[m_at++];
    for (; m_at < m_text.size() && m_text[m_at] != '\n' && m_text[m_at] != '\r'; ++m_at) {
        if (m_text[m_at] == quote) {
            ++m_at;
            return ScriptToken::String;
        }
        if (m_text[m_at] == '\\')
            m_at += m_text.substr(m_at).starts_with("\\\r\n") ? 2 : 1;
    }
    // Not an error: it may be an apostrophe in the markup of a JSX file.
    m_at = std::min(m_at, m_text.size());
    return ScriptToken::Other;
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
