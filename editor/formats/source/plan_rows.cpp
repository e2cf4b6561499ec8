#include "editor/formats/source/plan_rows.h"

#include "core/limits.h"
#include "core/text/phrase.h"
#include "core/text/text.h"
#include "editor/formats/source/listed_cells.h"

#include <algorithm>
#include <bit>

namespace loopscope {
namespace {

bool isAsciiLetter(char32_t character)
{
    return (character | 0x20U) >= 'a' && (character | 0x20U) <= 'z';
}

/// A run of letters is a word if it varies as words do; "xxxx" and "mtttj" are walls.
qint64 lettersInWords(const Plan& plan)
{
    qint64 letters = 0;
    for (const Row& row : plan.rows) {
        for (auto word = row.begin(); (word = std::find_if(word, row.end(), isAsciiLetter)) != row.end();) {
            const auto end = std::find_if_not(word, row.end(), isAsciiLetter);
            std::uint32_t seen = 0;
            bool triple = false;
            for (auto letter = word; letter != end; ++letter) {
                seen |= 1U << (*letter & 0x1FU);
                triple = triple || (letter - word >= 2 && *letter == letter[-1] && *letter == letter[-2]);
            }
            constexpr std::uint32_t legendLetters =
                1U << ('o' & 31) | 1U << ('v' & 31) | 1U << ('x' & 31) | 1U << ('M' & 31);
            if (!triple && std::popcount(seen) >= 2 && end - word >= 3 && (seen & ~legendLetters) != 0)
                letters += end - word;
            word = end;
        }
    }
    return letters;
}

bool isColourList(const Plan& plan)
{
    return std::ranges::all_of(plan.rows, [](const Row& row) {
        const auto isHex = [](char32_t c) { return c < 128 && std::isxdigit(static_cast<int>(c)) != 0; };
        return row.size() >= 4 && row.size() <= 9 && row[0] == '#' &&
               std::all_of(row.begin() + 1, row.end(), isHex);
    });
}

qint64 twoCommonest(const CharacterCounts& counts)
{
    std::array<qint64, 2> most{};
    for (const char32_t character : counts.characters()) {
        most[1] = std::max(most[1], counts.of(character));
        std::ranges::sort(most, std::greater());
    }
    return most[0] + most[1];
}

/// Whether the text has a Sokoban row with spaces in it. Its dots are goals then, and its spaces are the
/// floor.
bool hasSokobanFloor(std::string_view text)
{
    if (text.find('$') == std::string_view::npos && text.find('*') == std::string_view::npos)
        return false;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
        end = std::min(text.find('\n', begin), text.size());
        const std::string_view row = trimmed(Span{begin, end}.in(text));
        if ((row.starts_with('#') || row.ends_with('#')) && row.find(' ') != std::string_view::npos &&
            row.find_first_not_of("#@+$*. ") == std::string_view::npos)
            return true;
    }
    return false;
}

} // namespace

Certainty certaintyOf(const Plan& plan)
{
    const CharacterCounts counts(plan);
    const qint64 cells = counts.total();
    const qint64 ink = cells - counts.ofAny(" \t");
    const qint64 standard = counts.ofAny(standardLegend);
    const qint64 known = standard + counts.ofAny("x!");
    if (cells == 0 || (known * 5 < ink * 4 && lettersInWords(plan) * 3 > ink) || isColourList(plan))
        return Certainty::None;

    const auto regularRows = std::ranges::count(plan.rows, plan.width(), &Row::size);
    const bool isGrid = plan.height() >= 2 && plan.width() >= 3 && regularRows * 2 > plan.height();
    const bool hasPlayer = counts.of('@') > 0;
    const bool hasGround = counts.ofAny("#x") > 0;
    const bool mostlyLegend = (known + counts.of(' ')) * 10 >= cells * 7 && known * 4 >= ink;
    if (plan.height() == 1) {
        const bool isPlayable =
            standard == cells && counts.of('@') == 1 && counts.ofAny("o#") > 0 && cells >= 3;
        return isPlayable ? Certainty::Certain : Certainty::Possible;
    }
    if (mostlyLegend && hasPlayer && (isGrid || (hasGround && cells >= plan.height() * 2)))
        return Certainty::Certain;
    if (isGrid && standard * 10 >= cells * 9 && counts.of('.') > 0 && counts.ofAny("#+") > 0)
        return Certainty::Certain;
    if (mostlyLegend && (isGrid ? plan.width() > 3 : hasGround && plan.height() >= 3 && plan.width() >= 3))
        return Certainty::Likely;
    const bool isTileGrid =
        isGrid && !plan.isRagged() && plan.height() >= 3 && twoCommonest(counts) * 10 >= cells * 6;
    return isTileGrid && counts.ofAny("0123456789") * 2 < cells ? Certainty::Likely : Certainty::Possible;
}

