#include "editor/files/source/list_rewriting.h"

#include "editor/files/file_io.h"

#include <algorithm>

namespace loopscope {
namespace {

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

} // namespace

std::string_view gapAfter(std::string_view text, const std::vector<Span>& items, std::size_t index)
{
    return Span{items[index].end, items[index + 1].begin}.in(text);
}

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

} // namespace loopscope
