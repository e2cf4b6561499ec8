#include "editor/formats/source/string_plans.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "editor/formats/source/plan_rows.h"

#include <algorithm>

namespace loopscope {
namespace {

using RowPlaces = std::vector<RowPlace>;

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
        const bool simple = byte != '\\' && static_cast<unsigned char>(byte) < 0x80;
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
    const auto hasCells = [](const RowPlace& row) { return row.span.size() > 0; };
    rows.erase(std::find_if(rows.rbegin(), rows.rend(), hasCells).base(), rows.end());
    rows.erase(rows.begin(), std::ranges::find_if(rows, hasCells));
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

} // namespace

std::vector<std::vector<RowPlace>> rowsInString(std::string_view text, std::span<const RowPlace> pieces)
{
    const RowPlace& first = pieces.front();
    if (first.spelling.quote != '`' && text.substr(0, first.span.begin - 1).ends_with("eval("))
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
    return {withoutMargins(text, std::move(rows))};
}

} // namespace loopscope
