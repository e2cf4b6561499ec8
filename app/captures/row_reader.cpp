#include "app/captures/row_reader.h"

#include "app/captures/plain_rows.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

constexpr auto longestDeltaNs = static_cast<double>(limits::delta.count());

std::size_t filledWidth(const Cells& cells)
{
    const auto last = std::find_if(cells.rbegin(), cells.rend(), [](auto cell) { return !cell.empty(); });
    return static_cast<std::size_t>(cells.rend() - last);
}

/// A row that someone added below the frames in a spreadsheet.
bool isSummaryLabel(std::string_view cell)
{
    if (cell.ends_with(':'))
        cell.remove_suffix(1);
    constexpr std::array labels{"total", "totals", "sum", "average", "avg", "mean", "median", "min", "max"};
    return std::ranges::any_of(labels, [&](const char* label) { return equalsIgnoringCase(cell, label); });
}

} // namespace

RowReader::RowReader(TableShape shape, std::span<const NumberedLine> sample, CaptureBuilder& builder)
    : m_shape(std::move(shape)), m_builder(builder)
{
    TableLayout& layout = m_shape.layout;
    const TableHeader header{cellsOf(m_shape.header, m_shape.separator)};
    std::vector<Cells> rows;
    std::size_t overlong = 0;
    for (const NumberedLine& line : sample) {
        if (line.number < m_shape.firstLine || isCommentLine(line.text))
            continue;
        rows.push_back(m_shape.cellsIn(line.text));
        overlong += filledWidth(rows.back()) > m_shape.width ? 1 : 0;
    }
    if (overlong * 2 > rows.size() && !layout.rowsGrow)
        builder.refuse(
            CaptureText::tr("the rows have more cells than the header has names, so the columns are "
                            "ambiguous; if commas are also decimal marks, save it with semicolons"),
            m_shape.firstLine);
    if (layout.calibrate != nullptr)
        layout.calibrate(layout, header, rows, builder);
    layout.unit = builder.capture().unit = builder.options().unit.value_or(layout.unit);
    m_scale = nanosecondsIn(layout.unit);
    m_lastColumn =
        std::max({layout.time, layout.addedTime, layout.process, layout.pid, layout.chain, layout.frameType});
    if (layout.time < std::ssize(header.names) && m_shape.format != "list")
        m_timeName = header.names[layout.time];
    if (layout.process < 0 && layout.pid < 0 && layout.chain < 0)
        m_onlyStream = builder.stream();
    m_style = ColumnStyle(rows, layout.time, layout.unit);
}

void RowReader::read(std::string_view line, std::int64_t number)
{
    m_line = number;
    if (!m_quoted.empty())
        continueQuotedCell(line);
    else if (number >= m_shape.firstLine && !readQuickly(line))
        readCarefully(line);
}

/// Takes a row as a program writes it, and leaves anything unusual to readCarefully().
bool RowReader::readQuickly(std::string_view line)
{
    const char separator = m_shape.separator;
    if (line.empty() || separator == ' ' || m_shape.layout.addedTime >= 0)
        return false;
    // Where no process name leads, whatever does not start with a digit may be a comment or a total.
    const bool digitFirst = line.front() >= '0' && line.front() <= '9';
    if (!digitFirst && (m_onlyStream || line.front() < 'A' || line.front() == '['))
        return false;
    const std::size_t separators = countBytes(line, separator);
    if (line.find('"') != std::string_view::npos || separators >= m_shape.width ||
        std::cmp_less(separators, m_lastColumn))
        return false;

    m_cells.resize(m_lastColumn + 1);
    splitPlainCells(line, separator, m_cells);
    const auto value = readPlainNumber(m_cells[m_shape.layout.time], m_style.plainMark());
    return value && !m_shape.layout.runningTotal && addFrame(*value * m_scale);
}

void RowReader::readCarefully(std::string_view line)
{
    if (isCommentLine(line))
        return;
    if (m_shape.separator == noSeparator)
        m_cells = {listCell(line)};
    else if (!splitCells(line, m_shape.separator, m_cells) && !m_builder.followed())
        m_quoted.push_back({std::string(line), m_line});
    if (m_quoted.empty())
        readCells(line);
}

void RowReader::continueQuotedCell(std::string_view line)
{
    m_quoted.push_back({std::string(line), m_line});
    std::string row;
    for (const NumberedLine& part : m_quoted)
        row += part.text + ' ';
    const bool closed = splitCells(row, m_shape.separator, m_cells);
    if (closed && m_cells.size() <= m_shape.width && m_cells.size() >= m_style.leastRowWidth()) {
        m_line = std::exchange(m_quoted, {}).front().number;
        readCells(row);
    } else if (closed || m_quoted.size() > 20) {
        giveUpOnQuote();
    }
}

/// The quote was a stray character, and the lines after it are rows of their own.
void RowReader::giveUpOnQuote()
{
    for (const NumberedLine& part : std::exchange(m_quoted, {})) {
        m_line = part.number;
        splitCells(part.text, m_shape.separator, m_cells);
        readCells(part.text);
    }
}

