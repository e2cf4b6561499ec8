#include "app/captures/table_shape.h"

#include "app/captures/frame_time_column.h"
#include "app/captures/labelled_lines.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace loopscope {
namespace {

using LineRefs = std::vector<const NumberedLine*>;

bool holdsNumber(std::string_view cell)
{
    return readCellNumber(cell).has_value();
}

std::string_view withoutCommentMark(std::string_view line)
{
    return line.substr(std::min(line.find_first_not_of("#/ \t"), line.size()));
}

/// Unnamed columns go by their numbers.
QStringList columnNames(const TableShape& shape)
{
    const Cells names = shape.names();
    QStringList result;
    for (std::size_t column = 0; column < shape.width; ++column)
        result << (column < names.size() && !names[column].empty() ? cellText(names[column])
                                                                   : QString::number(column + 1));
    return result;
}

bool sameColumnName(const QString& a, const QString& b)
{
    return a.simplified().compare(b.simplified(), Qt::CaseInsensitive) == 0;
}

void useColumn(TableShape& shape, qsizetype column, CaptureBuilder& builder)
{
    const QStringList names = columnNames(shape);
    TableLayout& layout = shape.layout;
    if (column != layout.time || layout.addedTime >= 0)
        layout.display.reset(); // they count from the format's own frame times
    layout.time = static_cast<int>(column);
    layout.addedTime = -1;
    layout.unit = timeUnitInHeading(names[column]).value_or(TimeUnit::Millisecond);
    if (shape.format == "csv" || !shape.labels.empty()) {
        builder.capture().columns = names;
        builder.capture().column = names[column];
    }
}

void useLikelyColumn(TableShape& shape, int column, CaptureBuilder& builder)
{
    useColumn(shape, column, builder);
    builder.capture().isColumnGuessed = !isSurelyOfFrames(columnNames(shape)[column]);
    if (!shape.labels.empty() && shape.labels[column] == "raw_dt_ms")
        builder.capture().format = "log";
    else if (shape.width > 1 || builder.capture().isColumnGuessed)
        builder.warn((builder.namesFlags()
                          ? CaptureText::tr("reading the frame times from '%1'; --column chooses another")
                          : CaptureText::tr("reading the frame times from '%1'"))
                         .arg(columnNames(shape)[column]));
}

std::vector<Cells> rowsOfShape(const TableShape& shape, std::span<const NumberedLine> lines)
{
    std::vector<Cells> rows;
    for (const NumberedLine& line : lines) {
        if (line.number >= shape.firstLine && !isCommentLine(line.text))
            rows.push_back(shape.cellsIn(line.text));
    }
    return rows;
}

/// Takes the only column that can be the frame time. Otherwise it asks, and says why the choice is unclear.
void chooseColumn(TableShape& shape, std::span<const NumberedLine> lines, CaptureBuilder& builder)
{
    const QStringList names = columnNames(shape);
    const std::vector<Cells> rows = rowsOfShape(shape, lines);
    const bool timestamps = builder.options().timestamps;
    int only = onlyPossibleColumn(names, rows, timestamps);
    if (only < 0 && !shape.labels.empty())
        only = onlyPossibleLabel(names, rows, timestamps);
    if (only >= 0) {
        useLikelyColumn(shape, only, builder);
        return;
    }
    const int clock = timestamps ? -1 : onlyPossibleColumn(names, rows, true);
    const QString why = clock >= 0 && onlyRises(rows, clock)
                            ? CaptureText::tr("'%1' only rises, like timestamps; if it is, add --timestamps.")
                                  .arg(names[clock])
                        : shape.header.empty() ? CaptureText::tr("The table has no headings.")
                                               : CaptureText::tr("No one heading plainly names them.");
    const QString question = builder.namesFlags()
                                 ? CaptureText::tr("which column holds the frame times? %1 Name it with "
                                                   "--column, and its unit with --unit. The columns are: %2")
                                       .arg(why, shortList(names))
                                 : CaptureText::tr("to choose the column of frame times, save the table and "
                                                   "open it as a file. The columns are: %1")
                                       .arg(shortList(names));
    throw ColumnNeeded(builder.at(), question.toStdString(), names);
}

void useAskedColumn(TableShape& shape, CaptureBuilder& builder)
{
    const QStringList names = columnNames(shape);
    const QString& asked = builder.options().column;
    const auto refuse = [&](const QString& cause) {
        throw ColumnNeeded(builder.at(), cause.arg(asked, shortList(names)).toStdString(), names);
    };
    const auto isAsked = [&](const QString& name) { return sameColumnName(name, asked); };
    const auto matches = std::ranges::count_if(names, isAsked);
    if (matches > 1 && names.count(asked) != 1)
        refuse(builder.namesFlags()
                   ? CaptureText::tr("more than one column is named '%1'; give --column its number among: %2")
                   : CaptureText::tr("more than one column is named '%1'; the columns are: %2"));
    const qsizetype column = matches > 1    ? names.indexOf(asked)
                             : matches == 1 ? std::ranges::find_if(names, isAsked) - names.begin()
                                            : qsizetype{asked.toInt()} - 1;
    if (column < 0 || column >= names.size())
        refuse(CaptureText::tr("there is no column '%1'; the columns are: %2"));
    if (isRateHeading(names[column])) {
        QStringList others = names;
        others.removeIf(isRateHeading);
        const QString advice = others.isEmpty() ? CaptureText::tr("record the length of each frame")
                                                : CaptureText::tr("choose one of: %1").arg(shortList(others));
        throw ColumnNeeded(builder.at(),
                           CaptureText::tr("the column '%1' lists frame rates, not frame times; %2")
                               .arg(names[column], advice)
                               .toStdString(),
                           names);
    }

    useColumn(shape, column, builder);
}

bool hasAskedColumn(const TableShape& shape, const CaptureBuilder& builder)
{
    const QStringList names = columnNames(shape);
    const QString& asked = builder.options().column;
    return (asked.toInt() >= 1 && asked.toInt() <= names.size()) ||
           std::ranges::any_of(names, [&](const QString& name) { return sameColumnName(name, asked); });
}

TableShape labelledShape(std::span<const NumberedLine> lines)
{
    TableShape shape{.format = "list", .firstLine = 1, .labels = commonLabels(lines)};
    shape.header = joined(shape.labels);
    shape.width = shape.labels.size();
    return shape;
}

/// Whether words and numbers describe `lines` better than a list or a table does, which has `rivalRows` rows.
bool isLabelled(const TableShape& labelled, std::span<const NumberedLine> lines, std::size_t rivalRows)
{
    const std::vector<Cells> rows = rowsOfShape(labelled, lines);
    const auto hasNumber = [](const Cells& row) { return std::ranges::any_of(row, holdsNumber); };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(rows, hasNumber));
    return count > rivalRows && (count * 3 >= rows.size() || plainlyNamedColumn(columnNames(labelled)) >= 0);
}

