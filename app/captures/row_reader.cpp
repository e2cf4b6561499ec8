#include "app/captures/row_reader.h"

#include "app/captures/labelled_lines.h"
#include "app/captures/plain_numbers.h"
#include "app/captures/plain_rows.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
#include <utility>

namespace loopscope {
namespace {

/// How a table writes the numbers in one column, as far as its first rows show.
class ColumnStyle {
public:
    ColumnStyle() = default;
    ColumnStyle(std::span<const Cells> rows, int column, TimeUnit unit);

    /// The decimal mark that is never ambiguous in this column. If any mark may be, this is a character that
    /// no cell holds.
    char plainMark() const { return m_plainMark; }
    /// 0 if the rows have none.
    char mark() const { return m_mark; }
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

class RowReader final : public LineReader {
public:
    RowReader(TableShape shape, std::span<const NumberedLine> sample, CaptureBuilder& builder);

    void read(std::string_view line, std::int64_t number) override;
    void readLast(std::string_view line, std::int64_t number) override;
    void finish() override;

private:
    void findChannels(const Cells& names, std::span<const Cells> rows);
    void nameChannels(const Cells& names);

    void readChannels();

    bool isOfFrameType();
    std::optional<Presentation> presentation(std::span<const double> values) const;
    void take(std::string_view line, std::int64_t number, const PlainRow* row,
              std::span<const double> values);
    void readCarefully(std::string_view line);
    void continueQuotedCell(std::string_view line);
    void giveUpOnQuote();
    void readCells(std::string_view line);
    std::string_view cell(int column) const;
    std::optional<double> nanosecondsOf(int column, std::string_view line) const;
    bool addFrame(double nanoseconds, const PlainRow& row, std::span<const double> values);
    void reject(const QString& cause, std::string_view line);
    bool isCutShort(std::string_view line);

    TableShape m_shape;
    CaptureBuilder& m_builder;
    std::int64_t m_line = 0;
    Cells m_cells;

