#pragma once

#include "app/captures/capture_formats.h"

namespace loopscope {

/// All that is known of a table before its rows are read.
struct TableShape {
    QString format;
    char separator = noSeparator;
    std::string header; ///< the line that names the columns; empty if none does
    std::size_t width = 1;
    std::int64_t firstLine = 0; ///< lines before this one are titles
    TableLayout layout;
    /// Set for lines of words and numbers, which then have a column for each of these.
    std::vector<std::string> labels;
    /// The column that was asked for is not in this header, but the format ends with a fuller one.
    bool awaitsLastHeader = false;

    Cells names() const;
    Cells cellsIn(std::string_view row) const;
};

/// The table that `line` heads, if it is a known format's header or has the column that was asked for.
std::optional<TableShape> shapeFromHeader(const NumberedLine& line, bool followsSlashes,
                                          CaptureBuilder& builder, bool isLastHeader = false);
/// Lines of words and numbers, if one label is plainly the frame time's, or is the one that was asked for.
std::optional<TableShape> shapeFromPlainLabel(std::span<const NumberedLine> lines, CaptureBuilder& builder);

/// The list or table that starts with `lines`, none of which is such a header. Throws ColumnNeeded for a
/// table with a choice of columns, and InputError for anything else.
TableShape shapeFromRows(std::span<const NumberedLine> lines, CaptureBuilder& builder);

/// A line of a list, less its comment and quotes.
std::string_view listCell(std::string_view line);

} // namespace loopscope
