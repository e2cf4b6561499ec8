#pragma once

#include <QList>
#include <QRect>
#include <QString>

#include <array>
#include <map>
#include <vector>

namespace loopscope {

/// Rows are shared between copies until written to, so a copy of the largest plan takes microseconds.
using Row = QList<char32_t>;

/// What lies past the end of a row.
inline constexpr char32_t noCell = 0;

/// A level as it is written: one code point a cell, in rows that may differ in length.
struct Plan {
    std::vector<Row> rows;

    static Plan filled(QSize size, char32_t character);
    /// A row a line, exactly as given.
    static Plan fromText(const QString& text);
    QString toText() const;

    /// The first row's, as in the game.
    int width() const { return rows.empty() ? 0 : static_cast<int>(rows.front().size()); }
    int height() const { return static_cast<int>(rows.size()); }
    /// Holds the longest row.
    QRect bounds() const;
    bool isRagged() const;
    bool contains(char32_t character) const;

    char32_t at(QPoint cell) const
    {
        const bool inside =
            cell.y() >= 0 && cell.y() < height() && cell.x() >= 0 && cell.x() < rows[cell.y()].size();
        return inside ? rows[cell.y()].at(cell.x()) : noCell;
    }

    bool operator==(const Plan&) const = default;
};

QString textOf(char32_t character);
QString textOf(const Row& row);
Row rowOf(QStringView text);

/// The smallest rectangle outside which two plans agree.
QRect changedArea(const Plan& before, const Plan& after);

/// How many items two sequences share at the front, and then at the back.
template <typename Sequence>
std::pair<qsizetype, qsizetype> commonEnds(const Sequence& a, const Sequence& b)
{
    const qsizetype front = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
    const auto last = std::mismatch(a.rbegin(), a.rend() - front, b.rbegin(), b.rend() - front).first;
    return {front, last - a.rbegin()};
}

/// No list of characters is longer than this.
inline constexpr std::size_t mostCharactersListed = 500;

/// How often each character occurs.
class CharacterCounts {
public:
    CharacterCounts() = default;
    explicit CharacterCounts(const Plan& plan);

    void add(const CharacterCounts& other);
    qint64 of(char32_t character) const;
    qint64 ofAny(std::string_view characters) const;
    qint64 total() const { return m_total; }
    /// In code point order.
    std::vector<char32_t> characters() const;
    std::vector<char32_t> commonestFirst(std::size_t most = SIZE_MAX) const;

private:
    std::array<qint64, 128> m_ascii{};
    std::map<char32_t, qint64> m_others;
    qint64 m_total = 0;
};

} // namespace loopscope
