#pragma once

#include "editor/formats/source/spelling.h"

#include <QStringList>

namespace loopscope {

/// One way in which a language writes a string.
struct StringForm {
    enum Trait : unsigned {
        Raw = 1, ///< a backslash is a character like any other
        SeveralLines = 2,
        HoldsCode = 4, ///< it interpolates, so it is never a level
        Dedented = 8,  ///< the compiler drops the indentation that its lines share
        DoubledQuote = 16,
        Fenced = 32, ///< it ends with a copy of the marks that follow `open`, as in r#"..."#
        OneCharacter = 64,
    };

    std::string_view open;
    std::string_view close;
    unsigned traits = 0;
    /// If fenced: the marks that a fence may have, or empty for any; what ends the opening; what ends the
    /// string.
    std::string_view fenceMarks;
    std::string_view afterOpeningFence;
    std::string_view afterClosingFence;

    bool is(Trait trait) const { return (traits & trait) != 0; }
};

/// All that has to be known of a programming language to find its levels.
struct SourceLanguage {
    const char* title;
    QStringList suffixes;
    Escapes escapes;
    std::string_view lineComment;
    bool hasBlockComments = false;          ///< between /* and */
    std::string_view listBrackets;          ///< those that can open a list
    std::vector<std::string_view> prefixes; ///< of a string, which change only its type
    std::vector<StringForm> strings;        ///< tried in this order
    bool joinsAdjacentStrings = false;

    bool isScript() const { return escapes == Escapes::Script; }
};

/// JavaScript, which also serves for TypeScript and JSON.
const SourceLanguage& scriptLanguage();
/// All the others.
const std::vector<SourceLanguage>& otherLanguages();

} // namespace loopscope
