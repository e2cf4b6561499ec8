#pragma once

#include <initializer_list>
#include <string>
#include <type_traits>

namespace loopscope {

/// tr() for code that has no Qt or that works in std::string. Qt's lupdate finds these texts with the rest.
class Phrase {
#ifdef SEEN_ONLY_BY_LUPDATE
    Q_DECLARE_TR_FUNCTIONS(Phrase)
#endif
public:
    using Translator = std::string (*)(const char* english);

    /// Only the window sets one, so the commands' output is the same in every language. Null is English.
    static void setTranslator(Translator translator);

    /// `english` in the user's language, with %1 to %9 replaced by text or whole numbers. Give it whole
    /// sentences, as other languages order their words differently.
    template <typename... Arguments>
    static std::string tr(const char* english, const Arguments&... arguments)
    {
        return Phrase(english).text(arguments...);
    }

    /// For tables, which may be made before the language is chosen: text() translates it each time.
    static constexpr Phrase trLater(const char* english) { return Phrase(english); }

    constexpr Phrase() = default;

    bool isEmpty() const { return m_english == nullptr; }

    template <typename... Arguments>
    std::string text(const Arguments&... arguments) const
    {
        return filled({asText(arguments)...});
    }

private:
    explicit constexpr Phrase(const char* english) : m_english(english) {}

    template <typename Argument>
    static std::string asText(const Argument& argument)
    {
        if constexpr (std::is_integral_v<Argument>)
            return std::to_string(argument);
        else
            return std::string(argument);
    }

    std::string filled(std::initializer_list<std::string> arguments) const;

    const char* m_english = nullptr;
};

} // namespace loopscope
