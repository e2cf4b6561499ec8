#pragma once

#include "editor/formats/source/spelling.h"

#include <optional>

namespace loopscope {

/// An item of a list that is being rewritten, and which of the old items it is, if any.
struct ListItem {
    QByteArray text;
    std::optional<std::size_t> origin;
    QByteArray comments; ///< for one without an origin, as commentsAfterItem() gave them
};

/// What stands between the items of a list: of rows, or of levels.
struct ListLayout {
    std::vector<Span> items;
    QByteArray usualGap;
    bool commas = false;
    bool keepsLeftovers = true; ///< other text in a gap stays when the item before it is deleted
    QByteArray blankLine;
    QByteArray lineBreak;      ///< with the items' indentation
    bool ownsComments = false; ///< the comments on an item's last line are deleted with it
};

std::string_view gapAfter(std::string_view text, const std::vector<Span>& items, std::size_t index);

/// The comments on the last line of an item that ends at `end`, with a comma where it stands among them.
QByteArray commentsAfterItem(std::string_view text, std::size_t end, std::optional<std::size_t> nextItem);
/// Where the comments start that lead, with no blank line, up to the item after `gap`; its end if there are
/// none. Code that is commented out belongs to no item.
std::size_t startOfCommentsAbove(std::string_view text, Span gap);

/// Returns the span that holds the old items, and its new text. In a list with commas, the comments on
/// an item's last line move with it. The rest of each gap stays where it is.
std::pair<Span, QByteArray> rewrittenList(std::string_view text, const ListLayout& layout,
                                          const std::vector<ListItem>& items);

} // namespace loopscope
