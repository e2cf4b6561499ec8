#include "app/captures/capture_parser.h"

#include "app/captures/table_shape.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <utility>

namespace loopscope {
namespace {

// The next three functions read rows as a program writes them, with no quotes, no padding and plain numbers.
// Nearly all of the time that a large file takes is spent in them.

/// Counts eight bytes at a time, because std::count would take longer than all the rest of reading a row.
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

/// Fills `cells` with as many of the line's first cells as it has room for.
void splitPlainCells(std::string_view line, char separator, Cells& cells)
{
    const char* first = line.data();
    const char* end = first + line.size();
    for (std::string_view& cell : cells) {
        const char* last = first;
        while (last != end && *last != separator)
            ++last;
        cell = {first, static_cast<std::size_t>(last - first)};
        first = last == end ? end : last + 1;
    }
}

/// Reads digits with at most one `mark`. The result is exactly what from_chars would give, because both
/// operands of the one division are exact.
std::optional<double> readPlainNumber(std::string_view cell, char mark)
{
    static constexpr std::array powers{1e0, 1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,
                                       1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17};
    if (cell.empty() || cell.size() > powers.size() || cell.back() == mark)
        return std::nullopt;
    std::int64_t digits = 0;
    std::size_t decimals = 0;
    for (std::size_t index = 0; index < cell.size(); ++index) {
        if (cell[index] >= '0' && cell[index] <= '9')
            digits = digits * 10 + (cell[index] - '0');
        else if (cell[index] == mark && decimals == 0)
            decimals = cell.size() - index - 1;
        else
            return std::nullopt;
    }
    if (digits > std::int64_t{1} << 53)
        return std::nullopt;
    return static_cast<double>(digits) / powers[decimals];
}

/// How a table writes the numbers in one column, as far as its first rows show.
class ColumnStyle {
public:
    ColumnStyle() = default;
    ColumnStyle(std::span<const Cells> rows, int column, TimeUnit unit);

    /// The decimal mark that is never ambiguous in this column. If any mark may be, this is a character that
    /// no cell holds.
    char plainMark() const { return m_plainMark; }
    /// Whether the number's mark may as well group thousands as start its decimals.
    bool isAmbiguous(const CellNumber& number) const;
    /// The cells in the shortest row that has a number; 0 if none has.
    std::size_t leastRowWidth() const { return m_leastRowWidth; }
    /// Whether a file's last cell was cut short: it has too few decimals, and is the start of an earlier
    /// number. Numbers that `rise` never repeat, so for them too few decimals are enough.
    bool showsCut(std::string_view cell, bool rise) const;

private:
    char m_mark = 0; ///< 0 while unknown
    char m_plainMark = '.';
    bool m_commasMayGroup = false;
    std::size_t m_leastRowWidth = 0;
    std::vector<std::string> m_evenNumbers; ///< the rows' numbers, if all have equally many decimals
};

ColumnStyle::ColumnStyle(std::span<const Cells> rows, int column, TimeUnit unit)
{
    int commasOverPoints = 0;
    std::optional<int> decimals;
    bool even = true;
    for (const Cells& row : rows) {
        const auto number = numberInRow(row, column);
        if (!number)
            continue;
        commasOverPoints += (number->decimalMark == ',' ? 1 : 0) - (number->decimalMark == '.' ? 1 : 0);
        m_leastRowWidth = m_leastRowWidth == 0 ? row.size() : std::min(m_leastRowWidth, row.size());
        even = even && number->decimals == decimals.value_or(number->decimals);
        decimals = number->decimals;
        m_evenNumbers.emplace_back(row[column]);
    }
    if (!even || m_evenNumbers.size() < 10)
        m_evenNumbers.clear();
    m_mark = commasOverPoints > 0 ? ',' : commasOverPoints < 0 ? '.' : '\0';
    // In microseconds or nanoseconds a frame time is in the thousands, so a comma may group digits.
    m_commasMayGroup = m_mark == ',' && nanosecondsIn(unit) < nanosecondsIn(TimeUnit::Millisecond);
    m_plainMark = m_commasMayGroup ? '\n' : m_mark == ',' ? ',' : '.';
}

bool ColumnStyle::isAmbiguous(const CellNumber& number) const
{
    return number.mayBeThousands && m_mark != 0 && (number.decimalMark != m_mark || m_commasMayGroup);
}

bool ColumnStyle::showsCut(std::string_view cell, bool rise) const
{
    if (cell.ends_with('.') || cell.ends_with(','))
        return true;
    const auto number = readCellNumber(cell);
    if (!number || m_evenNumbers.empty() ||
        number->decimals >= readCellNumber(m_evenNumbers.front())->decimals)
        return false;
    return rise || std::ranges::any_of(m_evenNumbers,
                                       [&](const std::string& whole) { return whole.starts_with(cell); });
}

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

constexpr std::size_t longestCaptureLine = 1 << 20;
/// This much is held back as a sample, from which the table's layout is worked out.
constexpr std::size_t sampleLines = 300;
constexpr std::size_t sampleBytes = 2 << 20;

bool leavesQuoteOpen(std::string_view line)
{
    Cells cells;
    return std::ranges::count(line, '"') % 2 != 0 &&
           std::ranges::any_of(tableSeparators,
                               [&](char separator) { return !splitCells(line, separator, cells); });
}

bool holdsNumberCell(std::string_view line)
{
    return std::ranges::any_of(std::string_view("\t;|,"), [&](char separator) {
        const Cells cells = cellsOf(line, separator);
        return std::ranges::any_of(cells,
                                   [](std::string_view cell) { return readCellNumber(cell).has_value(); });
    });
}

class TextCaptureReader final : public FormatReader {
public:
    explicit TextCaptureReader(CaptureBuilder& builder) : m_builder(builder) {}

