#include "editor/document/plan_edits.h"

#include "core/limits.h"
#include "editor/document/number_cells.h"
#include "editor/document/recoding.h"

#include <algorithm>
#include <loopscope/error.h>

namespace loopscope {
namespace {

void paintRun(Row& row, int left, int end, char32_t character, char32_t empty)
{
    if (character == empty)
        end = std::min(end, static_cast<int>(row.size()));
    if (end <= left)
        return;
    if (row.size() < end)
        row.resize(end, empty);
    std::fill(row.begin() + left, row.begin() + end, character);
}

void removePlayers(Plan& plan, const Legend& legend)
{
    for (const char32_t character : legend.characters()) {
        if (legend.playsAs(character) == Kind::Player)
            replaceCharacter(plan, character, legend.empty());
    }
}

template <typename Predicate>
CellSet cellsWhere(const Plan& plan, const Predicate& isWanted)
{
    std::vector<CellSet::Run> runs;
    for (int y = 0; y < plan.height(); ++y) {
        const Row& row = plan.rows[y];
        for (auto first = row.begin(); (first = std::find_if(first, row.end(), isWanted)) != row.end();) {
            const auto end = std::find_if_not(first, row.end(), isWanted);
            runs.push_back({y, static_cast<int>(first - row.begin()), static_cast<int>(end - row.begin())});
            first = end;
        }
    }
    return CellSet(std::move(runs));
}

/// Empty unless the text is numbers.
Plan pastedNumbers(const QString& text)
{
    try {
        return numbersFromText(text);
    } catch (const InputError&) {
        return {};
    }
}

/// Spaces beside dots are mostly indentation. In Sokoban they are floor, and the dots are goals.
bool pastedSpacesAreCells(const QString& text, const Legend& legend)
{
    if (!text.contains('.'))
        return text.contains(' ');
    qsizetype inner = 0;
    for (const QStringView line : QStringView(text).split('\n'))
        inner += line.trimmed().count(u' ');
    return inner > (legend.edition().empty == ' ' ? 0 : text.count('.'));
}

/// Rows copied out of source code bring their indentation, quotes and commas along.
QString bareRows(QString text, bool spaced)
{
    QStringList lines = text.replace("\r\n", "\n").replace('\r', '\n').split('\n');
    for (QString& line : lines) {
        const QString bare = line.trimmed();
        const qsizetype close = bare.startsWith('"') || bare.startsWith('\'') ? bare.lastIndexOf(bare[0]) : 0;
        line = close > 0 && close >= bare.size() - 3 ? bare.mid(1, close - 1) : spaced ? line : bare;
    }
    while (!lines.isEmpty() && lines.last().isEmpty())
        lines.removeLast();
    while (!lines.isEmpty() && lines.first().isEmpty())
        lines.removeFirst();
    return lines.join('\n');
}

/// The level's own, unless another explains more of the cells.
Edition editionOfPasted(const CharacterCounts& counts, bool spaced, const Legend& legend)
{
    const auto explained = [&](const Edition& edition) {
        const Legend meanings = legend.inEdition(edition);
        qint64 cells = 0;
        for (const char32_t character : counts.characters())
            cells += meanings.kindOf(character) ? counts.of(character) : 0;
        return cells;
    };
    Edition guess = spaced ? Edition::of(counts) : Edition();
    guess.empty = spaced ? ' ' : '.';
    return explained(guess) > explained(legend.edition()) ? guess : legend.edition();
}

} // namespace

void replaceCharacter(Plan& plan, char32_t character, char32_t replacement)
{
    for (Row& row : plan.rows) {
        if (std::count(row.cbegin(), row.cend(), character) > 0)
            std::replace(row.begin(), row.end(), character, replacement);
    }
}

CellSet cellsWith(const Plan& plan, char32_t character)
{
    return cellsWhere(plan, [character](char32_t cell) { return cell == character; });
}

void paintCells(Plan& plan, const CellSet& cells, char32_t character, const Legend& legend)
{
    const CellSet inside = cells.clipped(plan.bounds());
    const char32_t empty = legend.empty();
    if (legend.playsAs(character) == Kind::Player && !inside.isEmpty()) {
        const CellSet::Run last = inside.runs().back();
        removePlayers(plan, legend);
        paintRun(plan.rows[last.y], last.end - 1, last.end, character, empty);
        return;
    }
    for (const CellSet::Run& run : inside.runs())
        paintRun(plan.rows[run.y], run.left, run.end, character, empty);
}

void paintStamp(Plan& plan, const Plan& stamp, const std::vector<QPoint>& corners, const Legend& legend,
                const CellSet& mask)
{
    const QRect bounds = plan.bounds();
    const char32_t empty = legend.empty();
    std::vector<std::pair<QPoint, char32_t>> players;
    for (const QPoint corner : corners) {
        const QRect area = stamp.bounds().translated(corner) & bounds;
        std::vector<std::pair<QPoint, char32_t>> ownPlayers;
        for (int y = area.top(); y <= area.bottom(); ++y) {
            for (int x = area.left(); x <= area.right(); ++x) {
                if (!mask.isEmpty() && !mask.contains({x, y}))
                    continue;
                const char32_t character = stamp.at(QPoint(x, y) - corner);
                if (legend.playsAs(character) == Kind::Player)
                    ownPlayers.emplace_back(QPoint(x, y), character);
                else if (character != noCell && character != plan.at({x, y}))
                    paintRun(plan.rows[y], x, x + 1, character, empty);
            }
        }
        if (!ownPlayers.empty())
            players = std::move(ownPlayers);
    }
    if (!players.empty())
        removePlayers(plan, legend);
    for (const auto& [cell, character] : players)
        paintRun(plan.rows[cell.y()], cell.x(), cell.x() + 1, character, empty);
}

Plan stampOf(const Plan& plan, const CellSet& cells, char32_t empty)
{
    const QRect area = cells.bounds();
    Plan stamp = Plan::filled(area.size(), noCell);
    for (const CellSet::Run& run : cells.runs()) {
        char32_t* target = stamp.rows[run.y - area.top()].data();
        for (int x = run.left; x < run.end; ++x) {
            const char32_t character = plan.at({x, run.y});
            target[x - area.left()] = character == noCell ? empty : character;
        }
    }
    return stamp;
}

CellSet cellsOfStamp(const Plan& stamp)
{
    return cellsWhere(stamp, [](char32_t cell) { return cell != noCell; });
}

Plan rotatedStamp(const Plan& stamp)
{
    Plan turned = Plan::filled(stamp.bounds().size().transposed(), noCell);
    for (int y = 0; y < turned.height(); ++y) {
        for (int x = 0; x < stamp.height(); ++x)
            turned.rows[y][x] = stamp.at({y, stamp.height() - 1 - x});
    }
    return turned;
}

Plan flippedStamp(Plan stamp, Qt::Orientation orientation)
{
    if (orientation == Qt::Vertical) {
        std::ranges::reverse(stamp.rows);
        return stamp;
    }
    for (Row& row : stamp.rows)
        std::ranges::reverse(row);
    return stamp;
}

PastedStamp stampFromText(const QString& text, const Legend& legend, std::optional<Edition> copiedFrom)
{
    if (text.size() > qsizetype{limits::levelSide + 64} * limits::levelSide * 2 ||
        text.count('\n') > limits::levelSide + 2)
        return {};
    const bool spaced = legend.isOwn() ? legend.kindOf(' ') || std::ranges::count(legend.alphabet(), U' ') > 0
                                       : pastedSpacesAreCells(text, legend);
    Plan stamp = numberOf(legend.empty()) ? pastedNumbers(text)
                                          : Plan::fromText(copiedFrom ? text : bareRows(text, spaced));
    const QRect bounds = stamp.bounds();
    if (bounds.isEmpty() || std::max(bounds.width(), bounds.height()) > limits::levelSide)
        return {};
    if (legend.isOwn())
        return {reframed(withoutStrayBlanks(std::move(stamp), legend), bounds, noCell)};
    const Edition theirs = copiedFrom ? *copiedFrom : editionOfPasted(CharacterCounts(stamp), spaced, legend);
    const Legend from = legend.inEdition(theirs);
    stamp = withoutStrayBlanks(std::move(stamp), from);
    if (theirs == legend.edition())
        return {reframed(stamp, bounds, noCell)};
    const Recoding recoding = Recoding::between(CharacterCounts(stamp), from, legend, {});
    return {reframed(recoding.applied(stamp), bounds, noCell), recoding.notes};
}

Plan withoutStrayBlanks(Plan plan, const Legend& legend)
{
    const auto isStray = [&](char32_t character) {
        return (character <= ' ' || QChar::isSpace(character)) && !legend.kindOf(character) &&
               !(legend.isOwn() && std::ranges::count(legend.alphabet(), character) > 0);
    };
    for (Row& row : plan.rows) {
        if (std::any_of(row.cbegin(), row.cend(), isStray))
            std::replace_if(row.begin(), row.end(), isStray, legend.empty());
    }
    return plan;
}

Plan reframed(const Plan& plan, const QRect& area, char32_t empty)
{
    Plan result = Plan::filled(area.size(), empty);
    for (int y = std::max(0, area.top()); y <= std::min(area.bottom(), plan.height() - 1); ++y) {
        const Row& row = plan.rows[y];
        const int left = std::max(0, area.left());
        const int end = std::min(static_cast<int>(row.size()), area.right() + 1);
        if (area.left() == 0 && row.size() == area.width())
            result.rows[y - area.top()] = row;
        else if (left < end)
            std::copy(row.begin() + left, row.begin() + end,
                      result.rows[y - area.top()].begin() + (left - area.left()));
    }
    return result;
}

Plan withRowsInserted(Plan plan, int at, int count, char32_t empty)
{
    at = std::clamp(at, 0, plan.height());
    const auto place = plan.rows.begin() + at;
    if (count > 0)
        plan.rows.insert(place, std::min(count, limits::levelSide - plan.height()), Row(plan.width(), empty));
    else
        plan.rows.erase(place, place + std::min({-count, plan.height() - at, plan.height() - 1}));
    return plan;
}

Plan withColumnsInserted(Plan plan, int at, int count, char32_t empty)
{
    count = std::clamp(count, std::min(0, 1 - plan.width()), limits::levelSide - plan.bounds().width());
    for (Row& row : plan.rows) {
        if (count > 0 && at <= row.size())
            row.insert(at, count, empty);
        else if (count < 0 && at < row.size())
            row.remove(at, std::min<qsizetype>(-count, row.size() - at));
    }
    return plan;
}

Plan withEvenRows(const Plan& plan, char32_t empty)
{
    return reframed(plan,
                    {0, 0, std::max({1, plan.width(), contentArea(plan, empty).right() + 1}), plan.height()},
                    empty);
}

QRect contentArea(const Plan& plan, char32_t empty)
{
    const auto isContent = [empty](char32_t character) { return character != empty; };
    QRect area;
    for (int y = 0; y < plan.height(); ++y) {
        const Row& row = plan.rows[y];
        const auto first = std::ranges::find_if(row, isContent);
        if (first != row.end())
            area |=
                QRect(static_cast<int>(first - row.begin()), y,
                      static_cast<int>(std::find_if(row.rbegin(), row.rend(), isContent).base() - first), 1);
    }
    return area;
}

} // namespace loopscope
