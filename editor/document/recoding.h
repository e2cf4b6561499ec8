#pragma once

#include "editor/document/legend.h"

#include <QStringList>

namespace loopscope {

/// How a level's characters are written in another legend. No two of them become the same.
struct Recoding {
    /// Into the standard legend, for printing and exports. Characters of the user's own stay as they are,
    /// unless one of the book's takes their place. If there are dots as well as empty spaces, both stay.
    static Recoding toStandard(const CharacterCounts& used, const Legend& from);
    /// Into a file whose levels use the characters `present`. Every character keeps its meaning, or its lack
    /// of one.
    static Recoding between(const CharacterCounts& used, const Legend& from, const Legend& to,
                            const CharacterCounts& present);

    char32_t of(char32_t character) const;
    Plan applied(Plan plan) const;

    std::map<char32_t, char32_t> characters; ///< every one that is used
    std::map<char32_t, Kind> newMeanings;    ///< what between() needs the file's rules to say
    QStringList notes;
};

/// These two are for messages. They name the first few, and end in an ellipsis if there are more.
QString listOfFew(const QStringList& items);
QString listOfCharacters(const std::vector<char32_t>& characters);

} // namespace loopscope
