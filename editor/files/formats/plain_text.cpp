#include "core/limits.h"
#include "core/text/phrase.h"
#include "core/text/text.h"
#include "editor/files/level_formats.h"
#include "editor/files/source/plan_rows.h"

// Plans as bare rows, with blank lines between them. A title or comment may stand above each.
namespace loopscope {
namespace {

std::size_t remarkMarkLength(std::string_view line)
{
    return line.starts_with("// ") || line == "//" ? 2 : line.starts_with("; ") ? 1 : 0;
}

bool isTitleLine(std::string_view text, const RowPlace& line, const RowPlace* next)
{
    const std::string_view words = trimmed(line.span.in(text));
    if (remarkMarkLength(words) > 0)
        return true;
    // Words that are exactly as long as the next row may be a row of letters in a legend of the user's own.
    if (next != nullptr && next->span.size() == line.span.size() &&
        (words.find_first_of(".#") != std::string_view::npos ||
         next->span.in(text).find_first_not_of(standardLegend) != std::string_view::npos))
        return false;
    return !words.empty() && likenessOf(readPlan(text, {line})) == Likeness::None;
}

void addTextBlock(LevelSource& source, const std::vector<RowPlace>& lines, std::size_t begin)
{
    const std::string_view text = source.view();
    auto first = lines.begin();
    while (first != lines.end() && isTitleLine(text, *first, first + 1 == lines.end() ? nullptr : &first[1]))
        ++first;
    if (first == lines.end())
        return;
    LevelPlace place{.rows = {first, lines.end()}, .item = {begin, lines.back().span.end}};
    const Plan& plan = place.original.plan = readPlan(text, place.rows);
    const auto isDigit = [](char32_t c) { return c >= '0' && c <= '9'; };
    const auto isFigures = [&](const Row& row) {
        return std::ranges::count_if(row, isDigit) * 3 >= row.size();
    };
    const auto hasLegend = [](const Row& row) {
        return std::ranges::any_of(row, [](char32_t c) { return standardKind(c) || c == 'x' || c == '!'; });
    };
    const Likeness likeness = likenessOf(plan);
    if (likeness == Likeness::None ||
        (likeness == Likeness::Possible &&
         (std::ranges::all_of(plan.rows, isFigures) || std::ranges::none_of(plan.rows, hasLegend))))
        return;
    checkPlanSize(text, place);
    if (first == lines.begin()) {
        place.name = {begin, begin};
        place.nameOpening = "// ";
        place.nameClosing = source.newline();
    } else {
        std::string_view title = trimmed(first[-1].span.in(text));
        const std::size_t mark = title.starts_with("# ") ? 1 : remarkMarkLength(title);
        title = trimmed(title.substr(mark));
        const auto start = static_cast<std::size_t>(title.data() - text.data());
        place.name = {start, start + title.size()};
        place.nameOpening = mark == 0 ? "// " : title.empty() ? " " : "";
        place.original.name = QString::fromUtf8(title.substr(0, 200));
    }
    if (source.places.size() == limits::levelsPerFile)
        refuseLevelCount();
    source.places.push_back(std::move(place));
}

void findTextLevels(LevelSource& source)
{
    const std::string_view text = source.view();
    const bool keepSpaces = spacesAreCells(text);
    const char newline = source.newline().back();
    std::vector<RowPlace> lines;
    std::size_t blockBegin = 0;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find(newline, begin), text.size());
        Span line{begin, end};
        while (line.size() > 0 && (text[line.end - 1] == '\r' || text[line.end - 1] == '\x1A'))
            --line.end;
        const RowPlace row = trimmedRow(text, {line}, keepSpaces);
        // Where spaces are cells, a line of them is a row, unless it is a stray or two.
        const bool isBlank =
            (row.span.size() < 3 && trimmed(row.span.in(text)).empty()) || line.in(text).starts_with("```");
        const auto isRemark = [&](const RowPlace& place) {
            return remarkMarkLength(trimmed(place.span.in(text))) > 0;
        };
        if (!lines.empty() && isRemark(row) && !isRemark(lines.back()))
            addTextBlock(source, std::exchange(lines, {}), blockBegin);
        if (!isBlank) {
            blockBegin = lines.empty() ? begin : blockBegin;
            lines.push_back(row);
        }
        if (!lines.empty() &&
            (isBlank || end == text.size() || lines.size() > std::size_t{limits::levelSide} * 2))
            addTextBlock(source, std::exchange(lines, {}), blockBegin);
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
        const Plan plan = withoutEmptyRows(level.plan, level.edition.empty);
        for (const Row& row : plan.rows)
            text += textOf(row).toUtf8() + '\n';
    }
    return {{{path, text}}};
}

} // namespace

LevelFormat plainTextFormat()
{
    return {.title = phraseLater("Plain text"),
            .suffixes = {"txt"},
            .holdsSeveral = true,
            .exportsNames = false,
            .recognises = [](std::string_view, const QString&) { return true; },
            .findLevels = findTextLevels,
            .write = writeTextLevels};
}

} // namespace loopscope