/// "NaN" or "1.2.3" above a list is a bad value, not its title.
bool isBrokenNumber(std::string_view cell)
{
    static const QRegularExpression broken(R"(^[-+]?(nan|inf|infinity|\d[\d.,]*(e[-+]?\d+)?)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression date(R"(^\d\d?\.\d\d?\.\d{4}$)");
    const QString text = cellText(cell);
    return text.contains(broken) && !text.contains(date);
}

/// "1,16" is a number with a decimal comma, unless a header or a count of frames shows two columns.
bool commasSeparateColumns(const LineRefs& numbers, const NumberedLine* above)
{
    bool counts = numbers.size() >= 3;
    double expected = numbers.front()->text.starts_with('0') ? 0 : 1;
    for (const NumberedLine* line : numbers) {
        const Cells cells = cellsOf(line->text, ',');
        if (cells.size() < 2)
            return false;
        counts = counts && parseNumber(cells[0]) == expected++;
    }
    return counts || (above != nullptr && above->text.find(", ") == std::string::npos &&
                      cellsOf(above->text, ',').size() == cellsOf(numbers.front()->text, ',').size());
}

LineRefs rowsWithNumbers(const LineRefs& lines, char separator)
{
    LineRefs rows;
    std::ranges::copy_if(lines, std::back_inserter(rows), [&](const NumberedLine* line) {
        const Cells cells = cellsOf(line->text, separator);
        const auto numbers = std::ranges::count_if(cells, holdsNumber);
        // Any sentence has spaces, so they count only between numbers.
        return cells.size() >= 2 &&
               numbers >= (separator == ' ' ? std::max<std::ptrdiff_t>(2, std::ssize(cells) / 2) : 1);
    });
    return rows;
}

TableShape listShape(std::span<const NumberedLine> lines, CaptureBuilder& builder)
{
    TableShape shape{.format = "list", .layout = {.time = 0}};
    int titles = 0;
    for (const NumberedLine& line : lines) {
        const std::string_view cell = listCell(line.text);
        if (holdsNumber(cell) || isBrokenNumber(cell)) {
            shape.firstLine = line.number;
            break;
        }
        if (!isCommentLine(line.text)) {
            shape.layout.unit = timeUnitInHeading(cellText(cell)).value_or(TimeUnit::Millisecond);
            shape.header = cell;
            ++titles;
        } else if (const std::string_view words = withoutCommentMark(line.text);
                   words.find(' ') == std::string_view::npos && isRateHeading(cellText(words))) {
            shape.header = words; // as numpy and gnuplot write a heading
        }
    }
    if (titles > 4)
        builder.warn(CaptureText::tr("skipped %1 lines of text above the first number").arg(titles));
    return shape;
}

TableShape tableShape(std::span<const NumberedLine> lines, const LineRefs& rows, char separator)
{
    TableShape shape{.format = "csv", .separator = separator};
    // Titles can hold numbers too, so the table starts at the first row that is like the middle one.
    const auto outline = [&](const NumberedLine* line) {
        const Cells cells = cellsOf(line->text, separator);
        return std::pair(cells.size(), std::ranges::count_if(cells, holdsNumber));
    };
    const auto usual = outline(rows[rows.size() / 2]);
    const NumberedLine* firstUsual = *std::ranges::find(rows, usual, outline);
    shape.width = usual.first;
    shape.firstLine = rows.front()->number;
    std::ptrdiff_t mostNames = usual.second;
    for (const NumberedLine* line = lines.data(); line != firstUsual; ++line) {
        const std::string_view text = isCommentLine(line->text) ? withoutCommentMark(line->text) : line->text;
        const Cells cells = cellsOf(text, separator);
        const auto names = std::ssize(cells) - std::ranges::count(cells, "");
        const bool fits = !isCommentLine(line->text) || cells.size() == usual.first;
        if (fits && names >= mostNames && std::ranges::none_of(cells, holdsNumber)) {
            mostNames = names;
            shape.header = text;
            shape.width = cells.size();
            shape.firstLine = line->number + 1;
        }
    }
    return shape;
}

/// The column of a table whose others are all blank, as when a spreadsheet pads a list; else -1.
int onlyFilledColumn(const TableShape& shape, const LineRefs& rows)
{
    int only = -1;
    for (const NumberedLine* row : rows) {
        const Cells cells = cellsOf(row->text, shape.separator);
        for (int column = 0; column < std::ssize(cells) && row->number >= shape.firstLine; ++column) {
            if (!cells[column].empty() && only >= 0 && only != column)
                return -1;
            only = cells[column].empty() ? only : column;
        }
    }
    return only < static_cast<int>(shape.width) ? only : -1;
}

void refuseSummaries(const LineRefs& lines, const CaptureBuilder& builder)
{
    for (const NumberedLine* line : std::span(lines).first(std::min<std::size_t>(lines.size(), 7))) {
        for (const char separator : {',', ';', '\t'}) {
            if (const QString why = whyNoFrames({cellsOf(line->text, separator)}); !why.isEmpty())
                builder.refuse(why);
        }
    }
}

} // namespace

