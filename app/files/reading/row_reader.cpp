#include "app/files/reading/row_reader.h"

#include "core/text/text.h"
#include "core/time/units.h"

#include <algorithm>
#include <cstring>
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

/// Eight bytes at a time: with std::count, this was most of the time that a large file took.
std::size_t countBytes(std::string_view text, char wanted)
{
    constexpr std::uint64_t ones = 0x0101010101010101;
    constexpr std::uint64_t lowBits = 0x7F * ones;
    std::size_t count = 0;
    for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
        std::memcpy(&word, text.data(), sizeof word);
        word ^= ones * static_cast<unsigned char>(wanted);
        const std::uint64_t zeroBytes = ~(((word & lowBits) + lowBits) | word | lowBits) >> 7U;
        count += zeroBytes * ones >> 56U;
    }
    return count + static_cast<std::size_t>(std::ranges::count(text, wanted));
}

QString quotedCell(std::string_view cell)
{
    return cellText(inQuotes(cell));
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
        rows.push_back(m_shape.separator == noSeparator ? Cells{listCell(line.text)}
                                                        : cellsOf(line.text, m_shape.separator));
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
    learnNumbers(rows);
}

void RowReader::learnNumbers(std::span<const Cells> rows)
{
    int commasOverPoints = 0;
    std::optional<int> decimals;
    bool even = true;
    for (const Cells& row : rows) {
        const int column = m_shape.layout.time;
        const auto number = column < std::ssize(row) ? readCellNumber(row[column]) : std::nullopt;
        if (!number)
            continue;
        commasOverPoints += (number->decimalMark == ',' ? 1 : 0) - (number->decimalMark == '.' ? 1 : 0);
        m_rowWidth = m_rowWidth == 0 ? row.size() : std::min(m_rowWidth, row.size());
        even = even && number->decimals == decimals.value_or(number->decimals);
        decimals = number->decimals;
        m_evenTimes.emplace_back(row[column]);
    }
    if (!even || m_evenTimes.size() < 10)
        m_evenTimes.clear();
    m_mark = commasOverPoints > 0 ? ',' : commasOverPoints < 0 ? '.' : '\0';
    m_plainMark = m_mark == ',' && m_scale >= 1e6 ? ',' : m_mark == ',' ? '\n' : '.';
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
    const char* first = line.data();
    const char* end = first + line.size();
    for (std::string_view& one : m_cells) {
        const char* last = first;
        while (last != end && *last != separator)
            ++last;
        one = {first, static_cast<std::size_t>(last - first)};
        first = last == end ? end : last + 1;
    }
    const auto value = readPlainNumber(m_cells[m_shape.layout.time], m_plainMark);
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
    if (closed && m_cells.size() <= m_shape.width && m_cells.size() >= m_rowWidth) {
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
    if (const auto plain = readPlainNumber(cell(column), m_plainMark))
        return *plain * m_scale;
    const auto number = readCellNumber(cell(column));
    if (!number)
        return std::nullopt;
    // Microseconds run into the thousands; so may a value whose mark is not the file's.
    const bool doubtful = m_mark != 0 && (number->decimalMark != m_mark || (m_mark == ',' && m_scale < 1e6));
    if (number->mayBeThousands && doubtful && !m_builder.followed())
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
        const auto before = std::exchange(m_total, time);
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
        const QString cause = CaptureText::tr("%1 is over the limit of 24 hours for one frame; check --unit");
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
    m_cells = m_shape.separator == noSeparator ? Cells{listCell(line)} : cellsOf(line, m_shape.separator);
    if (filledWidth(m_cells) == 0 || isCommentLine(line) ||
        (!m_shape.layout.trailer.empty() && line.starts_with('[')))
        return false;
    if (m_cells.size() < std::min(m_rowWidth, m_shape.width))
        return true;
    if (m_shape.layout.time + 1 != std::ssize(m_cells))
        return false;
    // People leave off the last line break too, so a final number goes only if it shows the cut.
    const std::string_view time = m_cells.back();
    if (time.ends_with('.') || time.ends_with(','))
        return true;
    const auto number = readCellNumber(time);
    if (!number || m_evenTimes.empty() || number->decimals >= readCellNumber(m_evenTimes.front())->decimals)
        return false;
    return m_shape.layout.runningTotal || std::ranges::any_of(m_evenTimes, [&](const std::string& whole) {
               return whole.starts_with(time);
           });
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
    if (m_generated > 0)
        m_builder.warn(
            CaptureText::tr("FrameType marks %1 as generated; they are counted, but no game loop ran them")
                .arg(countOfFrames(m_generated)));
}

} // namespace loopscope
