#include "core/game/level.h"

#include "core/limits.h"
#include "core/random.h"
#include "core/text/phrase.h"
#include "core/text/text.h"

#include <loopscope/error.h>

#include <algorithm>
#include <numbers>

namespace loopscope {
namespace {

void checkLevelSize(std::size_t width, std::size_t height)
{
    if (width > limits::levelSide || height > limits::levelSide)
        throw InputError(Phrase::tr("the level is %1 x %2 cells, and the limit is %3 x %3", width, height,
                                    limits::levelSide));
}

void checkMechanics(const Mechanics& mechanics)
{
    const auto isSize = [](double side) {
        return side >= limits::leastPlayerSide && side <= limits::mostPlayerSide;
    };
    if (!isSize(mechanics.playerSize.x) || !isSize(mechanics.playerSize.y))
        throw InputError(Phrase::tr("the player's width and height must be from 0.1 to 10 cells"));
    if (mechanics.airJumps < 0 || mechanics.airJumps > limits::airJumps)
        throw InputError(Phrase::tr("the number of air jumps must be from 0 to %1", limits::airJumps));
    if (!(mechanics.walkerSpeed > 0 && mechanics.springSpeed > 0))
        throw InputError(Phrase::tr("the speeds of walkers and springs must be above 0"));
}

} // namespace

Level::Level(int width, int height, std::vector<Kind> cells, Rules rules, std::uint64_t seed)
    : m_width(width),
      m_height(height),
      m_cells(std::move(cells)),
      m_rules(rules),
      m_seed(seed),
      m_isPlayerSmall(playerSize().x <= 1 && playerSize().y <= 2)
{
    if (width <= 0 || height <= 0 || m_cells.size() != static_cast<std::size_t>(width) * height)
        throw InputError(Phrase::tr("the level has no grid of cells"));
    checkLevelSize(width, height);
    checkMechanics(mechanics());
    findActors();
    if (m_player.x < 0)
        placePlayerAtStart();
    for (const Kind kind : allKinds()) {
        if (has(kind) && (infoOf(kind).stopsMove != nullptr || infoOf(kind).whenTouched != nullptr))
            m_activeKinds.push_back(kind);
    }
    for (Mover& mover : m_movers)
        findClearRun(mover);
    if (seed != 0) {
        std::mt19937_64 random(seed);
        for (Coin& coin : m_coins)
            coin.phase = uniform(random) * 2 * std::numbers::pi;
    }
}

Level Level::fromPlan(std::string_view plan, Rules rules, std::uint64_t seed)
{
    const auto rows = splitLines(trimmed(plan));
    const std::size_t width = rows.empty() ? 0 : trimmed(rows.front()).size();
    checkLevelSize(width, rows.size());
    std::vector<Kind> cells(width * rows.size());
    for (std::size_t y = 0; y < rows.size(); ++y) {
        const std::string_view row = trimmed(rows[y]).substr(0, width);
        for (std::size_t x = 0; x < row.size(); ++x) {
            const auto kind = kindOfLetter(row[x]);
            if (!kind)
                throw InputError(
                    {"", static_cast<int>(y + 1), static_cast<int>(x + 1)},
                    Phrase::tr("%1 is not one of %2", inQuotes(row.substr(x, 1)), standardLegend));
            cells[y * width + x] = *kind;
        }
    }
    return {static_cast<int>(width), static_cast<int>(rows.size()), std::move(cells), rules, seed};
}

void Level::findActors()
{
    for (auto found = m_cells.begin(); found != m_cells.end(); ++found) {
        m_kinds.add(*found);
        if (!isActor(*found))
            continue;
        const auto index = static_cast<int>(found - m_cells.begin());
        const Cell cell{index % m_width, index / m_width};
        if (*found == Kind::Player) {
            if (m_player.x >= 0)
                throw InputError({"", cell.y + 1, cell.x + 1},
                                 Phrase::tr("the level has a second player; keep only one"));
            m_player = cell;
        } else if (*found == Kind::Coin) {
            m_coins.push_back({cell});
        } else {
            m_movers.push_back({*found, cell, startBox(*found, cell), infoOf(*found).motion});
        }
        if (m_coins.size() + m_movers.size() + (m_player.x >= 0 ? 1 : 0) > limits::actors)
            throw InputError(Phrase::tr("the level has more than 100,000 actors, the limit for playing it"));
    }
}

void Level::placePlayerAtStart()
{
    if (!mechanics().start)
        throw InputError(Phrase::tr("the level has no player; place one with '@'"));
    m_player = *mechanics().start;
    if (m_player.x < 0 || m_player.x >= m_width || m_player.y < 0 || m_player.y >= m_height)
        throw InputError(
            Phrase::tr("the level has no player, and the rules' start, at row %1, column %2, is outside it",
                       m_player.y + 1, m_player.x + 1));
}

bool Level::blocks(const Mover& mover, double place, bool leftward) const
{
    // Where lava lies below the grid, moving lava still turns there instead of falling for ever.
    const Box box = mover.boxAt(place);
    return touchedBy(box).has(Kind::Wall) || box.position.y + box.size.y > m_height ||
           (mover.motion.refuses != nullptr && mover.motion.refuses(*this, box, leftward));
}

void Level::findClearRun(Mover& mover) const
{
    // Looking no further than this keeps a big level quick to build; beyond it the grid is asked.
    constexpr int reach = 128;
    const double extent = mover.movesSideways() ? m_width - mover.start.size.x : m_height - 1;
    const auto isClear = [&](double place) { return place <= extent && !blocks(mover, place, true); };
    const double start = mover.startPlace();
    mover.clearFrom = start;
    mover.clearTo = start;
    if (!isClear(start)) {
        mover.clearTo = start - 1;
        return;
    }
    while (start - mover.clearFrom < reach && isClear(mover.clearFrom - 1))
        mover.clearFrom -= 1;
    while (mover.clearTo - start < reach && isClear(mover.clearTo + 1))
        mover.clearTo += 1;
}

Kind Level::at(int x, int y) const
{
    if (x < 0 || x >= m_width)
        return Kind::Wall;
    if (y < 0)
        return mechanics().openAbove ? Kind::Empty : Kind::Wall;
    if (y >= m_height)
        return m_rules.lavaBelow ? Kind::Lava : Kind::Wall;
    return m_cells[static_cast<std::size_t>(y) * m_width + x];
}

std::size_t Level::firstCoinFrom(Cell cell) const
{
    return std::ranges::lower_bound(m_coins, cell, readsBefore, &Coin::cell) - m_coins.begin();
}

std::size_t Level::firstMoverFrom(Cell cell) const
{
    return std::ranges::lower_bound(m_movers, cell, readsBefore, &Mover::cell) - m_movers.begin();
}

Kinds Level::touchedAcrossEdge(const Box& box) const
{
    const Vec end = box.position + box.size;
    const auto column = [this](double x) { return std::clamp<double>(x, 0, m_width); };
    const auto row = [this](double y) { return std::clamp<double>(y, 0, m_height); };
    Kinds kinds = kindsWithin(column(box.position.x), row(box.position.y), column(end.x), row(end.y));
    if (box.position.x < 0 || end.x > m_width || (box.position.y < 0 && !mechanics().openAbove))
        kinds.add(Kind::Wall);
    if (end.y > m_height)
        kinds.add(m_rules.lavaBelow ? Kind::Lava : Kind::Wall);
    return kinds;
}

std::size_t Level::bytesUsed() const
{
    return sizeof(Level) + m_cells.size() + m_coins.size() * sizeof(Coin) + m_movers.size() * sizeof(Mover);
}

} // namespace loopscope