std::string_view listCell(std::string_view line)
{
    line = withoutPadding(line.substr(0, std::min(line.find('#', 1), line.find("//"))));
    const bool quoted = line.size() >= 2 && line.starts_with('"') && line.find('"', 1) == line.size() - 1;
    return quoted ? withoutPadding(line.substr(1, line.size() - 2)) : line;
}

Cells TableShape::names() const
{
    return labels.empty() ? cellsOf(header, separator) : Cells(labels.begin(), labels.end());
}

Cells TableShape::cellsIn(std::string_view row) const
{
    if (!labels.empty())
        return labelledCells(row, labels);
    return separator == noSeparator ? Cells{listCell(row)} : cellsOf(row, separator);
}

std::optional<TableShape> shapeFromHeader(const NumberedLine& line, bool followsSlashes,
                                          CaptureBuilder& builder, bool isLastHeader)
{
    const QString& asked = builder.options().column;
    const std::string_view text = isCommentLine(line.text) ? withoutCommentMark(line.text) : line.text;
    std::optional<TableShape> byColumn;
    for (const char separator : {'\t', ';', '|', ',', noSeparator}) {
        const TableHeader header{cellsOf(text, separator), followsSlashes};
        if (header.names.size() == 1 && separator != noSeparator)
            continue;
        TableShape shape{"csv", separator, std::string(text), header.names.size(), line.number + 1, {}};
        for (const CaptureFormat& format : captureFormats()) {
            const auto layout = format.layoutOf != nullptr ? format.layoutOf(header) : std::nullopt;
            if (!layout)
                continue;
            builder.capture().format = shape.format = format.id;
            shape.layout = *layout;
            shape.awaitsLastHeader = !asked.isEmpty() && layout->rowsGrow && !isLastHeader &&
                                     !builder.followed() && !hasAskedColumn(shape, builder);
            if (!asked.isEmpty() && !shape.awaitsLastHeader)
                useAskedColumn(shape, builder);
            return shape;
        }
        const auto isAsked = [&](std::string_view name) { return sameColumnName(cellText(name), asked); };
        if (!byColumn && !asked.isEmpty() && asked.toInt() == 0 && std::ranges::any_of(header.names, isAsked))
            byColumn = shape;
        // A followed table cannot wait for its rows to show which column it is.
        if (builder.followed() && asked.isEmpty() && shape.width > 1 &&
            std::ranges::none_of(header.names, holdsNumber)) {
            if (const int plain = plainlyNamedColumn(columnNames(shape)); plain >= 0) {
                builder.capture().format = shape.format;
                useLikelyColumn(shape, plain, builder);
                return shape;
            }
        }
    }
    if (byColumn) {
        builder.capture().format = byColumn->format;
        useAskedColumn(*byColumn, builder);
    }
    return byColumn;
}

