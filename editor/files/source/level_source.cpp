#include "editor/files/source/level_source.h"

#include "core/text/text.h"

#include <algorithm>

namespace loopscope {
namespace {

/// An item of a list that is being rewritten, and which of the old items it is, if any.
struct ListItem {
    QByteArray text;
    std::optional<std::size_t> origin;
};

/// What stands between the items of a list: of rows, or of levels.
struct ListLayout {
    std::vector<Span> items;
    QByteArray usualGap;
    bool commas = false;
    bool keepsRemarks = true; ///< what else is in a gap outlives the item before it
    QByteArray blankLine;
};

QByteArray bytesOf(std::string_view text)
{
    return {text.data(), static_cast<qsizetype>(text.size())};
}

std::string_view gapAfter(std::string_view text, const std::vector<Span>& items, std::size_t index)
{
    return Span{items[index].end, items[index + 1].begin}.in(text);
}

/// A gap less its comma; nothing, if only blank space is left.
QByteArray remarksIn(std::string_view gap, bool commas)
{
    QByteArray rest = bytesOf(gap);
    for (qsizetype at = 0; commas && at >= 0 && at < rest.size(); ++at) {
        if (rest[at] == ',') {
            rest.remove(at, 1);
            break;
        }
        if (rest[at] == '/') {
            const bool block = rest.mid(at, 2) == "/*";
            const qsizetype end = block ? rest.indexOf("*/", at + 2) : rest.indexOf('\n', at);
            at = end < 0 ? rest.size() : end + (block ? 1 : 0);
        }
    }
    return rest.trimmed().isEmpty() ? QByteArray() : rest;
}

/// The blank space from the start of the line to `offset`, if there is nothing else.
std::optional<QByteArray> indentationAt(std::string_view text, std::size_t offset)
{
    const std::size_t last = text.substr(0, offset).find_last_not_of(" \t");
    if (last != std::string_view::npos && text[last] != '\n' && text[last] != '\r')
        return std::nullopt;
    return bytesOf(Span{last + 1, offset}.in(text));
}

QByteArray usualCommaGap(const LevelSource& source, const std::vector<Span>& items)
{
    const std::string_view text = source.view();
    if (items.size() > 1 && trimmed(gapAfter(text, items, items.size() - 2)) == ",")
        return bytesOf(gapAfter(text, items, items.size() - 2));
    const auto indentation = indentationAt(text, items.back().begin);
    return indentation ? ',' + source.newline() + *indentation : QByteArray(", ");
}

/// The text from the first old item to the last, rewritten. Gaps stay where they are while items move.
QByteArray rewrittenList(std::string_view text, const ListLayout& layout, const std::vector<ListItem>& items)
{
    std::vector<std::size_t> kept;
    for (const ListItem& item : items) {
        if (item.origin)
            kept.push_back(*item.origin);
    }
    std::ranges::sort(kept);
    QByteArray result;
    std::size_t gap = 0;
    const auto dropGapsBefore = [&](std::size_t place) {
        for (; gap < place; ++gap) {
            if (layout.keepsRemarks)
                result += remarksIn(gapAfter(text, layout.items, gap), layout.commas);
        }
    };
    auto place = kept.begin();
    for (const ListItem& item : items) {
        if (item.origin && place != kept.begin())
            result += bytesOf(gapAfter(text, layout.items, gap++));
        else if (&item != items.data())
            result += layout.usualGap;
        const qsizetype size = result.size();
        if (item.origin)
            dropGapsBefore(*place++);
        // A blank line keeps the comment of a deleted level from becoming the name of the next.
        if (const qsizetype end = result.lastIndexOf('\n'); end >= size && !layout.blankLine.isEmpty())
            result.insert(end + 1, layout.blankLine);
        result += item.text;
    }
    dropGapsBefore(layout.items.size() - 1);
    return result;
}

ListLayout rowLayout(const LevelSource& source, const LevelPlace& place)
{
    ListLayout layout{.commas = place.quotedRows, .keepsRemarks = place.quotedRows};
    const std::size_t quote = place.quotedRows ? 1 : 0;
    for (const RowPlace& row : place.rows)
        layout.items.push_back({row.span.begin - quote, row.span.end + quote});
    const char stringQuote = place.rows.front().spelling.quote;
    if (place.quotedRows) {
        layout.usualGap = usualCommaGap(source, layout.items);
    } else if (layout.items.size() > 1) {
        const std::string_view gap = gapAfter(source.view(), layout.items, 0);
        layout.usualGap = bytesOf(gap.substr(std::min(gap.find_first_not_of(" \t"), gap.size())));
    } else if (stringQuote == '"' || stringQuote == '\'') {
        layout.usualGap = "\\n";
    } else {
        layout.usualGap = source.newline() + indentationAt(source.view(), layout.items[0].begin).value_or("");
    }
    return layout;
}

std::pair<Span, QByteArray> rewrittenPlan(const LevelSource& source, const LevelPlace& place,
                                          const Plan& plan)
{
    const ListLayout layout = rowLayout(source, place);
    const Plan& old = place.original.plan;
    const qsizetype back = commonEnds(old.rows, plan.rows).second;
    std::vector<ListItem> items;
    for (int y = 0; y < plan.height(); ++y) {
        const bool inTail = y >= plan.height() - back;
        const int from = inTail ? y + old.height() - plan.height() : y;
        const bool isOld = inTail || from < old.height() - back;
        const RowPlace& row = place.rows[std::min(from, old.height() - 1)];
        const std::string_view oldText = isOld ? row.span.in(source.view()) : std::string_view();
        QByteArray cells = isOld && old.rows[from] == plan.rows[y]
                               ? bytesOf(oldText)
                               : row.spelling.respelled(oldText, plan.rows[y]);
        if (place.quotedRows)
            cells = row.spelling.quote + cells + row.spelling.quote;
        items.push_back({cells, isOld ? std::optional<std::size_t>(from) : std::nullopt});
    }
    // A string needs a line break to be seen as a plan.
    if (plan.height() == 1 && old.height() > 1 && !place.quotedRows && place.rows[0].spelling.quote != 0)
        items[0].text += layout.usualGap;
    return {{layout.items.front().begin, layout.items.back().end},
            rewrittenList(source.view(), layout, items)};
}

using TextChanges = std::vector<std::pair<Span, QByteArray>>;

void addLevelChanges(TextChanges& changes, const LevelSource& source, const LevelPlace& place,
                     const LevelEntry& level)
{
    if (level.name != place.original.name && place.whyNameIsFixed.isEmpty())
        changes.emplace_back(place.name, place.nameOpening + place.nameSpelling.spelled(rowOf(level.name)) +
                                             place.nameClosing);
    if (level.plan != place.original.plan)
        changes.push_back(
            rewrittenPlan(source, place,
                          place.quotedRows ? level.plan : withoutEmptyRows(level.plan, level.edition.empty)));
}

QByteArray withChanges(std::string_view text, Span range, TextChanges changes)
{
    std::ranges::sort(changes, {},
                      [](const auto& change) { return std::pair(change.first.begin, change.first.end); });
    QByteArray result;
    for (const auto& [span, replacement] : changes) {
        result += bytesOf(Span{range.begin, span.begin}.in(text)) + replacement;
        range.begin = span.end;
    }
    return result + bytesOf(range.in(text));
}

TextChanges listChange(const LevelSource& source, const std::vector<LevelEntry>& levels)
{
    ListLayout layout{.commas = source.commaList, .blankLine = source.commaList ? source.newline() : ""};
    for (const LevelPlace& place : source.places)
        layout.items.push_back(place.item);
    layout.usualGap = source.commaList ? usualCommaGap(source, layout.items) : source.newline().repeated(2);
    std::vector<ListItem> items;
    for (const LevelEntry& level : levels) {
        const LevelPlace* own = source.placeOf(level.id);
        const LevelPlace* model = own != nullptr ? own : source.placeOf(level.modelId);
        if (model == nullptr)
            model = &source.places.back();
        TextChanges changes;
        addLevelChanges(changes, source, *model, level);
        items.push_back({withChanges(source.view(), model->item, std::move(changes))});
        if (own != nullptr)
            items.back().origin = own - source.places.data();
    }
    return {
        {{layout.items.front().begin, layout.items.back().end}, rewrittenList(source.view(), layout, items)}};
}

} // namespace

QByteArray LevelSource::newline() const
{
    const std::size_t end = view().find_first_of("\r\n");
    if (end == std::string_view::npos || view()[end] == '\n')
        return "\n";
    return view().substr(end).starts_with("\r\n") ? "\r\n" : "\r";
}

const LevelPlace* LevelSource::placeOf(int id) const
{
    if (id >= 0 && std::cmp_less(id, places.size()) && places[id].original.id == id)
        return &places[id];
    const auto found =
        std::ranges::find(places, id, [](const LevelPlace& place) { return place.original.id; });
    return found == places.end() ? nullptr : &*found;
}

QByteArray LevelSource::bytesWith(const std::vector<LevelEntry>& levels) const
{
    const auto sameLevel = [](const LevelEntry& level, const LevelPlace& place) {
        return level.id == place.original.id;
    };
    TextChanges changes;
    if (std::ranges::equal(levels, places, sameLevel)) {
        for (std::size_t index = 0; index < levels.size(); ++index)
            addLevelChanges(changes, *this, places[index], levels[index]);
    } else if (whyListIsFixed.isEmpty()) {
        changes = listChange(*this, levels);
    } else {
        throw InputError(whyListIsFixed.toStdString());
    }
    return encoding.encode(changes.empty() ? text
                                           : withChanges(view(), {0, view().size()}, std::move(changes)));
}

Location locationIn(std::string_view text, std::size_t offset)
{
    Location where{"", 1, 1};
    for (std::size_t at = 0; at < offset && at < text.size(); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) {
            ++where.line;
            where.column = 1;
        } else if ((text[at] & 0xC0) != 0x80) {
            ++where.column;
        }
    }
    return where;
}

Plan withoutEmptyRows(Plan plan, char32_t empty)
{
    for (Row& row : plan.rows) {
        if (row.isEmpty())
            row.append(empty);
    }
    return plan;
}

} // namespace loopscope
