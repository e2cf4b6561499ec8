#pragma once

#include "core/qt/text_encoding.h"
#include "editor/document/legend.h"
#include "editor/formats/source/spelling.h"

#include <loopscope/error.h>

namespace loopscope {

struct LevelSource;

/// One level's text, cut out of its file: a source with that one place.
using LevelCutting = std::shared_ptr<const LevelSource>;

/// One level of a file, as it is now.
struct LevelEntry {
    QString name; ///< empty if the file gives it none
    Plan plan;
    Edition edition;
    int id = 0;         ///< stays with the level when the list changes
    LevelCutting model; ///< a level that is new to the file is laid out like this one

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
    Span item;               ///< all that moves with the level: its name, quotes, brackets, other keys, notes
    Span body;               ///< the item less the notes above or below it, which a new level does not copy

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

    /// Counts the changes of format since the file was opened. Text that was cut out of another is of no use.
    int form = 0;
    /// By id, the levels that earlier states of the file had. The history can bring them back.
    std::map<int, LevelCutting> departed;
    /// After a change of format: a level as that format writes it, with nobody's keys or comments.
    LevelCutting bareModel;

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
    /// The text that a level is written into: its own, present or departed, or else its model's.
    Layout layoutOf(const LevelEntry& level) const;
    LevelCutting cuttingOf(const LevelEntry& level) const;
    /// Whether the level has more than a name and rows: other keys, or comments.
    bool hasMoreThanPlan(const LevelEntry& level) const;

    /// This is the same file as `earlier`, read again. It keeps the text of the levels that only that one
    /// has.
    void succeed(const LevelSource& earlier);
    /// This has just been written in another format than `earlier`, which may be null.
    void beginForm(const LevelSource* earlier);

    /// The file's bytes with these levels in it. Nothing changes that does not have to.
    QByteArray bytesWith(const std::vector<LevelEntry>& levels) const;
};

/// The line and column of a byte.
Location locationIn(std::string_view text, std::size_t offset);

/// Outside an array of rows, an empty row would not survive, so it is written as one empty cell.
Plan withoutEmptyRows(Plan plan, char32_t empty);

} // namespace loopscope