std::optional<TableShape> shapeFromPlainLabel(std::span<const NumberedLine> lines, CaptureBuilder& builder)
{
    TableShape shape = labelledShape(lines);
    const bool isAsked = !builder.options().column.isEmpty();
    const QStringList names = columnNames(shape);
    const int plain = onlyPossibleColumn(names, rowsOfShape(shape, lines), builder.options().timestamps);
    if (isAsked ? !hasAskedColumn(shape, builder) : plain < 0 || !isSurelyOfFrames(names[plain]))
        return std::nullopt;
    builder.capture().format = shape.format;
    if (isAsked)
        useAskedColumn(shape, builder);
    else
        useLikelyColumn(shape, plain, builder);
    return shape;
}

TableShape shapeFromRows(std::span<const NumberedLine> lines, CaptureBuilder& builder)
{
    LineRefs content;
    LineRefs numbers;
    LineRefs others;
    const NumberedLine* aboveNumbers = nullptr;
    for (const NumberedLine& line : lines) {
        if (isCommentLine(line.text))
            continue;
        content.push_back(&line);
        (holdsNumber(listCell(line.text)) ? numbers : others).push_back(&line);
        aboveNumbers = numbers.empty() ? &line : aboveNumbers;
    }
    const bool columnAsked = !builder.options().column.isEmpty();
    if (!columnAsked)
        refuseSummaries(content, builder);

    // Decimal commas split every row as well as the true separator does, so a comma loses a tie with a tab, a
    // semicolon or a bar.
    char separator = noSeparator;
    std::size_t mostRows = numbers.size();
    for (const char candidate : tableSeparators) {
        if (const std::size_t rows = rowsWithNumbers(others, candidate).size(); rows > mostRows) {
            mostRows = rows;
            separator = candidate;
        }
    }
    if (separator == noSeparator && !numbers.empty() && commasSeparateColumns(numbers, aboveNumbers))
        separator = ',';
    const LineRefs rows = separator == noSeparator ? numbers : rowsWithNumbers(content, separator);
    TableShape shape = separator == noSeparator ? TableShape() : tableShape(lines, rows, separator);
    // Lines of words also split into a table without headings, whose columns can be asked for by number.
    const bool isSurelyTable = separator != noSeparator && (builder.options().column.toInt() > 0 ||
                                                            (!shape.header.empty() && separator != ' '));
    if (TableShape labelled = isSurelyTable ? TableShape() : labelledShape(lines);
        !labelled.labels.empty() &&
        isLabelled(labelled, lines, separator == noSeparator ? numbers.size() : rows.size() - 1))
        shape = std::move(labelled);
    else if (separator == noSeparator)
        shape = listShape(lines, builder);
    if (shape.firstLine == 0 || withoutPadding(content.front()->text).starts_with('<'))
        builder.refuse(
            CaptureText::tr("it holds no frame times; give a capture, a table, or one delta in ms a line"),
            content.empty() ? 0 : content.front()->number, content.empty() ? 0 : 1);

    const int only = shape.separator == noSeparator ? -1 : onlyFilledColumn(shape, rows);
    builder.capture().format = shape.format = only >= 0 && !columnAsked ? "list" : shape.format;
    if (only >= 0 && !columnAsked) {
        shape.layout.time = only;
        shape.layout.unit = timeUnitInHeading(columnNames(shape)[only]).value_or(TimeUnit::Millisecond);
    } else if (columnAsked) {
        useAskedColumn(shape, builder);
    } else if (shape.separator != noSeparator || !shape.labels.empty()) {
        chooseColumn(shape, lines, builder);
    }
    if (const QString heading = columnNames(shape).value(shape.layout.time); isRateHeading(heading))
        builder.refuse(
            CaptureText::tr("'%1' lists frame rates, not frame times; record the length of each frame")
                .arg(heading),
            shape.firstLine - 1);
    return shape;
}

} // namespace loopscope
