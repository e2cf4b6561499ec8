#pragma once

#include "app/captures/column_style.h"
#include "app/captures/table_shape.h"

namespace loopscope {

/// Turns the rows of a table, or the lines of a list, into frames. A bad line of a list is an error. A
/// table's row without a frame time is skipped and counted.
class RowReader {
public:
    /// `sample` is the first rows, from which it learns the decimal mark and what the header leaves open.
    /// They still have to be read.
    RowReader(TableShape shape, std::span<const NumberedLine> sample, CaptureBuilder& builder);

    void read(std::string_view line, std::int64_t number);
    /// For a last line with no line break, which may have been cut short.
    void readLast(std::string_view line, std::int64_t number);
    void finish();

private:
    bool readQuickly(std::string_view line);
    void readCarefully(std::string_view line);
    void continueQuotedCell(std::string_view line);
    void giveUpOnQuote();
    void readCells(std::string_view line);
    std::string_view cell(int column) const;
    std::optional<double> nanosecondsOf(int column, std::string_view line) const;
    bool addFrame(double nanoseconds);
    void reject(const QString& cause, std::string_view line);
    bool isCutShort(std::string_view line);

    TableShape m_shape;
    CaptureBuilder& m_builder;
    std::int64_t m_line = 0;
    Cells m_cells;
    int m_lastColumn = 0; ///< the last that is needed
    std::string m_timeName;
    double m_scale = 1; ///< nanoseconds in the unit
    ColumnStyle m_style;
    std::optional<double> m_runningTotal;
    std::optional<std::size_t> m_onlyStream;
    std::vector<NumberedLine> m_quoted; ///< lines that an open quote may join into one row
    std::int64_t m_generated = 0;
};

} // namespace loopscope
