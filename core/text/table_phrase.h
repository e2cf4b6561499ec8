#pragma once

#include "core/text/phrase.h"

namespace loopscope {

/// Text in a table that may be made before the language is chosen. It is translated each time it is read.
class TablePhrase {
public:
    /// Takes a phraseLater().
    constexpr TablePhrase(const char* english = nullptr) : m_english(english) {}

    bool isEmpty() const { return m_english == nullptr; }
    std::string text() const { return isEmpty() ? std::string() : phrase(m_english); }

private:
    const char* m_english;
};

} // namespace loopscope
