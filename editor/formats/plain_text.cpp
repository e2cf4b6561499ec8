#include "core/limits.h"
#include "core/text/phrase.h"
#include "core/text/text.h"
#include "editor/document/number_cells.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/source/foreign_source.h"
#include "editor/formats/source/level_judging.h"
#include "editor/formats/source/plan_rows.h"

#include <QCoreApplication>
#include <QRegularExpression>

// Plans as bare rows, with blank lines between them. A title or comment may stand above each, and notes
// below.
namespace loopscope {
namespace {

struct PlainTextLevels {
    Q_DECLARE_TR_FUNCTIONS(PlainTextLevels)
};

std::size_t commentMarkLength(std::string_view line)
{
    return line.starts_with("// ") || line == "//" ? 2 : line.starts_with("; ") ? 1 : 0;
}

/// A comment, or a line such as "Author: Ada", which collections of Sokoban puzzles have under each.
bool isNoteLine(std::string_view line)
{
    line = trimmed(line);
    if (commentMarkLength(line) > 0)
        return true;
    const std::size_t colon = line.substr(0, 30).find(':');
    if (colon == std::string_view::npos)
        return false;
    static const QRegularExpression label(R"(^[A-Z](?!(.)\1)[a-z]{3,}[A-Za-z -]*:(?: |$))");
    return label.match(QString::fromUtf8(line.substr(0, colon + 2))).hasMatch();
}

/// Unless it can be read as numbers, such a row is no part of a plan, since its commas would be taken for
/// cells.
bool isRowOfNumbers(const Row& row)
{
    const auto isDigit = [](char32_t c) { return c >= '0' && c <= '9'; };
    const auto belongs = [&](char32_t c) { return isDigit(c) || c == ',' || c == '-' || c == ' '; };
    return std::ranges::all_of(row, belongs) && row.contains(',') &&
           std::ranges::count_if(row, isDigit) >= row.count(',');
}

bool isTitleLine(std::string_view text, const RowPlace& line, const RowPlace* next)
{
    const std::string_view words = trimmed(line.span.in(text));
    if (isNoteLine(words))
        return true;
    // Words that are exactly as long as the next row may be a row of letters in a legend of the user's own.
    if (next != nullptr && next->span.size() == line.span.size() &&
        (words.find_first_of(".#") != std::string_view::npos ||
         next->span.in(text).find_first_not_of(standardLegend) != std::string_view::npos))
        return false;
    return !words.empty() && certaintyOf(readPlan(text, {line})) == Certainty::None;
}

/// The same rows as numbers, if there are several and all are lists of whole numbers.
std::vector<RowPlace> asNumbersIfSo(std::string_view text, std::vector<RowPlace> rows)
{
    std::vector<RowPlace> numbers;
    for (const RowPlace& row : rows) {
        const auto listed = asRowOfNumbers(text, row.span);
        if (!listed || rows.size() < 2 || std::ranges::count(listed->span.in(text), ',') < 2)
            return rows;
        numbers.push_back(*listed);
    }
    return numbers;
}

/// Empty if it is a level.
QString whyNoTextLevel(const Plan& plan)
{
    const auto isDigit = [](char32_t c) { return c >= '0' && c <= '9'; };
    const auto isFigures = [&](const Row& row) {
        return std::ranges::count_if(row, isDigit) * 3 >= row.size();
    };
    const auto hasLegend = [](const Row& row) {
        return std::ranges::any_of(row, [](char32_t c) { return standardKind(c) || c == 'x' || c == '!'; });
    };
    const Certainty certainty = certaintyOf(plan);
    if (holdsNumbers(plan))
        return {};
    if (certainty == Certainty::None)
        return PlainTextLevels::tr("It reads like words or code");
    if (std::ranges::all_of(plan.rows, isRowOfNumbers))
        return PlainTextLevels::tr("It reads like figures");
    if (certainty > Certainty::Possible)
        return {};
    if (std::ranges::all_of(plan.rows, isFigures)) {
        const bool isDigitGrid = !plan.isRagged() && plan.width() > 3 && looksLikeTiles(plan) &&
                                 CharacterCounts(plan).ofAny(".,;:") == 0;
        return isDigitGrid ? QString() : PlainTextLevels::tr("It reads like figures");
    }
    return std::ranges::any_of(plan.rows, hasLegend) || looksLikeTiles(plan)
               ? QString()
               : PlainTextLevels::tr("It is not enough like a grid of tiles");
}

/// Notes the block among the source's finds, and returns whether it is a level.
bool judgeTextBlock(LevelSource& source, LevelPlace& place, bool isAllWords)
{
    QString reason =
        isAllWords ? PlainTextLevels::tr("It reads like words or code") : whyNoTextLevel(place.original.plan);
    if (!reason.isEmpty() &&
        (place.rows.size() < 2 || source.finds.size() > std::size_t{limits::levelsPerFile} * 2))
        return false;
    place.key = '#' + QString::number(source.finds.size() + 1);
    const auto said = source.overrules.find(place.key);
    const bool isTaken = said != source.overrules.end() ? said->second : reason.isEmpty();
    if (isTaken)
        reason = PlainTextLevels::tr("It is a grid of tiles");
    source.finds.push_back(findOf(place, reason));
    source.finds.back().isTaken = isTaken;
    return isTaken;
}

/// Returns whether the lines hold a plan.
bool addTextLevel(LevelSource& source, const std::vector<RowPlace>& lines, std::size_t begin)
{
    const std::string_view text = source.view();
    auto first = lines.begin();
    while (first != lines.end() && isTitleLine(text, *first, first + 1 == lines.end() ? nullptr : &first[1]))
        ++first;
    const bool isAllWords = first == lines.end();
    if (isAllWords)
        first = std::ranges::find_if_not(
            lines, [&](const RowPlace& line) { return isNoteLine(line.span.in(text)); });
    if (first == lines.end())
        return false;
    const Span all{begin, lines.back().span.end};
    LevelPlace place{.rows = asNumbersIfSo(text, {first, lines.end()}), .item = all, .body = all};
    place.original.plan = readPlan(text, place.rows);
    if (!judgeTextBlock(source, place, isAllWords))
        return false;
    checkPlanSize(text, place);
    if (first == lines.begin()) {
        place.name = {begin, begin};
        place.nameOpening = "// ";
        place.nameClosing = source.newline();
    } else {
        std::string_view title = trimmed(first[-1].span.in(text));
        const std::size_t mark = title.starts_with("# ") ? 1 : commentMarkLength(title);
        title = trimmed(title.substr(mark));
        const auto start = static_cast<std::size_t>(title.data() - text.data());
        place.name = {start, start + title.size()};
        place.nameOpening = mark == 0 ? "// " : title.empty() ? " " : "";
        place.original.name = QString::fromUtf8(title.substr(0, 200));
    }
    if (source.places.size() == limits::levelsPerFile)
        refuseLevelCount();
    source.places.push_back(std::move(place));
    return true;
}

/// Lines with no plan belong to the level that they stand directly under. A "Title:" among them names it.
/// Returns whether there is such a level.
bool addTextNotes(LevelSource& source, const std::vector<RowPlace>& lines, std::size_t begin)
{
    if (source.places.empty())
        return false;
    const std::string_view text = source.view();
    LevelPlace& place = source.places.back();
    if (text.find(source.newline().back(), place.item.end) + 1 != begin)
        return false;
    place.item.end = lines.back().span.end;
    constexpr std::string_view label = "Title:";
    for (const RowPlace& line : lines) {
        const std::string_view note = trimmed(line.span.in(text));
        if (!note.starts_with(label))
            continue;
        const std::size_t end = note.data() + note.size() - text.data();
        place.name = {end - trimmed(note.substr(label.size())).size(), end};
        place.nameOpening = place.name.size() == 0 ? " " : "";
        place.nameClosing.clear();
        place.original.name = QString::fromUtf8(place.name.in(text).substr(0, 200));
        place.body.end = end;
        break;
    }
    return true;
}

/// A comment such as "; 12" is about the next level, even with a blank line between them.
bool isLevelNumber(std::string_view line)
{
    static const QRegularExpression number(R"(^(?:;|//) (?:Level )?\d+$)");
    return line.size() < 20 && number.match(QString::fromUtf8(trimmed(line))).hasMatch();
}

/// Whether the line opens or closes a Markdown code block.
bool isFence(std::string_view line)
{
    const auto isInName = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == ' ' || c == '-';
    };
    return line.starts_with("```") &&
           std::ranges::all_of(line.substr(std::min(line.find_first_not_of('`'), line.size())), isInName);
}

void findTextLevels(LevelSource& source)
{
    const std::string_view text = source.view();
    const bool keepSpaces = source.isSokoban || spacesAreCells(text);
    const char newline = source.newline().back();
    std::vector<RowPlace> lines;
    std::size_t blockBegin = 0;
    std::size_t numberBegin = text.size(); // of a level's number, if that was the last block
    const auto endBlock = [&] {
        const bool isLevel = addTextLevel(source, lines, blockBegin);
        if (isLevel)
            source.places.back().item.begin = std::min(blockBegin, numberBegin);
        const bool isLoose = !isLevel && !addTextNotes(source, lines, blockBegin);
        numberBegin =
            isLoose && lines.size() == 1 && isLevelNumber(lines[0].span.in(text)) ? blockBegin : text.size();
        lines.clear();
    };
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find(newline, begin), text.size());
        Span line{begin, end};
        while (line.size() > 0 && (text[line.end - 1] == '\r' || text[line.end - 1] == '\x1A'))
            --line.end;
        const RowPlace row = trimmedRow(text, {line}, keepSpaces);
        // Where spaces are cells, a line of them is a row, unless it is a stray or two.
        const bool isBlank =
            (row.span.size() < 3 && trimmed(row.span.in(text)).empty()) || isFence(line.in(text));
        if (!lines.empty() && isNoteLine(row.span.in(text)) && !isNoteLine(lines.back().span.in(text)))
            endBlock();
        if (!isBlank) {
            blockBegin = lines.empty() ? begin : blockBegin;
            lines.push_back(row);
        }
        if (!lines.empty() &&
            (isBlank || end == text.size() || lines.size() > std::size_t{limits::levelSide} * 2))
            endBlock();
        begin = end + 1;
    }
}

ExportedFiles writeTextLevels(const LevelFile& file, const QString& path)
{
    QByteArray text;
    for (const LevelEntry& level : file.levels) {
        text += text.isEmpty() ? "" : "\n";
        if (!level.name.isEmpty())
            text += "// " + level.name.simplified().toUtf8() + '\n';
        text += verbatimText(withoutEmptyRows(level.plan, level.edition.empty)).toUtf8() + '\n';
    }
    return {{{path, text}}};
}

} // namespace

LevelFormat plainTextFormat()
{
    return {.title = Phrase::trLater("Plain text"),
            .suffixes = {"txt", "xsb", "sok"},
            .holdsSeveral = true,
            .recognises = [](std::string_view, const QString&) { return true; },
            .findLevels = findTextLevels,
            .protectCode = protectCodeInText,
            .write = writeTextLevels};
}

} // namespace loopscope
