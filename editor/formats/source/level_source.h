#pragma once

#include "core/qt/text_encoding.h"
#include "editor/document/level_set.h"
#include "editor/formats/source/languages.h"

#include <loopscope/error.h>

namespace loopscope {

struct LevelSource;

/// A copy of one level's text, as a source that has only that level.
using LevelExcerpt = std::shared_ptr<const LevelSource>;

struct RowPlace {
    Span span; ///< of its cells
    Spelling spelling;
    /// Where each row is a literal of its own, the bytes of it before and after the cells.
    std::size_t lead = 0;
    std::size_t trail = 0;

    Span whole() const { return {span.begin - lead, span.end + trail}; }
};

/// Something in a file that could have been a level, and what was made of it.
struct Find {
    QString key; ///< names it in Overrules; empty if it cannot be taken
    std::size_t offset = 0;
    QSize size;
    QString sample; ///< its first rows
    bool isTaken = false;
    QString reason;
    std::int64_t line = 0; ///< only LevelFile::findsIn() counts it
};

/// Where one level stands in a file's text, and what it was when the file was read.
struct LevelPlace {
    LevelEntry original;
    std::vector<RowPlace> rows;
    bool quotedRows = false;  ///< each row is a literal of its own
    bool chainedRows = false; ///< and those are joined or appended, not the elements of an array
    Span item; ///< all that moves with the level: its name, quotes, brackets, other keys, notes
    Span body; ///< the item less the notes above or below it, which a new level does not copy

    Span name;
    Spelling nameSpelling;
    QByteArray nameOpening; ///< these two are written around a new name
    QByteArray nameClosing;
    QString whyNameIsFixed;
    QString key;
    QString declaration; ///< the code that gives its array a size, if any does
};

/// A level file's text, and the places of its levels. Saving copies all the rest.
struct LevelSource {
    QByteArray text; ///< in UTF-8, whatever the file's encoding
    TextEncoding encoding;
    std::vector<LevelPlace> places;
    bool commaList = false; ///< the levels are an array's elements, not blocks of lines
    QString whyListIsFixed;
    QString listDeclaration;
    const SourceLanguage* language = &scriptLanguage();
    bool isSokoban = false;         ///< by its name; its spaces are cells, whatever its rows look like
    Overrules overrules;            ///< given before the levels are looked for
    std::vector<Find> finds;        ///< in the order of the text
    std::map<char32_t, Look> looks; ///< what the file itself says of its characters

    /// By id, the text for levels that this state of the file lacks, but that the history may bring. A
    /// deleted level has its own, and a new one has that of the level which it is laid out like.
    std::map<int, LevelExcerpt> excerpts;
    /// After a change of format: a level as that format writes it, with nobody's keys or comments.
    LevelExcerpt bareModel;

    struct Layout {
        const LevelSource& source;
        const LevelPlace& place;
    };

    /// The text alone: a format finds the places.
    static LevelSource of(const QByteArray& bytes);

    std::string_view view() const { return {text.constData(), static_cast<std::size_t>(text.size())}; }
    /// The line end that the file uses.
    QByteArray newline() const;
    /// Null for a level that the file did not have.
    const LevelPlace* placeOf(int id) const;
    /// The text that a level is written into: its place in the file, or else an excerpt.
    Layout layoutOf(const LevelEntry& level) const;
    LevelExcerpt excerptOf(const LevelEntry& level) const;
    /// Whether the level has more than a name and rows: other keys, or comments.
    bool hasMoreThanPlan(const LevelEntry& level) const;

    /// What else in the file must change, now that levels have another size or number than it states.
    QStringList notesOnSizes(const std::vector<LevelEntry>& levels) const;

    /// For a file that has been read again: takes over the text of the levels that only `earlier` has.
    void keepExcerptsOf(const LevelSource& earlier);

    /// The file's bytes with these levels in it. Nothing changes that does not have to.
    QByteArray bytesWith(const std::vector<LevelEntry>& levels) const;
};

/// The line and column of a byte.
Location locationIn(std::string_view text, std::size_t offset);

/// Outside an array of rows, an empty row would not survive, so it is written as one empty cell.
Plan withoutEmptyRows(Plan plan, char32_t empty);

} // namespace loopscope
