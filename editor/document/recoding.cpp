#include "editor/document/recoding.h"

#include <QCoreApplication>

#include <algorithm>
#include <set>

namespace loopscope {
namespace {

struct RecodingText {
    Q_DECLARE_TR_FUNCTIONS(RecodingText)
};

/// Hands out each character of the new legend once.
class CharacterPool {
public:
    bool take(char32_t character) { return character != noCell && m_taken.insert(character).second; }

    /// One that neither edition has, and that needs no escape in source code.
    template <typename Predicate>
    char32_t takeSpareFor(char32_t replaced, const Predicate& isInUse)
    {
        constexpr std::u32string_view plain = U"%&?~^_ABCDEFGHIJKLNPQRSTUWYZ";
        for (;; ++m_tried) {
            const auto spare =
                static_cast<char32_t>(m_tried < plain.size() ? plain[m_tried] : U'À' + m_tried);
            if (!isInUse(spare) && take(spare)) {
                m_swaps << RecodingText::tr("%1 became %2")
                               .arg(quotedCharacter(replaced), quotedCharacter(spare));
                return spare;
            }
        }
    }

    QStringList notes() const
    {
        if (m_swaps.isEmpty())
            return {};
        return {RecodingText::tr("%1, so as not to be taken for something else").arg(listOfFew(m_swaps))};
    }

private:
    std::set<char32_t> m_taken;
    std::size_t m_tried = 0;
    QStringList m_swaps;
};

} // namespace

Recoding Recoding::toStandard(const CharacterCounts& used, const Legend& from)
{
    Recoding recoding;
    CharacterPool pool;
    if (from.isOwn()) {
        for (const char32_t character : used.characters())
            recoding.characters[character] = character;
        return recoding;
    }
    if (from.edition().empty == ' ' && used.of(' ') > 0 && used.of('.') > 0) {
        for (const char32_t kept : {U' ', U'.'})
            pool.take(recoding.characters[kept] = kept);
        recoding.notes << RecodingText::tr(
            "'.' is a character of the file's own, so its empty cells stay spaces");
    }
    const auto assign = [&](const auto& choose) {
        for (const char32_t character : used.commonestFirst()) {
            if (!recoding.characters.contains(character) && pool.take(choose(character)))
                recoding.characters[character] = choose(character);
        }
    };
    assign([&](char32_t character) { return from.kindOf(character) ? from.toStandard(character) : noCell; });
    assign(std::identity());
    const auto isInUse = [&](char32_t spare) { return used.of(spare) > 0 || from.kindOf(spare); };
    for (const char32_t character : used.characters()) {
        if (!recoding.characters.contains(character))
            recoding.characters[character] = pool.takeSpareFor(character, isInUse);
    }
    recoding.notes << pool.notes();
    return recoding;
}

Recoding Recoding::between(const CharacterCounts& used, const Legend& from, const Legend& to,
                           const CharacterCounts& present)
{
    Recoding recoding;
    CharacterPool pool;
    for (const char32_t character : used.characters()) {
        const bool isShared = from.isOwn() && to.isOwn() && from.kindOf(character) != Kind::Empty;
        if (isShared || (from.kindOf(character) && from.kindOf(character) == to.kindOf(character)))
            pool.take(recoding.characters[character] = character);
    }
    const auto isInUse = [&](char32_t spare) {
        return used.of(spare) + present.of(spare) > 0 || to.kindOf(spare);
    };
    for (const char32_t character : used.commonestFirst()) {
        if (recoding.characters.contains(character))
            continue;
        const auto kind = from.kindOf(character);
        char32_t& written = recoding.characters[character] = kind ? to.characterFor(*kind) : noCell;
        if (pool.take(written))
            continue;
        // If another character has taken the usual one for this kind, this one needs a rule. That rule must
        // not change the meaning of cells that the target has already.
        const bool needsMeaning = written != noCell;
        const bool canStay = !to.kindOf(character) && !QChar::isSpace(character) &&
                             (!needsMeaning || present.of(character) == 0);
        written = canStay && pool.take(character) ? character : pool.takeSpareFor(character, isInUse);
        if (needsMeaning)
            recoding.newMeanings[written] = *kind;
    }
    recoding.notes = pool.notes();
    return recoding;
}

char32_t Recoding::of(char32_t character) const
{
    const auto found = characters.find(character);
    return found == characters.end() ? character : found->second;
}

Plan Recoding::applied(Plan plan) const
{
    if (std::ranges::all_of(characters, [](const auto& change) { return change.first == change.second; }))
        return plan;
    std::array<char32_t, 128> ascii{};
    for (char32_t character = 0; character < ascii.size(); ++character)
        ascii[character] = of(character);
    for (Row& row : plan.rows) {
        for (char32_t& character : row)
            character = character < ascii.size() ? ascii[character] : of(character);
    }
    return plan;
}

QString listOfFew(const QStringList& items)
{
    constexpr int mostNamed = 12;
    return items.mid(0, mostNamed).join(", ") + (items.size() > mostNamed ? ", ..." : "");
}

QString listOfCharacters(const std::vector<char32_t>& characters)
{
    QStringList names;
    for (const char32_t character : std::set(characters.begin(), characters.end()))
        names << quotedCharacter(character);
    return listOfFew(names);
}

} // namespace loopscope