double likenessOfRows(const Plan& plan)
{
    qint64 alike = 0;
    qint64 cells = 0;
    for (int y = 1; y < plan.height(); ++y) {
        cells += plan.rows[y].size();
        for (int x = 0; x < plan.rows[y].size(); ++x)
            alike += plan.at({x, y - 1}) == plan.rows[y][x] ? 1 : 0;
    }
    return cells > 0 ? static_cast<double>(alike) / static_cast<double>(cells) : 0;
}

bool looksLikeTiles(const Plan& plan)
{
    const CharacterCounts counts(plan);
    const QSize size = plan.bounds().size();
    const auto kinds = std::ssize(counts.characters());
    return size.height() >= 3 && size.width() >= 3 &&
           counts.total() * 3 >= qint64{size.width()} * size.height() * 2 && kinds > 1 &&
           kinds * 2 <= counts.total() && twoCommonest(counts) * 2 >= counts.total();
}

bool spacesAreCells(std::string_view text)
{
    if (text.find(' ') == std::string_view::npos)
        return false;
    qint64 dots = 0;
    qint64 inner = 0;
    qint64 pending = -1; // spaces since this line's last mark; none count before its first
    qint64 secondEdition = 0;
    qint64 marks = 0;
    for (const char c : text) {
        if (c == '\n' || c == '\r') {
            pending = -1;
        } else if (c == ' ') {
            pending += pending >= 0 ? 1 : 0;
        } else if (c != '\t') {
            // A single space is not counted, since titles have those too. A gap in a level is usually wider.
            inner += pending > 1 ? pending : 0;
            pending = 0;
            dots += c == '.' ? 1 : 0;
            secondEdition += c == 'x' || c == '!' ? 1 : 0;
            ++marks;
        }
    }
    return inner > dots || hasSokobanFloor(text) ||
           (dots == 0 && (secondEdition * 4 > marks || text.find("@ ") != std::string_view::npos));
}

RowPlace trimmedRow(std::string_view text, RowPlace row, bool keepSpaces)
{
    const auto isBlank = [&](char c) { return c == '\t' || (c == ' ' && !keepSpaces); };
    Span& span = row.span;
    while (span.size() > 0) {
        std::size_t next = span.begin;
        const char32_t first = row.spelling.read(text.substr(0, span.end), next);
        const bool hardSpace = first == 0xA0 && !keepSpaces;
        if (first != noCell && !hardSpace && !(first < 128 && isBlank(static_cast<char>(first))))
            break;
        span.begin = next;
    }
    while (span.size() > 0) {
        const bool hardSpace = !keepSpaces && span.in(text).ends_with("\xC2\xA0");
        if (!hardSpace && !isBlank(text[span.end - 1]))
            break;
        span.end -= hardSpace ? 2 : 1;
    }
    return row;
}

std::optional<RowPlace> asRowOfNumbers(std::string_view text, Span line)
{
    line.end = line.begin + (line.in(text).find_last_not_of(",; \t\r") + 1);
    const char* separators = line.in(text).find_first_of(",;") == std::string_view::npos ? "\t" : ",;";
    for (std::size_t begin = line.begin, end = 0; begin <= line.end; begin = end + 1) {
        end = std::min(text.substr(0, line.end).find_first_of(separators, begin), line.end);
        if (!isCellNumber(trimmed(Span{begin, end}.in(text))))
            return std::nullopt;
    }
    return RowPlace{line, {.cells = Spelling::Numbers}};
}

Plan readPlan(std::string_view text, const std::vector<RowPlace>& rows)
{
    Plan plan;
    for (const RowPlace& row : rows) {
        plan.rows.push_back(row.spelling.readAll(row.span.in(text), limits::levelSide + 1));
        if (plan.height() > limits::levelSide)
            break;
    }
    return plan;
}

void checkPlanSize(std::string_view text, const LevelPlace& place)
{
    const Plan& plan = place.original.plan;
    for (int y = 0; y < plan.height(); ++y) {
        if (y == limits::levelSide || plan.rows[y].size() > limits::levelSide)
            throw InputError(locationIn(text, place.rows[y].span.begin),
                             y == limits::levelSide
                                 ? Phrase::tr("the level has too many rows; the limit is 4096 x 4096 cells")
                                 : Phrase::tr("this row is too long; the limit is 4096 x 4096 cells"));
    }
}

void refuseLevelCount()
{
    throw InputError(Phrase::tr("the file has more than 10,000 levels, which is the limit; split it"));
}

} // namespace loopscope
