#include "core/findings/recurrence.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace loopscope {
namespace {

/// Occurrences that follow one another by one period, or by two or three where some were missed.
struct BeatChain {
    Occurrence::Place Occurrence::* clock = nullptr;
    double period = 0;
    std::vector<std::size_t> members;
    int beats = 0;
    /// The logarithm of the odds against chance, not counting the link that gave the period.
    double evidence = 0;
};

class ChainSearch {
public:
    ChainSearch(std::span<const Occurrence> all, double frame)
        : m_all(all), m_frame(frame), m_isTaken(all.size())
    {
    }

    double toleranceOf(double period) const { return std::min(period / 8, period / 50 + 1.5 * m_frame); }
    bool isTaken(std::size_t index) const { return m_isTaken[index]; }
    void take(std::size_t index) { m_isTaken[index] = true; }

    /// The best chain of those that are left, if it is unlikely to be chance. Very many are searched in
    /// parts.
    std::optional<BeatChain> next() const
    {
        const std::size_t parts = std::min((m_all.size() + mostSearched - 1) / mostSearched, mostParts);
        const std::size_t count = std::min(m_all.size(), mostSearched);
        for (std::size_t part = 0; part < parts; ++part) {
            if (auto chain = nextAmong((m_all.size() - count) * part / std::max<std::size_t>(parts - 1, 1),
                                       count, parts))
                return chain;
        }
        return std::nullopt;
    }

private:
    static constexpr std::size_t mostSearched = 600;
    static constexpr std::size_t mostParts = 5;
    static constexpr std::size_t anchors = 32;

    std::optional<BeatChain> nextAmong(std::size_t first, std::size_t count, std::size_t parts) const
    {
        BeatChain best;
        double tried = 0;
        for (const auto clock : {&Occurrence::byTime, &Occurrence::byFrames}) {
            for (const double period : periodsToTry(clock, first, count)) {
                BeatChain chain = bestChain(clock, period, first, first + count);
                tried += std::max(static_cast<double>(count * parts) / anchors, 1.0);
                if (chain.evidence > best.evidence)
                    best = std::move(chain);
            }
        }
        // A few hitches can never be strong evidence, but a period that nearly all keep is worth naming.
        const bool coversAll =
            best.beats + 1 == std::ssize(best.members) &&
            std::ssize(m_all) - std::ssize(best.members) <= (std::ssize(best.members) - 3) / 2;
        constexpr double chanceOfFalseAlarm = 0.005;
        if (best.members.size() < 3 || (!coversAll && best.evidence < std::log(tried / chanceOfFalseAlarm)))
            return std::nullopt;
        return bestChain(best.clock, best.period, 0, m_all.size());
    }

    /// The gaps from some occurrences to the few after each, since stray ones may lie between.
    std::vector<double> periodsToTry(Occurrence::Place Occurrence::* clock, std::size_t first,
                                     std::size_t count) const
    {
        constexpr std::size_t reach = 8;
        std::vector<double> places;
        for (std::size_t index = first; index < first + count; ++index) {
            if (!m_isTaken[index])
                places.push_back((m_all[index].*clock).begin);
        }
        std::vector<double> periods;
        for (std::size_t from = 0; from < places.size(); from += 1 + places.size() / anchors) {
            for (std::size_t to = from + 1; to <= from + reach && to < places.size(); ++to)
                periods.push_back(places[to] - places[from]);
        }
        std::erase_if(periods, [](double period) { return period <= 0; });
        std::ranges::sort(periods);
        const auto isSame = [&](double one, double other) { return other - one < toleranceOf(one) / 4; };
        periods.erase(std::unique(periods.begin(), periods.end(), isSame), periods.end());
        return periods;
    }

    /// Among the occurrences from index `first` up to `last`.
    BeatChain bestChain(Occurrence::Place Occurrence::* clock, double period, std::size_t first,
                        std::size_t last) const
    {
        struct Link {
            double evidence = 0; ///< of the best chain that starts here
            double gain = 0;     ///< of this link alone
            std::size_t to = 0;
            int beats = 0;
        };
        const std::size_t count = last - first;
        const std::span<const Occurrence> all = m_all.subspan(first, count);
        const auto firstEndingFrom = [&](double place) {
            const auto endOf = [&](const Occurrence& one) { return (one.*clock).end; };
            return static_cast<std::size_t>(std::ranges::lower_bound(all, place, {}, endOf) - all.begin());
        };
        const double tolerance = toleranceOf(period);
        std::vector<Link> links(count);
        std::size_t start = 0;
        for (std::size_t from = count; from-- > 0;) {
            const auto [begin, end] = all[from].*clock;
            // Where hitches crowd together, one is likely to lie a period on by chance.
            const auto nearby = static_cast<double>(firstEndingFrom(end + 3.5 * period) -
                                                    firstEndingFrom(begin - 2.5 * period));
            for (int beats = 1; beats <= 3; ++beats) {
                for (std::size_t to = std::max(firstEndingFrom(begin + beats * period - tolerance), from + 1);
                     to < count && (all[to].*clock).begin <= end + beats * period + tolerance; ++to) {
                    const double window =
                        2 * tolerance + end - begin + (all[to].*clock).end - (all[to].*clock).begin;
                    const double chance = 1.25 * beats * window * nearby / (6 * period);
                    const double gain = (m_isTaken[first + to] ? 0 : -std::log(chance)) - (beats - 1);
                    if (gain + links[to].evidence > links[from].evidence)
                        links[from] = {gain + links[to].evidence, gain, to, beats};
                }
            }
            if (!m_isTaken[first + from] && links[from].evidence >= links[start].evidence)
                start = from;
        }
        if (m_isTaken[first + start])
            return {};
        BeatChain chain{
            clock, period, {first + start}, 0, links[start].evidence - std::max(links[start].gain, 0.0)};
        for (std::size_t at = start; links[at].beats > 0; at = links[at].to) {
            chain.members.push_back(first + links[at].to);
            chain.beats += links[at].beats;
        }
        return chain;
    }

    std::span<const Occurrence> m_all;
    double m_frame;
    std::vector<bool> m_isTaken;
};

} // namespace

std::vector<Recurrence> findRecurrences(std::span<const Occurrence> all, double frame)
{
    constexpr int mostChains = 8;
    std::vector<Recurrence> found;
    ChainSearch search(all, frame);
    for (int round = 0; round < mostChains && all.size() >= 3; ++round) {
        const std::optional<BeatChain> chain = search.next();
        if (!chain)
            break;
        const double period =
            (all[chain->members.back()].byTime.begin - all[chain->members.front()].byTime.begin) /
            chain->beats;
        // A pause breaks one recurrence into two chains.
        auto same = std::ranges::find_if(found, [&](const Recurrence& other) {
            const bool isApart = chain->members.front() > other.members.back() ||
                                 chain->members.back() < other.members.front();
            return isApart && std::abs(other.period - period) < search.toleranceOf(period);
        });
        if (same == found.end())
            same = found.insert(same, {.period = period});
        same->times += chain->members.size();
        for (const std::size_t member : chain->members) {
            if (!search.isTaken(member))
                same->members.push_back(member);
            search.take(member);
        }
        std::ranges::sort(same->members);
    }
    return found;
}

} // namespace loopscope
