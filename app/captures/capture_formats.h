#pragma once

#include "app/captures/capture_builder.h"
#include "app/captures/table_cells.h"

#include <span>

namespace loopscope {

struct NumberedLine {
    std::string text;
    std::int64_t number = 0;
};

/// A line that may name a table's columns.
struct TableHeader {
    Cells names;
    bool followsSlashes = false; ///< lines of //key=value came before it

    /// The first of `wanted` that is there, ignoring case and spaces; -1 if none is.
    int find(std::initializer_list<std::string_view> wanted) const;
    bool has(std::string_view name) const { return find({name}) >= 0; }
};

/// Where a table keeps its frame times. Columns count from 0; -1 is none.
struct TableLayout {
    int time = -1;
    int addedTime = -1; ///< the frame time is the sum of the two
    int process = -1;
    int pid = -1;
    int chain = -1;
    int frameType = -1;
    /// Set for PresentMon and the tools that are built on it. See Presentation.
    struct DisplayColumns {
        bool countsFromStart = false;
        int untilNextStart = -1;
        int addedUntilNextStart = -1;
        int untilShown = -1;
        int dropped = -1;
    };
    std::optional<DisplayColumns> display;
    /// If set, the first cell says what a row is: this for a frame, and as in the header for another header.
    std::optional<double> frameRowType;
    TimeUnit unit = TimeUnit::Millisecond;
    bool runningTotal = false;
    bool rowsGrow = false;    ///< rows may be longer than the header
    std::string_view trailer; ///< the first cell of a row that holds no frame
    /// Corrects the layout, and warns, from the first rows.
    void (*calibrate)(TableLayout&, const TableHeader&, std::span<const Cells> rows,
                      CaptureBuilder&) = nullptr;
};

struct CaptureFormat {
    const char* id;
    const char* name;
    /// Empty unless the header is this format's. Null for a format that has no fixed header.
    std::optional<TableLayout> (*layoutOf)(const TableHeader&);
};

/// The first that recognises a header wins.
std::span<const CaptureFormat> captureFormats();

/// For the files that these tools write beside their captures: what it is and what to open. Else empty.
QString whyNoFrames(const TableHeader& header);

} // namespace loopscope
