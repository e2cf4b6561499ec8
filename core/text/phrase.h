#pragma once

#include <initializer_list>
#include <string>
#include <type_traits>

// What tr() does, for code that has no Qt or that works in std::string.
namespace loopscope {

using PhraseTranslator = std::string (*)(const char* english);

/// Only the window sets one, so the commands' output is the same in every language. Null is English.
void setPhraseTranslator(PhraseTranslator translator);

namespace detail {

std::string filledPhrase(const char* english, std::initializer_list<std::string> arguments);

template <typename Argument>
std::string phraseArgument(const Argument& argument)
{
    if constexpr (std::is_integral_v<Argument>)
        return std::to_string(argument);
    else
        return std::string(argument);
}

} // namespace detail

/// `english` in the user's language, with %1 to %9 replaced by text or whole numbers. Give it whole
/// sentences, as other languages order their words differently.
template <typename... Arguments>
std::string phrase(const char* english, const Arguments&... arguments)
{
    return detail::filledPhrase(english, {detail::phraseArgument(arguments)...});
}

/// Marks text in a table for the translators. It goes through phrase() where it is shown.
constexpr const char* phraseLater(const char* english)
{
    return english;
}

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
