#include "editor/document/legend.h"

#include "editor/document/number_cells.h"

namespace loopscope {

QString kindTitle(Kind kind)
{
    return QString::fromStdString(infoOf(kind).title.text());
}

QString kindKeyword(Kind kind)
{
    return QString::fromStdString(std::string(infoOf(kind).keyword));
}

std::optional<Kind> kindFromKeyword(const QString& keyword)
{
    const QString wanted = keyword.trimmed().toLower().replace(' ', '-').replace('_', '-');
    for (const Kind kind : allKinds()) {
        if (kindKeyword(kind) == wanted)
            return kind;
    }
    return std::nullopt;
}

QString quotedCharacter(char32_t character)
{
    if (numberOf(character))
        return labelOf(character);
    if (character == ' ' || (QChar::isPrint(character) && !QChar::isSpace(character)))
        return '\'' + textOf(character) + '\'';
    return "U+" + QString::number(character, 16).toUpper().rightJustified(4, '0');
}

Edition Edition::of(const CharacterCounts& counts)
{
    const bool spaced =
        counts.of(' ') > counts.of('.') || (counts.of('.') == 0 && counts.ofAny("x!") > counts.ofAny("#+"));
    Edition edition;
    if (spaced) {
        edition.empty = ' ';
        edition.wall = counts.of('#') > counts.of('x') ? '#' : 'x';
        edition.lava = edition.wall == '#' && counts.of('+') > counts.of('!') ? '+' : '!';
    } else if (counts.ofAny("#+") == 0 && counts.of('x') > 2) {
        edition.wall = 'x';
        edition.lava = '!';
    }
    return edition;
}

Rules FileRules::forEdition(const Edition& edition) const
{
    return {runSpeed, gravity, jumpSpeed, lavaBelow.value_or(hasOwnLegend || edition.isSecond()), mechanics};
}

Legend::Legend(Edition edition, std::map<char32_t, Kind> meanings)
    : m_edition(edition), m_meanings(std::move(meanings))
{
    index();
}

Legend::Legend(Edition edition, const FileRules& rules, std::vector<char32_t> alphabet)
    : m_edition(edition),
      m_meanings(rules.meanings),
      m_looks(rules.looks),
      m_alphabet(std::move(alphabet)),
      m_isOwn(rules.hasOwnLegend),
      m_isPlayable(rules.isPlayable),
      m_mechanics(rules.mechanics)
{
    index();
}

void Legend::index()
{
    for (const Kind kind : allKinds()) {
        if (const char32_t character = editionCharacter(kind); character != noCell)
            m_ascii.at(character) = kind;
    }
    for (const auto& [character, kind] : m_meanings) {
        if (character < m_ascii.size())
            m_ascii[character] = kind;
    }
    // What the file already uses comes before what the book would.
    const auto offer = [this](char32_t character) {
        if (const auto kind = kindOf(character); kind && characterFor(*kind) == noCell)
            m_usual.at(static_cast<std::size_t>(*kind)) = character;
    };
    for (const Kind kind : allKinds()) {
        if (kindOf(editionCharacter(kind)) == kind &&
            std::ranges::count(m_alphabet, editionCharacter(kind)) > 0)
            offer(editionCharacter(kind));
    }
    std::ranges::for_each(m_alphabet, offer);
    for (const Kind kind : allKinds()) {
        if (kindOf(editionCharacter(kind)) == kind)
            offer(editionCharacter(kind));
    }
    for (const auto& entry : m_meanings)
        offer(entry.first);
}

const Look& Legend::lookOf(char32_t character) const
{
    static const Look usual;
    const auto found = m_looks.find(character);
    return found == m_looks.end() ? usual : found->second;
}

bool Legend::hasOwnLook(char32_t character) const
{
    const auto kind = kindOf(character);
    const Look& look = lookOf(character);
    if (!kind || look.colour.isValid() || !look.picture.isNull())
        return character != noCell;
    if (character == editionCharacter(*kind))
        return false;
    return character != characterFor(*kind) || (!m_isPlayable && *kind > Kind::Wall);
}

QString Legend::titleOf(char32_t character) const
{
    const auto kind = kindOf(character);
    const QString& name = lookOf(character).name;
    return name.isEmpty() && kind ? kindTitle(*kind) : name;
}

std::optional<Kind> Legend::ownKind(char32_t character) const
{
    const auto found = m_meanings.find(character);
    return found == m_meanings.end() ? std::nullopt : std::optional(found->second);
}

char32_t Legend::editionCharacter(Kind kind) const
{
    if (m_isOwn || !isOfTheBook(kind))
        return noCell;
    switch (kind) {
    case Kind::Empty:
        return m_edition.empty;
    case Kind::Wall:
        return m_edition.wall;
    case Kind::Lava:
        return m_edition.lava;
    default:
        return kind == Kind::Monster && m_edition.isSecond() ? noCell
                                                             : static_cast<char32_t>(standardCharacter(kind));
    }
}

char32_t Legend::characterFor(Kind kind) const
{
    return m_usual.at(static_cast<std::size_t>(kind));
}

char32_t Legend::empty() const
{
    const char32_t character = characterFor(Kind::Empty);
    if (character != noCell)
        return character;
    return m_isOwn && !m_alphabet.empty() ? m_alphabet.front() : m_edition.empty;
}

std::vector<char32_t> Legend::characters() const
{
    std::vector<char32_t> all;
    const auto add = [&](char32_t character) {
        if (character != noCell && std::ranges::find(all, character) == all.end())
            all.push_back(character);
    };
    for (const Kind kind : allKinds()) {
        // The book's character is left out if the file has one of its own for the same thing.
        const char32_t character = editionCharacter(kind);
        add(m_isOwn || kindOf(character) == kind ? characterFor(kind) : character);
    }
    if (m_isOwn)
        std::ranges::for_each(m_alphabet, add);
    for (const auto& entry : m_meanings)
        add(entry.first);
    for (const auto& entry : m_looks)
        add(entry.first);
    return all;
}

char32_t Legend::toStandard(char32_t character) const
{
    const auto kind = kindOf(character);
    const bool ofTheBook = standardKind(character) || character == m_edition.empty ||
                           character == m_edition.wall || character == m_edition.lava;
    return kind && isOfTheBook(*kind) && ofTheBook && !m_isOwn
               ? static_cast<char32_t>(standardCharacter(*kind))
               : character;
}

char32_t Legend::fromStandard(char32_t character) const
{
    const auto kind = standardKind(character);
    return kind && characterFor(*kind) != noCell ? characterFor(*kind) : character;
}

} // namespace loopscope