    void feed(std::string_view bytes) override
    {
        if (!bytes.empty() && std::exchange(m_afterReturn, false) && bytes.front() == '\n')
            bytes.remove_prefix(1);
        // Each of the two is looked for again only when the last one found has been passed. So a piece with
        // no CR is searched for one only once.
        std::size_t nextFeed = bytes.find('\n');
        std::size_t nextReturn = bytes.find('\r');
        std::size_t at = 0;
        for (std::size_t end = 0; (end = std::min(nextFeed, nextReturn)) != std::string_view::npos;) {
            endLine(bytes.substr(at, end - at));
            at = end + (end == nextReturn && nextFeed == end + 1 ? 2 : 1);
            m_afterReturn = end == nextReturn && end + 1 == bytes.size();
            nextFeed = nextFeed < at ? bytes.find('\n', at) : nextFeed;
            nextReturn = nextReturn < at ? bytes.find('\r', at) : nextReturn;
        }
        hold(bytes.substr(at));
    }

    void settle() override
    {
        constexpr std::size_t enoughToCalibrate = 5;
        if (m_shape &&
            (m_shape->layout.calibrate == nullptr ? !m_sample.empty() : m_sample.size() >= enoughToCalibrate))
            startRows();
    }

    void finish() override
    {
        releaseWrapped();
        const NumberedLine last{std::move(m_partial), m_lineNumber + 1};
        if (!m_rows && !m_shape && !m_builder.followed()) {
            m_sample.push_back(last);
            m_shape = shapeFromHeader(last, m_sawSlashes, m_builder);
            if (!m_shape)
                m_shape = shapeFromRows(m_sample, m_builder);
            m_sample.pop_back();
        }
        if (m_shape)
            startRows();
        if (!m_rows)
            startBareNumbers();
        m_rows->readLast(last.text, last.number);
        m_rows->finish();
    }

private:
    void hold(std::string_view part)
    {
        if (m_partial.size() + part.size() <= longestCaptureLine)
            m_partial += part;
        else if (m_builder.followed())
            m_partial = "..."; // a game may print anything; what is left of it will be skipped
        else
            m_builder.refuse(
                CaptureText::tr("the line is over the limit of 1 MiB; a capture has a line a frame"),
                m_lineNumber + 1);
    }

