#pragma once

#include "editor/document/legend.h"
#include "editor/files/source/spelling.h"
#include "editor/files/text_encoding.h"

#include <loopscope/error.h>

namespace loopscope {

/// One level of a file, as it is now.
struct LevelEntry {
    QString name; ///< empty if the file gives it none
    Plan plan;
    Edition edition;
    int id = 0;      ///< stays with the level when the list changes
    int modelId = 0; ///< a level that is new to the file is laid out like this one

    bool operator==(const LevelEntry&) const = default;
};

struct RowPlace {
    Span span; ///< of its cells
    Spelling spelling;
};

/// Where one level stands in a file's text, and what it was when the file was read.
struct LevelPlace {
    LevelEntry original;
    std::vector<RowPlace> rows;
    bool quotedRows = false; ///< each row is a string of an array
    Span item;               ///< all that moves with the level: its name, quotes, brackets, other keys

    Span name;
    Spelling nameSpelling;
    QByteArray nameOpening; ///< these two are written around a new name
    QByteArray nameClosing;
    QString whyNameIsFixed;
};

/// A level file's text, and the places of its levels. Saving copies all the rest.
struct LevelSource {
    QByteArray text; ///< in UTF-8, whatever the file's encoding
    TextEncoding encoding;
    std::vector<LevelPlace> places;
    bool commaList = false; ///< the levels are an array's elements, not blocks of lines
    QString whyListIsFixed;

    /// The text alone: a format finds the places.
    static LevelSource of(const QByteArray& bytes);

    std::string_view view() const { return {text.constData(), static_cast<std::size_t>(text.size())}; }
    /// The line end that the file uses.
    QByteArray newline() const;
    /// Null for a level that the file did not have.
    const LevelPlace* placeOf(int id) const;
    /// The place whose layout a level takes: its own, or else its model's, or else the last.
    const LevelPlace& layoutOf(const LevelEntry& level) const;

    /// The file's bytes with these levels in it. Nothing changes that does not have to.
    QByteArray bytesWith(const std::vector<LevelEntry>& levels) const;
};

/// The line and column of a byte.
Location locationIn(std::string_view text, std::size_t offset);

/// Outside an array of rows, an empty row would not survive, so it is written as one empty cell.
Plan withoutEmptyRows(Plan plan, char32_t empty);

} // namespace loopscope