std::string_view RowReader::cell(int column) const
{
    return column >= 0 && column < std::ssize(m_cells) ? withoutPadding(m_cells[column]) : std::string_view();
}

std::optional<double> RowReader::nanosecondsOf(int column, std::string_view line) const
{
    if (const auto plain = readPlainNumber(cell(column), m_style.plainMark()))
        return *plain * m_scale;
    const auto number = readCellNumber(cell(column));
    if (!number)
        return std::nullopt;
    if (m_style.isAmbiguous(*number) && !m_builder.followed())
        m_builder.refuse(
            CaptureText::tr("%1 is ambiguous: its mark may be a decimal mark or group thousands; "
                            "write the numbers with decimal points and no grouping")
                .arg(quotedCell(cell(column))),
            m_line, cell(column).data() - line.data() + 1);
    return number->value * (number->unit ? nanosecondsIn(*number->unit) : m_scale);
}

void RowReader::readCells(std::string_view line)
{
    const TableLayout& layout = m_shape.layout;
    const std::size_t width = filledWidth(m_cells);
    const bool isHeaderAgain = !m_timeName.empty() && equalsIgnoringCase(cell(layout.time), m_timeName);
    if (width == 0 || isHeaderAgain || (!layout.trailer.empty() && cell(0) == layout.trailer))
        return;
    auto time = nanosecondsOf(layout.time, line);
    if (time && layout.addedTime >= 0) {
        const auto added = nanosecondsOf(layout.addedTime, line);
        time = added ? std::optional(*time + *added) : std::nullopt;
    }
    if ((width > m_shape.width && !layout.rowsGrow) || (m_onlyStream && isSummaryLabel(cell(0))))
        time.reset();
    if (layout.runningTotal) {
        // After a gap, the next difference would span two frames.
        const auto before = std::exchange(m_runningTotal, time);
        if (time && !before)
            return;
        if (time)
            *time -= *before;
    }
    if (!time) {
        reject(CaptureText::tr(
                   "%1 is not a finite number; write one frame time a line, and start comments with #"),
               line);
    } else if (*time < 0) {
        reject(CaptureText::tr("%1 is negative; a frame time is 0 or more"), line);
    } else if (!addFrame(*time)) {
        const QString cause = frameTooLongText();
        if (m_shape.format != "list" && !m_builder.followed())
            m_builder.refuse(cause.arg(quotedCell(cell(layout.time))), m_line,
                             cell(layout.time).data() - line.data() + 1);
        reject(cause, line);
    }
}

bool RowReader::addFrame(double nanoseconds)
{
    if (!(nanoseconds <= longestDeltaNs))
        return false;
    const TableLayout& layout = m_shape.layout;
    const std::size_t stream =
        m_onlyStream ? *m_onlyStream
                     : m_builder.stream(cell(layout.process), cell(layout.pid), cell(layout.chain));
    m_builder.add(stream, Nanoseconds(roundToWhole(nanoseconds)));
    if (layout.frameType >= 0) {
        const std::string_view type = cell(layout.frameType);
        m_generated += !type.empty() && type != "NA" && !equalsIgnoringCase(type, "Application") ? 1 : 0;
    }
    return true;
}

void RowReader::reject(const QString& cause, std::string_view line)
{
    if (m_shape.format != "list" || m_builder.followed()) {
        m_builder.skip(m_line);
        return;
    }
    const std::string_view text = m_cells.size() == 1 ? cell(0) : withoutPadding(line);
    m_builder.refuse(cause.arg(quotedCell(text)), m_line, text.data() - line.data() + 1);
}

bool RowReader::isCutShort(std::string_view line)
{
    m_cells = m_shape.cellsIn(line);
    if (filledWidth(m_cells) == 0 || isCommentLine(line) ||
        (!m_shape.layout.trailer.empty() && line.starts_with('[')))
        return false;
    if (m_cells.size() < std::min(m_style.leastRowWidth(), m_shape.width))
        return true;
    // People leave off the last line break too, so a final number goes only if it shows the cut.
    return m_shape.layout.time + 1 == std::ssize(m_cells) &&
           m_style.showsCut(m_cells.back(), m_shape.layout.runningTotal);
}

void RowReader::readLast(std::string_view line, std::int64_t number)
{
    if (m_quoted.empty() && number >= m_shape.firstLine && isCutShort(line))
        m_builder.warn(CaptureText::tr("skipped the last line, %1, which is unfinished").arg(number));
    else
        read(line, number);
}

void RowReader::finish()
{
    giveUpOnQuote();
    if (m_generated == 1)
        m_builder.warn(
            CaptureText::tr("FrameType marks 1 frame as generated; it is counted, but no game loop ran it"));
    else if (m_generated > 1)
        m_builder.warn(
            CaptureText::tr(
                "FrameType marks %1 frames as generated; they are counted, but no game loop ran them")
                .arg(m_generated));
}

} // namespace loopscope
