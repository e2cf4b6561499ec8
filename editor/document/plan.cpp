#include "editor/document/plan.h"

#include <algorithm>

namespace loopscope {

Plan Plan::filled(QSize size, char32_t character)
{
    return {std::vector<Row>(size.height(), Row(size.width(), character))};
}

Plan Plan::fromText(const QString& text)
{
    Plan plan;
    for (const QStringView line : QStringView(text).split('\n'))
        plan.rows.push_back(rowOf(line));
    return plan;
}

QString Plan::toText() const
{
    QString text;
    for (const Row& row : rows)
        text += textOf(row) + '\n';
    text.chop(1);
    return text;
}

QRect Plan::bounds() const
{
    qsizetype longest = 0;
    for (const Row& row : rows)
        longest = std::max(longest, row.size());
    return {0, 0, static_cast<int>(longest), height()};
}

bool Plan::isRagged() const
{
    return std::ranges::any_of(rows, [this](const Row& row) { return row.size() != width(); });
}

bool Plan::contains(char32_t character) const
{
    return std::ranges::any_of(rows, [character](const Row& row) { return row.contains(character); });
}

QString textOf(char32_t character)
{
    return QStringView(QChar::fromUcs4(character)).toString();
}

QString textOf(const Row& row)
{
    QString text;
    text.reserve(row.size());
    for (const char32_t character : row) {
        if (QChar::requiresSurrogates(character))
            text += textOf(character);
        else
            text += QChar(static_cast<char16_t>(character));
    }
    return text;
}

Row rowOf(QStringView text)
{
    const QList<uint> points = text.toUcs4();
    return {points.begin(), points.end()};
}

QRect changedArea(const Plan& before, const Plan& after)
{
    if (before.height() != after.height() || before.width() != after.width())
        return before.bounds() | after.bounds();
    QRect area;
    for (int y = 0; y < after.height(); ++y) {
        const Row& a = before.rows[y];
        const Row& b = after.rows[y];
        if (a.constData() == b.constData() && a.size() == b.size())
            continue;
        const auto [front, back] = commonEnds(a, b);
        const qsizetype end = a.size() == b.size() ? a.size() - back : std::max(a.size(), b.size());
        if (end > front)
            area |= QRect(static_cast<int>(front), y, static_cast<int>(end - front), 1);
    }
    return area;
}

CharacterCounts::CharacterCounts(const Plan& plan)
{
    for (const Row& row : plan.rows) {
        m_total += row.size();
        for (const char32_t character : row)
            ++(character < m_ascii.size() ? m_ascii[character] : m_others[character]);
    }
}

void CharacterCounts::add(const CharacterCounts& other)
{
    m_total += other.m_total;
    std::ranges::transform(m_ascii, other.m_ascii, m_ascii.begin(), std::plus());
    for (const auto& [character, count] : other.m_others)
        m_others[character] += count;
}

qint64 CharacterCounts::of(char32_t character) const
{
    if (character < m_ascii.size())
        return m_ascii[character];
    const auto found = m_others.find(character);
    return found == m_others.end() ? 0 : found->second;
}

qint64 CharacterCounts::ofAny(std::string_view characters) const
{
    qint64 count = 0;
    for (const unsigned char character : characters)
        count += of(character);
    return count;
}

std::vector<char32_t> CharacterCounts::characters() const
{
    std::vector<char32_t> found;
    for (char32_t character = 0; character < m_ascii.size(); ++character) {
        if (m_ascii[character] > 0)
            found.push_back(character);
    }
    for (const auto& entry : m_others)
        found.push_back(entry.first);
    return found;
}

std::vector<char32_t> CharacterCounts::commonestFirst(std::size_t most) const
{
    std::vector<char32_t> found = characters();
    std::ranges::stable_sort(found, std::greater(), [this](char32_t character) { return of(character); });
    found.resize(std::min(found.size(), most));
    return found;
}

} // namespace loopscope
