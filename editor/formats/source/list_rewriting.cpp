#include "editor/formats/source/list_rewriting.h"

#include "core/qt/file_io.h"
#include "core/text/text.h"

#include <algorithm>

namespace loopscope {
namespace {

/// The end of the comment that starts at `at`, or `at`. Between items, no language has code that could be
/// taken for another's comment.
std::size_t pastComment(std::string_view text, std::size_t at)
{
    const std::string_view rest = text.substr(at);
    std::string closer = rest.starts_with("/*") ? "*/" : "";
    if (rest.starts_with("--[[") || rest.starts_with("--[="))
        closer = ']' + std::string(std::min(rest.find_first_not_of('=', 3), rest.size()) - 3, '=') + ']';
    if (!closer.empty()) {
        const std::size_t end = rest.find(closer, 2);
        return end == std::string_view::npos ? at : at + end + closer.size();
    }
    const bool isToLineEnd = rest.starts_with("//") || rest.starts_with("--") || rest.starts_with('#');
    return isToLineEnd ? at + std::min(rest.find_first_of("\r\n"), rest.size()) : at;
}

/// A gap less its comma; nothing, if only blank space is left.
QByteArray leftoverIn(std::string_view gap, bool commas)
{
    QByteArray rest = bytesOf(gap);
    for (std::size_t at = 0; commas && at < gap.size(); at = std::max(at + 1, pastComment(gap, at))) {
        if (gap[at] == ',') {
            rest.remove(static_cast<qsizetype>(at), 1);
            break;
        }
    }
    return rest.trimmed().isEmpty() ? QByteArray() : rest;
}

/// The text between an item and the next, taken apart.
struct ListGap {
    QByteArray beforeComma; ///< these two are the comments on the item's last line
    QByteArray afterComma;
    bool endsLine = false; ///< nothing followed them on that line
    QByteArray rest;
};

std::size_t pastBlanks(std::string_view text, std::size_t at)
{
    return std::min(text.find_first_not_of(" \t", at), text.size());
}

bool isLineEndAt(std::string_view text, std::size_t at)
{
    return at < text.size() && (text[at] == '\n' || text[at] == '\r');
}

/// The end of the comments that start on this line; `at` if there are none.
std::size_t pastComments(std::string_view text, std::size_t at)
{
    for (;;) {
        const std::size_t begin = pastBlanks(text, at);
        const std::size_t end = pastComment(text, begin);
        if (end == begin)
            return at;
        at = end;
    }
}

/// The end of the comma that is next on this line; `at` if there is none.
std::size_t pastComma(std::string_view text, std::size_t at)
{
    const std::size_t comma = pastBlanks(text, at);
    return text.substr(comma).starts_with(',') ? comma + 1 : at;
}

/// The last item's gap: its comma, its comments and its line end, as far as it has them.
Span tailOfList(std::string_view text, std::size_t begin)
{
    const std::size_t end = pastComments(text, pastComma(text, pastComments(text, begin)));
    const std::size_t next = pastBlanks(text, end);
    return {begin, isLineEndAt(text, next) ? next + (text.substr(next).starts_with("\r\n") ? 2 : 1) : end};
}

ListGap withCommentsApart(std::string_view gap, bool isTail)
{
    const std::size_t first = pastComments(gap, 0);
    const bool hasComma = pastComma(gap, first) != first;
    const Span comma = hasComma ? Span{first, pastComma(gap, first)} : Span{};
    std::size_t end = pastComments(gap, comma.end);
    const bool endsLine = isLineEndAt(gap, pastBlanks(gap, end));
    if (!endsLine && !isTail)
        end = comma.end; // they lead up to the next item
    return {bytesOf(gap.substr(0, comma.begin)), bytesOf(Span{comma.end, end}.in(gap)), endsLine,
            bytesOf(comma.in(gap)) + bytesOf(gap.substr(end))};
}

/// `gap`, with the comments of the item that now stands before it.
QByteArray withCommentsOf(const ListGap& owner, const QByteArray& gap, const QByteArray& lineBreak,
                          bool isTail)
{
    if (owner.afterComma.isEmpty())
        return owner.beforeComma + gap;
    const std::string_view view(gap.constData(), gap.size());
    const std::size_t at = pastComma(view, 0);
    const std::size_t next = pastBlanks(view, at);
    const bool needsBreak = !isLineEndAt(view, next) && (owner.endsLine || !isTail);
    return owner.beforeComma + bytesOf(view.substr(0, at)) + owner.afterComma +
           (needsBreak ? lineBreak + bytesOf(view.substr(next)) : bytesOf(view.substr(at)));
}

/// One for each item. `kept` is sorted.
std::vector<ListGap> gapsOfList(std::string_view text, const ListLayout& layout, Span tail,
                                const std::vector<std::size_t>& kept)
{
    std::vector<ListGap> gaps;
    for (std::size_t index = 0; index < layout.items.size(); ++index) {
        const bool isTail = index + 1 == layout.items.size();
        const std::string_view gap = isTail ? tail.in(text) : gapAfter(text, layout.items, index);
        const bool movesComments =
            layout.commas && (layout.ownsComments || std::ranges::binary_search(kept, index));
        gaps.push_back(movesComments ? withCommentsApart(gap, isTail) : ListGap{.rest = bytesOf(gap)});
    }
    return gaps;
}

bool startsWithCommentLine(std::string_view text)
{
    const std::size_t end = pastComments(text, 0);
    return end > 0 && isLineEndAt(text, pastBlanks(text, end));
}

bool looksLikeCode(std::string_view comment)
{
    comment = trimmed(comment);
    return comment.find('`') != std::string_view::npos || comment.find("\",") != std::string_view::npos ||
           comment.find("',") != std::string_view::npos || comment.ends_with("],") ||
           comment.ends_with("},") || comment.ends_with(']') || comment.ends_with('}');
}

bool endsInMidLine(std::string_view text)
{
    const std::size_t last = text.find_last_not_of(" \t");
    return last != std::string_view::npos && !isLineEndAt(text, last);
}

} // namespace

std::string_view gapAfter(std::string_view text, const std::vector<Span>& items, std::size_t index)
{
    return Span{items[index].end, items[index + 1].begin}.in(text);
}

QByteArray commentsAfterItem(std::string_view text, std::size_t end, std::optional<std::size_t> nextItem)
{
    const Span gap = nextItem ? Span{end, *nextItem} : tailOfList(text, end);
    const ListGap parts = withCommentsApart(gap.in(text), !nextItem);
    return parts.beforeComma + ',' + parts.afterComma + (parts.endsLine ? "\n" : "");
}

std::size_t startOfCommentsAbove(std::string_view text, Span gap)
{
    text = text.substr(0, gap.end);
    std::size_t start = gap.end;
    for (std::size_t at = gap.begin; at < text.size();) {
        const std::size_t begin = pastBlanks(text, at);
        const std::size_t end = pastComments(text, begin);
        const std::size_t lineEnd = std::min(text.find_first_of("\r\n", end), text.size());
        const bool isLastLine = lineEnd == text.size();
        const bool endsLineBefore = at == gap.begin && !isLastLine;
        if (endsLineBefore || looksLikeCode(Span{begin, end}.in(text)) || (end == begin && !isLastLine))
            start = gap.end;
        else
            start = std::min(start, begin);
        at = lineEnd + (text.substr(lineEnd).starts_with("\r\n") ? 2 : 1);
    }
    return start;
}

std::pair<Span, QByteArray> rewrittenList(std::string_view text, const ListLayout& layout,
                                          const std::vector<ListItem>& items)
{
    std::vector<std::size_t> kept;
    for (const ListItem& item : items) {
        if (item.origin)
            kept.push_back(*item.origin);
    }
    std::ranges::sort(kept);
    const Span all{layout.items.front().begin, layout.items.back().end};
    const Span tail = layout.commas ? tailOfList(text, all.end) : Span{all.end, all.end};
    const std::vector<ListGap> gaps = gapsOfList(text, layout, tail, kept);
    std::size_t gap = 0;
    const auto leftoversBefore = [&](std::size_t place) {
        QByteArray leftovers;
        for (; gap < place; ++gap) {
            if (layout.keepsLeftovers)
                leftovers += leftoverIn(std::string_view(gaps[gap].rest.constData(), gaps[gap].rest.size()),
                                        layout.commas);
        }
        return leftovers;
    };
    QByteArray result;
    ListGap previous;
    auto place = kept.begin();
    for (const ListItem& item : items) {
        const bool isFirst = &item == items.data();
        if (!isFirst)
            result += withCommentsOf(
                previous, item.origin && place != kept.begin() ? gaps[gap++].rest : layout.usualGap,
                layout.lineBreak, false);
        QByteArray leftovers = item.origin ? leftoversBefore(*place++) : QByteArray();
        // A blank line keeps a comment that is left behind from becoming the name of the next level.
        if (const qsizetype end = leftovers.lastIndexOf('\n'); end >= 0)
            leftovers.insert(end + 1, layout.blankLine);
        result += leftovers;
        // A name must not end the line before, or it would be read as a comment on that line.
        if (layout.commas && startsWithCommentLine(viewOf(item.text)) &&
            endsInMidLine(result.isEmpty() ? text.substr(0, all.begin)
                                           : std::string_view(result.constData(), result.size())))
            result += layout.lineBreak;
        result += item.text;
        previous = item.origin ? gaps[*item.origin] : withCommentsApart(viewOf(item.comments), true);
    }
    result +=
        withCommentsOf(previous, leftoversBefore(gaps.size() - 1) + gaps.back().rest, layout.lineBreak, true);
    return {{all.begin, tail.end}, result};
}

} // namespace loopscope
