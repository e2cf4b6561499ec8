#pragma once

#include "core/text/phrase.h"

#include <vector>

namespace loopscope {

/// "a or b or c", in the user's language. There must be at least one.
inline std::string joinedByOr(const std::vector<std::string>& alternatives)
{
    std::string text = alternatives.front();
    for (std::size_t index = 1; index < alternatives.size(); ++index)
        text = phrase("%1 or %2", text, alternatives[index]);
    return text;
}

} // namespace loopscope
