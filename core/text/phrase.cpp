#include "core/text/phrase.h"

#include <atomic>

namespace loopscope {
namespace {

// The language belongs to the process, as it does in Qt.
std::atomic<Phrase::Translator> phraseTranslator = nullptr;

} // namespace

void Phrase::setTranslator(Translator translator)
{
    phraseTranslator = translator;
}

std::string Phrase::filled(std::initializer_list<std::string> arguments) const
{
    if (isEmpty())
        return {};
    const Translator translate = phraseTranslator;
    const std::string pattern = translate ? translate(m_english) : m_english;
    // The pattern is filled in one pass, so that a "%2" in a user's text stays as it is.
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const auto index = static_cast<std::size_t>(pattern[at + 1] - '1');
        if (pattern[at] == '%' && index < arguments.size()) {
            text += std::data(arguments)[index];
            ++at;
        } else {
            text += pattern[at];
        }
    }
    return text;
}

} // namespace loopscope