    void endLine(std::string_view tail)
    {
        if (!m_partial.empty()) {
            hold(tail);
            tail = m_partial;
        }
        ++m_lineNumber;
        if (m_rows && !m_awaitsHeader)
            m_rows->read(tail, m_lineNumber);
        else if (!withoutPadding(tail).empty())
            unwrap({std::string(tail), m_lineNumber});
        m_partial.clear();
    }

    /// A quoted heading can hold line breaks. This joins its lines, and passes on all others as they are.
    void unwrap(NumberedLine line)
    {
        constexpr std::size_t mostLines = 64;
        if (m_wrapped.empty() && (m_shape || isCommentLine(line.text) || !leavesQuoteOpen(line.text))) {
            sampleLine(std::move(line));
            return;
        }
        m_wrapped.push_back(line);
        std::string whole;
        for (const NumberedLine& part : m_wrapped)
            whole += (whole.empty() ? "" : " ") + part.text;
        if (holdsNumberCell(line.text) || m_wrapped.size() == mostLines ||
            whole.size() > longestCaptureLine) {
            releaseWrapped(); // these are rows, or the quote is a stray one
        } else if (!leavesQuoteOpen(whole)) {
            m_wrapped.clear();
            sampleLine({std::move(whole), line.number});
        }
    }

    void releaseWrapped()
    {
        for (NumberedLine& line : std::exchange(m_wrapped, {})) {
            if (m_rows && !m_awaitsHeader)
                m_rows->read(line.text, line.number);
            else
                sampleLine(std::move(line));
        }
    }

    /// Takes a line that comes before the table's layout is known: it may be the header, or joins the sample.
    void sampleLine(NumberedLine line)
    {
        const bool isComment = isCommentLine(line.text);
        const bool hasLetters = line.text.find_first_not_of("0123456789.,; \t") != std::string::npos;
        if (!m_shape && hasLetters) {
            m_shape = shapeFromHeader(line, m_sawSlashes, m_builder);
            m_sawSlashes =
                m_sawSlashes || (line.text.find("//") <= 1 && line.text.find('=') != std::string::npos);
            if (m_shape) {
                m_sample.clear();
                m_sampleSize = 0;
                return;
            }
        }
        if (!m_shape && m_builder.followed()) {
            if (!m_rows)
                startBareNumbers();
            m_rows->read(line.text, line.number);
            return;
        }
        // Of a block of comments only the last can be a header.
        if (isComment && !m_sample.empty() && isCommentLine(m_sample.back().text)) {
            m_sampleSize -= m_sample.back().text.size();
            m_sample.pop_back();
        }
        m_sampleSize += line.text.size();
        m_sample.push_back(std::move(line));
        if (m_sample.size() < sampleLines && m_sampleSize < sampleBytes)
            return;
        if (!m_shape)
            m_shape = shapeFromRows(m_sample, m_builder);
        startRows();
    }

    /// Starts to read a followed game's output as numbers among other lines. A header may still turn up
    /// later.
    void startBareNumbers()
    {
        m_rows.emplace(TableShape{.format = "list", .layout = {.time = 0}}, std::span<const NumberedLine>(),
                       m_builder);
        m_builder.capture().format = "list";
        m_awaitsHeader = true;
    }

    void startRows()
    {
        m_rows.emplace(*std::exchange(m_shape, {}), m_sample, m_builder);
        m_awaitsHeader = false;
        for (const NumberedLine& line : std::exchange(m_sample, {}))
            m_rows->read(line.text, line.number);
    }

    CaptureBuilder& m_builder;
    std::string m_partial;
    bool m_afterReturn = false;
    std::int64_t m_lineNumber = 0;
    bool m_sawSlashes = false;
    std::vector<NumberedLine> m_wrapped; ///< lines that may be one heading
    std::vector<NumberedLine> m_sample;
    std::size_t m_sampleSize = 0;
    std::optional<TableShape> m_shape; ///< found, while its first rows are being collected
    std::optional<RowReader> m_rows;
    bool m_awaitsHeader = false;
};

} // namespace

std::unique_ptr<FormatReader> makeTextCaptureReader(CaptureBuilder& builder)
{
    return std::make_unique<TextCaptureReader>(builder);
}

} // namespace loopscope
