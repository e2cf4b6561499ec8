#pragma once

#include "editor/formats/source/spelling.h"

namespace loopscope {

struct ScriptToken {
    enum Type { End, String, Word, Mark, Other };

    Type type = End;
    Span span;     ///< a string's includes its quotes
    char mark = 0; ///< a Mark's character, or a String's quote
    Span comment;  ///< the last comment before it, if any

    bool is(char wanted) const { return type == Mark && mark == wanted; }
    Span inside() const { return {span.begin + 1, span.end - 1}; }
};

/// Splits JavaScript, TypeScript or JSON just finely enough to tell strings from comments and code.
/// A template with `${...}` in it is code, not a string.
class ScriptLexer {
public:
    ScriptLexer(std::string_view text, Span range) : m_text(text.substr(0, range.end)), m_at(range.begin) {}

    ScriptToken next();

    /// Brackets may nest this deep.
    static constexpr std::size_t deepest = 1000;
    [[noreturn]] static void refuseNesting(std::string_view text, std::size_t offset);

private:
    Span skipBlanks();
    ScriptToken::Type readToken();
    ScriptToken::Type readString();
    ScriptToken::Type readTemplate(bool resumed);
    bool skipPattern();

    std::string_view m_text;
    std::size_t m_at;
    ScriptToken m_last;
    std::vector<int> m_substitutions; ///< for each open `${`, the braces open inside it
    std::size_t m_noPatternBefore = 0;
};

} // namespace loopscope
