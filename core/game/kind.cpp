#include "core/game/kind.h"

#include <algorithm>

// Each is defined in kinds/. They follow the book's, in the order of Kind.
#define LOOPSCOPE_KINDS(KIND)                                                                                \
    KIND(platformKind)                                                                                       \
    KIND(springKind)                                                                                         \
    KIND(walkerKind)                                                                                         \
    KIND(exitKind)                                                                                           \
    KIND(unsimulatedKind)

#define LOOPSCOPE_DECLARE_KIND(describe) KindInfo describe();
#define LOOPSCOPE_LIST_KIND(describe) describe(),

namespace loopscope {

std::vector<KindInfo> bookKinds();
LOOPSCOPE_KINDS(LOOPSCOPE_DECLARE_KIND)

namespace {

const std::vector<KindInfo>& kindTable()
{
    static const std::vector<KindInfo> table = [] {
        std::vector<KindInfo> kinds = bookKinds();
        kinds.insert(kinds.end(), {LOOPSCOPE_KINDS(LOOPSCOPE_LIST_KIND)});
        return kinds;
    }();
    return table;
}

} // namespace

std::span<const Kind> allKinds()
{
    static const std::vector<Kind> kinds = [] {
        std::vector<Kind> all(kindTable().size());
        std::ranges::generate(all, [next = 0]() mutable { return static_cast<Kind>(next++); });
        return all;
    }();
    return kinds;
}

const KindInfo& infoOf(Kind kind)
{
    return kindTable()[static_cast<std::size_t>(kind)];
}

std::optional<Kind> kindOfLetter(char letter)
{
    const auto found = std::ranges::find(kindTable(), letter, &KindInfo::letter);
    return found == kindTable().end() ? std::nullopt
                                      : std::optional(static_cast<Kind>(found - kindTable().begin()));
}

Box startBox(Kind kind, Cell cell, Vec playerSize)
{
    const Vec corner{static_cast<double>(cell.x), static_cast<double>(cell.y)};
    if (kind == Kind::Player)
        return {{corner.x, corner.y + 1 - playerSize.y}, playerSize};
    const Box own = infoOf(kind).actorBox.value_or(Box{{}, {1, 1}});
    return {corner + own.position, own.size};
}

} // namespace loopscope