    std::vector<double> m_values; ///< of the row's channels, by column
    RowScanner m_scanner;
    std::int64_t m_bytesRead = 0;
    std::optional<ParallelScan> m_parallel;
    bool m_isInOtherTable = false; ///< after a header with other columns
    bool m_sawOtherTable = false;
    bool m_sawLastHeader = false;
    std::string m_timeName;
    double m_scale = 1; ///< nanoseconds in the unit
    ColumnStyle m_style;
    std::optional<double> m_runningTotal;
    std::optional<std::size_t> m_onlyStream;
    std::size_t m_stream = 0; ///< of the latest frame
    std::int64_t m_streamLine = 0;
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

/// What an engine prints between a game's own lines, such as a stack trace. A broken number is not that, nor
/// is a line that may tell of a frame's length.
bool isConsoleChatter(std::string_view line)
{
    static const QRegularExpression words(R"(^[^\d\pL]*\pL+([^\d\pL]+\pL+){2})");
    static const QRegularExpression duration(R"(\d ?(s|ms|us|µs|ns)\b)");
    const QString text = cellText(line);
    return text.contains(words) && !text.contains(duration);
}

RowReader::RowReader(TableShape shape, std::span<const NumberedLine> sample, CaptureBuilder& builder)
    : m_shape(std::move(shape)), m_builder(builder)
{
    TableLayout& layout = m_shape.layout;
    const TableHeader header{m_shape.names()};
    std::vector<Cells> rows;
    std::size_t overlong = 0;
    for (const NumberedLine& line : sample) {
        if (line.number < m_shape.firstLine || isCommentLine(line.text))
            continue;
        Cells row = m_shape.cellsIn(line.text);
        if (layout.frameRowType && parseNumber(row.front()) != layout.frameRowType)
            continue;
        rows.push_back(std::move(row));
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
    layout.runningTotal = layout.runningTotal || builder.options().timestamps;
    if (layout.runningTotal || layout.unit != TimeUnit::Millisecond)
        layout.display.reset();
    if (layout.display && layout.display->untilShown >= 0)
        builder.expectDisplayTimes();
    if (layout.time < std::ssize(header.names) && m_shape.format != "list")
        m_timeName = header.names[layout.time];
    if (layout.process < 0 && layout.pid < 0 && layout.chain < 0)
        m_onlyStream = builder.stream();
    m_style = ColumnStyle(rows, layout.time, layout.unit);
    findChannels(header.names, rows);
}

/// A column is a channel unless it holds the frame times, names the stream, or holds words.
void RowReader::findChannels(const Cells& names, std::span<const Cells> rows)
{
    const TableLayout& layout = m_shape.layout;
    m_scanner = {layout, m_shape.separator, m_style.plainMark(),
                 m_style.plainMark() == ',' && m_shape.separator != ',' ? ',' : '.', m_style.mark()};
    m_values.assign(m_shape.width, noNumber);
    m_scanner.isChannel.assign(m_shape.width, 1);
    for (int column = 0; column < std::ssize(m_scanner.isChannel); ++column) {
        const auto holdsWords = [&](const Cells& row) {
            const std::string_view text = column < std::ssize(row) ? row[column] : std::string_view();
            return text.size() > 5 && !text.starts_with('#') && std::isnan(m_scanner.channelValue(text));
        };
        const std::array others{layout.addedTime < 0 ? layout.time : -1,
                                layout.process,
                                layout.pid,
                                layout.chain,
                                layout.frameType,
                                layout.frameRowType ? 0 : -1};
        if (std::ranges::count(others, column) > 0 || column >= limits::channels + 1 ||
            std::ranges::count_if(rows, holdsWords) * 2 > std::ssize(rows))
            m_scanner.isChannel[column] = 0;
    }
    m_builder.forgetColumns();
    nameChannels(names);
}

void RowReader::nameChannels(const Cells& names)
{
    for (std::size_t column = 0; column < m_scanner.isChannel.size(); ++column) {
        const std::string number = CaptureText::tr("column %1").arg(column + 1).toStdString();
        const bool isNamed = column < names.size() && !names[column].empty();
        m_builder.nameColumn(column, m_scanner.isChannel[column] == 0 ? std::string_view()
                                     : isNamed                        ? names[column]
                                                                      : number);
    }
}

void RowReader::readChannels()
{
    // A column that appears mid-run is named only by the last header, so its values are kept in case it is a
    // cost.
    for (std::size_t column = m_values.size();
         m_shape.layout.rowsGrow && column < std::min<std::size_t>(m_cells.size(), limits::channels + 1);
         ++column) {
        m_values.push_back(noNumber);
        m_scanner.isChannel.push_back(1);
        m_builder.nameColumn(
            column, CaptureText::tr("column %1").arg(column + 1).toStdString(),
            Channel{.role = m_builder.followed() ? Channel::Role::Other : Channel::Role::Cost});
    }
    for (std::size_t column = 0; column < m_values.size(); ++column)
        m_values[column] = m_scanner.isChannel[column] != 0
                               ? m_scanner.channelValue(cell(static_cast<int>(column)))
                               : noNumber;
}

/// For a log whose rows begin with their type. Each new recording in it has a header of its own.
bool RowReader::isOfFrameType()
{
    const Cells names = m_shape.names();
    if (parseNumber(cell(0)) == parseNumber(names.front()))
        m_isInOtherTable = !std::ranges::equal(m_cells | std::views::drop(2), names | std::views::drop(2));
    if (m_isInOtherTable && !std::exchange(m_sawOtherTable, true))
        m_builder.warn(CaptureText::tr("from line %1 the log has other columns, and those rows are left out")
                           .arg(m_line));
    // While no game runs, the frame time is written as 0.
    return parseNumber(cell(0)) == m_shape.layout.frameRowType && !m_isInOtherTable &&
           m_scanner.channelValue(cell(m_shape.layout.time)) > 0;
}

std::optional<Presentation> RowReader::presentation(std::span<const double> values) const
{
    const auto& columns = m_shape.layout.display;
    if (!columns)
        return std::nullopt;
    const auto valueOr = [&](int column, double otherwise) {
        return column >= 0 ? values[column] : otherwise;
    };
    return Presentation{columns->countsFromStart,
                        valueOr(columns->untilNextStart, noNumber) +
                            valueOr(columns->addedUntilNextStart, columns->countsFromStart ? noNumber : 0),
                        valueOr(columns->dropped, 0) > 0 ? 0 : valueOr(columns->untilShown, 0)};
}

void RowReader::read(std::string_view line, std::int64_t number)
{
    const TableLayout& layout = m_shape.layout;
    if (m_shape.separator == ' ' || layout.runningTotal || layout.frameRowType || !m_shape.labels.empty()) {
        take(line, number, nullptr, {});
        return;
    }
    // Threads pay only for a long table that has channels to read. A followed one must not be held back.
    constexpr std::int64_t longTableBytes = 1 << 20;
    m_bytesRead += std::ssize(line);
    if (!m_parallel && m_bytesRead > longTableBytes && m_shape.width > 2 && !m_builder.followed())
        m_parallel.emplace(m_scanner, std::bind_front(&RowReader::take, this));
    if (m_parallel) {
        m_parallel->add(line, number);
        return;
    }
    const std::optional<PlainRow> row = m_scanner.scan(line, m_values);
    take(line, number, row ? &*row : nullptr, m_values);
}

void RowReader::take(std::string_view line, std::int64_t number, const PlainRow* row,
                     std::span<const double> values)
{
    m_line = number;
    if (!m_quoted.empty())
        continueQuotedCell(line);
    else if (number >= m_shape.firstLine && (row == nullptr || !addFrame(row->time * m_scale, *row, values)))
        readCarefully(line);
}

void RowReader::readCarefully(std::string_view line)
{
    if (isCommentLine(line))
        return;
    if (m_shape.separator == noSeparator)
        m_cells = m_shape.cellsIn(line);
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
    // A line that is nearly a frame's must not go missing in silence.
    if (!m_shape.labels.empty() && width == 0 && mentionsLabel(line, m_shape.labels[layout.time]))
        m_builder.skip(m_line);
    if (!m_shape.labels.empty() && cell(layout.time).empty() && m_builder.followed())
        m_builder.addPrinted(line);
    if (isHeaderAgain && layout.rowsGrow && !m_builder.followed()) {
        nameChannels(m_cells);
        m_sawLastHeader = true;
    }
    if ((layout.frameRowType && !isOfFrameType()) || width == 0 || isHeaderAgain ||
        (!layout.trailer.empty() && cell(0) == layout.trailer) ||
        (!m_shape.labels.empty() && cell(layout.time).empty()))
        return;
    if (isGeneratedType(cell(layout.frameType))) {
        ++m_generated;
        return;
    }
    readChannels();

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
        reject(layout.runningTotal
                   ? CaptureText::tr("%1 is earlier than the time before it; timestamps must not go back")
                   : CaptureText::tr("%1 is negative; a frame time is 0 or more"),
               line);
    } else if (!addFrame(
                   *time,
                   {.process = cell(layout.process), .pid = cell(layout.pid), .chain = cell(layout.chain)},
                   m_values)) {
        if (!m_builder.followed())
            m_builder.refuseLongFrame(cell(layout.time), m_line, cell(layout.time).data() - line.data() + 1);
        m_builder.skip(m_line);
    }
}

bool RowReader::addFrame(double nanoseconds, const PlainRow& row, std::span<const double> values)
{
    if (!(nanoseconds <= longestDeltaNs))
        return false;
    if (!row.isOfSameStream || m_streamLine + 1 != m_line)
        m_stream = m_onlyStream ? *m_onlyStream
                                : m_builder.stream(withoutPadding(row.process), withoutPadding(row.pid),
                                                   withoutPadding(row.chain));
    m_streamLine = m_line;
    m_builder.add(m_stream, {Nanoseconds(roundToWhole(nanoseconds)), presentation(values), values});
    return true;
}

void RowReader::reject(const QString& cause, std::string_view line)
{
    if (m_shape.format != "list" || m_builder.followed() ||
        (m_shape.labels.empty() && isConsoleChatter(line))) {
        if (m_builder.followed() && !readCellNumber(cell(m_shape.layout.time)))
            m_builder.addPrinted(line);
        m_builder.skip(m_line);
        return;
    }
    const std::string_view text =
        m_cells.size() == 1 || !m_shape.labels.empty() ? cell(m_shape.layout.time) : withoutPadding(line);
    m_builder.refuse(cause.arg(quotedCell(text)), m_line, text.data() - line.data() + 1);
}

bool RowReader::isCutShort(std::string_view line)
{
    m_cells = m_shape.cellsIn(line);
    if (filledWidth(m_cells) == 0 || isCommentLine(line) ||
        (!m_shape.layout.trailer.empty() && line.starts_with('[')))
        return false;
    // A list's rows may end in a comma, which its last one often lacks.
    if (m_shape.format == "list" ? std::ssize(m_cells) <= m_shape.layout.time
                                 : m_cells.size() < std::min(m_style.leastRowWidth(), m_shape.width))
        return true;
    // People leave off the last line break too, so a final number goes only if it shows the cut.
    return m_shape.layout.time + 1 == std::ssize(m_cells) &&
           m_style.showsCut(m_cells.back(), m_shape.layout.runningTotal);
}

void RowReader::readLast(std::string_view line, std::int64_t number)
{
    if (m_parallel)
        m_parallel->drain();
    if (m_quoted.empty() && number >= m_shape.firstLine && isCutShort(line))
        m_builder.warn(CaptureText::tr("skipped the last line, %1, which is unfinished").arg(number));
    else
        read(line, number);
}

void RowReader::finish()
{
    if (m_parallel)
        m_parallel->drain();
    giveUpOnQuote();
    if (m_generated > 0)
        m_builder.warn(
            CaptureText::tr("generated frames are not the game's, and are left out: FrameType marks %1")
                .arg(m_generated));
    if (m_shape.layout.rowsGrow && !m_sawLastHeader)
        nameChannels(m_shape.names());
}

} // namespace

std::unique_ptr<LineReader> makeRowReader(TableShape shape, std::span<const NumberedLine> sample,
                                          CaptureBuilder& builder)
{
    return std::make_unique<RowReader>(std::move(shape), sample, builder);
}

} // namespace loopscope
