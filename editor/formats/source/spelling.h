#pragma once

#include "editor/document/plan.h"

#include <string_view>

namespace loopscope {

/// A range of bytes in a file's text.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
    std::string_view in(std::string_view text) const { return text.substr(begin, size()); }
};

/// Whose backslash escapes a string has.
enum class Escapes : std::uint8_t {
    Script,
    C,
    CSharp,
    Java,
    Go,
    Rust,
    Python,
    Lua,
    GDScript,
    OnlyDoubledQuote
};

/// How characters are written at one place in a file.
struct Spelling {
    char quote = 0;         ///< of the string literal; 0 where there are no escapes
    bool nested = false;    ///< in a template literal that is itself inside the string, as bundlers write
    bool asciiOnly = false; ///< the file's encoding cannot be trusted with more
    Escapes escapes = Escapes::Script;
    /// A row may also be a list: 1, 0, 12 or '#', ' '.
    enum Cells : std::uint8_t { Joined, Numbers, Quoted } cells = Joined;
    bool isBytes = false;        ///< the string holds bytes, not characters
    bool losesLastSpace = false; ///< as a line of a Java text block does

    /// Reads the character at `position` and moves past it. A line continuation gives noCell.
    char32_t read(std::string_view text, std::size_t& position) const;
    /// Stops after `most` characters.
    Row readAll(std::string_view text, qsizetype most) const;

    /// `next` is the character that will follow.
    void write(QByteArray& text, char32_t character, char32_t next) const;
    QByteArray spelled(const Row& row) const;

    /// `row`, with every character that it shares with `oldText` spelled as it is there.
    QByteArray respelled(std::string_view oldText, const Row& row) const;

private:
    char32_t readInString(std::string_view text, std::size_t& position) const;
    char32_t readListed(std::string_view text, std::size_t& position) const;
    QByteArray relisted(std::string_view oldText, const Row& row) const;
};

} // namespace loopscope
