#pragma once

#include "core/game/level.h"
#include "editor/document/plan.h"

#include <QColor>
#include <QImage>

namespace loopscope {

/// For people: "Dripping lava".
QString kindTitle(Kind kind);
/// For files: "dripping-lava".
QString kindKeyword(Kind kind);
std::optional<Kind> kindFromKeyword(const QString& keyword);

/// A character in a message: in quotes, or by its code if it would not be seen.
QString quotedCharacter(char32_t character);

/// The three characters in which the book's editions differ. People mix them, so each is found by itself.
struct Edition {
    char32_t empty = '.';
    char32_t wall = '#';
    char32_t lava = '+';

    static Edition of(const CharacterCounts& counts);

    /// The second edition's game takes unknown characters as empty, and has no monster. The fourth's throws.
    bool isSecond() const { return empty == ' ' || wall == 'x'; }
    bool operator==(const Edition&) const = default;
};

/// How a character is shown, whatever it does.
struct Look {
    QString name;
    QColor colour;  ///< invalid for the usual one
    QString image;  ///< the path of its picture, or of the sheet that holds it
    QRect rect;     ///< its part of that image; null for all of it
    QImage picture; ///< those pixels, or a sprite that the level file itself spells out

    bool operator==(const Look& other) const
    {
        return std::tie(name, colour, image, rect) ==
               std::tie(other.name, other.colour, other.image, other.rect);
    }
};

/// The user's word on what is a level, by the keys that the finder gives.
using Overrules = std::map<QString, bool>;

/// The physics and the meanings of characters that a set of levels shares.
struct FileRules {
    std::map<char32_t, Kind> meanings;
    double runSpeed = Rules().runSpeed;
    double gravity = Rules().gravity;
    double jumpSpeed = Rules().jumpSpeed;
    std::optional<bool> lavaBelow; ///< unset: as in the level's edition
    std::map<char32_t, Look> looks;
    bool hasOwnLegend = false; ///< none of the book's characters means anything unless `meanings` says so
    bool isPlayable = true;
    Overrules overrules;
    Mechanics mechanics;
    QString fromPreset; ///< the preset that these began as, if that only resembles its game

    Rules forEdition(const Edition& edition) const;
    bool operator==(const FileRules&) const = default;
};

/// What each character of a level stands for: its edition's legend, with the file's own meanings on top.
class Legend {
public:
    explicit Legend(Edition edition = {}, std::map<char32_t, Kind> meanings = {});
    /// `alphabet` is the characters of the whole file, the commonest first.
    Legend(Edition edition, const FileRules& rules, std::vector<char32_t> alphabet);

    std::optional<Kind> kindOf(char32_t character) const
    {
        return character < m_ascii.size() ? m_ascii[character] : ownKind(character);
    }
    /// Characters without a meaning, and missing cells, are empty.
    Kind playsAs(char32_t character) const { return kindOf(character).value_or(Kind::Empty); }

    /// noCell if nothing stands for `kind`.
    char32_t characterFor(Kind kind) const;
    char32_t empty() const;
    /// All that the game is known to have: the edition's first.
    std::vector<char32_t> characters() const;
    const Edition& edition() const { return m_edition; }
    /// The same meanings on top of another edition.
    Legend inEdition(const Edition& edition) const { return Legend(edition, m_meanings); }

    /// Whether it owes nothing to the book.
    bool isOwn() const { return m_isOwn; }
    bool isPlayable() const { return m_isPlayable; }
    const Mechanics& mechanics() const { return m_mechanics; }
    /// The first row's length in the book's game, and the longest row's in any other.
    int widthOf(const Plan& plan) const { return m_isOwn ? plan.bounds().width() : plan.width(); }
    const std::vector<char32_t>& alphabet() const { return m_alphabet; }

    const Look& lookOf(char32_t character) const;
    /// False if it is drawn as our game draws its kind. Only one character of each kind is.
    bool hasOwnLook(char32_t character) const;
    /// Its name, or else its kind's; empty if it has neither.
    QString titleOf(char32_t character) const;

    /// To and from the standard legend. Characters of the user's own stay as they are.
    char32_t toStandard(char32_t character) const;
    char32_t fromStandard(char32_t character) const;

    bool operator==(const Legend&) const = default;

private:
    std::optional<Kind> ownKind(char32_t character) const;
    char32_t editionCharacter(Kind kind) const;
    void index();

    Edition m_edition;
    std::map<char32_t, Kind> m_meanings;
    std::map<char32_t, Look> m_looks;
    std::vector<char32_t> m_alphabet;
    bool m_isOwn = false;
    bool m_isPlayable = true;
    std::array<std::optional<Kind>, 128> m_ascii;
    Mechanics m_mechanics;
    std::array<char32_t, Kinds::capacity> m_usual{}; ///< for each kind
};

} // namespace loopscope
