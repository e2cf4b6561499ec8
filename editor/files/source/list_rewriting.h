#pragma once

#include "editor/files/source/spelling.h"

#include <optional>

namespace loopscope {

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
    QByteArray lineBreak;      ///< with the items' indentation
    bool ownsComments = false; ///< the comments on an item's last line are deleted with it
};

std::string_view gapAfter(std::string_view text, const std::vector<Span>& items, std::size_t index);

/// A span of the text that holds the old items, and what replaces it. In a list with commas, the comments on
/// an item's last line move with it. The rest of each gap stays where it is.
std::pair<Span, QByteArray> rewrittenList(std::string_view text, const ListLayout& layout,
                                          const std::vector<ListItem>& items);

} // namespace loopscope
