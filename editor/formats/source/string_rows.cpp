#include "editor/formats/source/string_rows.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/text/text.h"
#include "editor/formats/source/plan_rows.h"

namespace loopscope {
namespace {

void dropEmptyEndRows(std::vector<RowPlace>& rows)
{
    const auto hasCells = [](const RowPlace& row) { return row.span.size() > 0; };
    rows.erase(std::find_if(rows.rbegin(), rows.rend(), hasCells).base(), rows.end());
    rows.erase(rows.begin(), std::ranges::find_if(rows, hasCells));
}

/// Stops a little past the limit on rows.
RowPlaces splitStringAt(std::string_view text, const RowPlace& piece, char32_t separator)
{
    constexpr std::size_t enough = limits::levelSide * 2;
    text = text.substr(0, piece.span.end);
    RowPlaces parts;
    std::size_t begin = piece.span.begin;
    for (std::size_t at = begin; at < text.size() && parts.size() < enough;) {
        const std::size_t end = at;
        const char byte = text[at];
        const bool simple = byte != '\\' && byte != '"' && static_cast<unsigned char>(byte) < 0x80;
        char32_t character = simple ? static_cast<unsigned char>(text[at++]) : piece.spelling.read(text, at);
        if (character == '\r' && separator == '\n') {
            std::size_t after = at;
            if (after < text.size() && piece.spelling.read(text, after) == '\n')
                at = after;
            character = '\n';
        }
        // A backtick that is escaped inside the bundled code belongs to its template.
        if (character == separator && !(separator == '`' && end > 0 && text[end - 1] == '\\')) {
            parts.push_back({{begin, end}, piece.spelling});
            begin = at;
        }
    }
    parts.push_back({{begin, text.size()}, piece.spelling});
    return parts;
}

RowPlaces withoutMargins(std::string_view text, RowPlaces rows)
{
    QByteArray sample;
    const std::size_t stride = rows.size() / 256 + 1;
    for (std::size_t y = 0; y < rows.size(); y += stride) {
        const std::string_view row = rows[y].span.in(text).substr(0, limits::levelSide);
        sample.append(bytesOf(row)).append('\n');
    }
    const bool keepSpaces = spacesAreCells(viewOf(sample));
    // What follows the opening quote, or leads to the closing one, is no row even where spaces are cells.
    const auto isBlank = [&](const RowPlace& row) { return trimmedRow(text, row, false).span.size() == 0; };
    if (rows.size() > 1 && isBlank(rows.back()) &&
        rows.back().span.size() != rows[rows.size() - 2].span.size())
        rows.pop_back();
    if (rows.size() > 1 && isBlank(rows.front()) && rows.front().span.size() != rows[1].span.size())
        rows.erase(rows.begin());
    for (RowPlace& row : rows)
        row = trimmedRow(text, row, keepSpaces);
    dropEmptyEndRows(rows);
    return rows;
}

/// Bundlers wrap whole modules in eval("...").
std::vector<RowPlaces> rowsInBundledCode(std::string_view text, const RowPlace& piece)
{
    std::vector<RowPlaces> plans;
    RowPlaces parts = splitStringAt(text, piece, '`');
    for (std::size_t index = 1; index + 1 < parts.size(); index += 2) {
        parts[index].spelling.nested = true;
        if (RowPlaces rows = splitStringAt(text, parts[index], '\n'); rows.size() > 1)
            plans.push_back(withoutMargins(text, std::move(rows)));
    }
    return plans;
}

std::vector<RowPlaces> rowsJoinedBySlashes(std::string_view text, const RowPlace& piece)
{
    const std::string_view whole = piece.span.in(text);
    if (whole.find('/') == std::string_view::npos || whole.find('@') == std::string_view::npos)
        return {};
    const RowPlaces rows = splitStringAt(text, piece, '/');
    const auto sameLength = [&](const RowPlace& row) { return row.span.size() == rows[0].span.size(); };
    if (rows.size() < 3 || !std::ranges::all_of(rows, sameLength))
        return {};
    return {rows};
}

std::size_t indentationOf(std::string_view line)
{
    return std::min(line.find_first_not_of(" \t"), line.size());
}

/// Outside JavaScript, spaces are cells, but for the indentation that a string has from the code around it.
RowPlaces withoutIndentation(std::string_view text, RowPlaces rows, const StringForm& form)
{
    const auto isBlank = [&](const RowPlace& row) { return trimmedRow(text, row, false).span.size() == 0; };
    const auto startsLine = [&](const RowPlace& row) {
        return text[row.span.begin - 1] == '\n' || text[row.span.begin - 1] == '\r';
    };
    const bool closesOnOwnLine = isBlank(rows.back());
    const std::size_t closing = closesOnOwnLine ? rows.back().span.size() : 0;
    const std::string_view code =
        Span{startOfLine(text, rows.front().span.begin), rows.front().span.begin}.in(text);
    const bool isIndented = closing > 0 || indentationOf(code) > 0 ||
                            code.find("dedent(") != std::string_view::npos ||
                            code.find("cleandoc(") != std::string_view::npos;
    if (closesOnOwnLine)
        rows.pop_back();
    if (!rows.empty() && isBlank(rows.front()) &&
        (rows.size() == 1 || rows[0].span.size() != rows[1].span.size()))
        rows.erase(rows.begin());
    std::size_t shared = form.is(StringForm::Dedented) && closesOnOwnLine ? closing
                         : isIndented || form.is(StringForm::Dedented)    ? text.size()
                                                                          : 0;
    for (RowPlace& row : rows) {
        // Past a backslash that only keeps the first line break out of the string.
        for (std::size_t next = row.span.begin;
             next < row.span.end && row.spelling.read(text.substr(0, row.span.end), next) == noCell;)
            row.span.begin = next;
        if (startsLine(row) && !isBlank(row))
            shared = std::min(shared, indentationOf(row.span.in(text)));
    }
    for (RowPlace& row : rows) {
        row.span.begin += startsLine(row) ? std::min(shared, indentationOf(row.span.in(text))) : 0;
        while (row.spelling.losesLastSpace && row.span.in(text).ends_with(' '))
            --row.span.end;
    }
    dropEmptyEndRows(rows);
    return rows;
}

} // namespace

std::size_t startOfLine(std::string_view text, std::size_t offset)
{
    const std::size_t earliest = offset - std::min<std::size_t>(offset, 300);
    return earliest + Span{earliest, offset}.in(text).find_last_of("\r\n") + 1;
}

std::vector<RowPlaces> rowsInString(std::string_view text, std::span<const RowPlace> pieces,
                                    const SourceLanguage& language, const StringForm* form)
{
    const RowPlace& first = pieces.front();
    if (language.isScript() && first.spelling.quote != '`' &&
        text.substr(0, first.span.begin - 1).ends_with("eval("))
        return rowsInBundledCode(text, first);
    RowPlaces rows;
    for (const RowPlace& piece : pieces) {
        if (!rows.empty()) {
            if (rows.back().span.size() > 0)
                return {}; // a row that straddles two strings
            rows.pop_back();
        }
        std::ranges::copy(splitStringAt(text, piece, '\n'), std::back_inserter(rows));
        if (rows.size() > std::size_t{limits::levelSide} * 2)
            break;
    }
    if (rows.size() == 1)
        return rowsJoinedBySlashes(text, first);
    if (language.isScript())
        return {withoutMargins(text, std::move(rows))};
    return {withoutIndentation(text, std::move(rows), *form)};
}

} // namespace loopscope
