#pragma once

#include "core/run/run_log.h"

#include <tuple>

// The order in which a recording stores each structure's members, for the writer and the reader alike.
// Members are bound by position, so one that is added to a structure stops the build here until it is
// stored too. That makes a new version of the format.
namespace loopscope {

template <typename T, typename... Types>
concept OneOf = (std::same_as<std::remove_const_t<T>, Types> || ...);

auto recordedFields(OneOf<event::ScriptEnded, event::Refocused> auto& empty)
{
    static_assert(std::is_empty_v<std::remove_reference_t<decltype(empty)>>);
    return std::tie();
}

auto recordedFields(OneOf<event::KeysChanged, event::ViewResized, event::Noted, KeyScript> auto& value)
{
    auto& [a] = value;
    return std::tie(a);
}

auto recordedFields(
    OneOf<event::LoopChanged, event::LevelsEdited, event::HeadStart, KeyScript::Line, Vec, Cell> auto& value)
{
    auto& [a, b] = value;
    return std::tie(a, b);
}

auto recordedFields(OneOf<Keys> auto& value)
{
    auto& [a, b, c] = value;
    return std::tie(a, b, c);
}

auto recordedFields(OneOf<Opening> auto& value)
{
    auto& [a, b, c, d] = value;
    return std::tie(a, b, c, d);
}

auto recordedFields(OneOf<event::Restarted, Rules, StepperTraits, Unlogged> auto& value)
{
    auto& [a, b, c, d, e] = value;
    return std::tie(a, b, c, d, e);
}

auto recordedFields(OneOf<Mechanics> auto& value)
{
    auto& [a, b, c, d, e, f, g] = value;
    return std::tie(a, b, c, d, e, f, g);
}

/// Its raw delta is in the clock already.
auto recordedFields(OneOf<FrameSteps> auto& value)
{
    auto& [raw, a, b, c, d, e, f, g, h, i, j, k] = value;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k);
}

template <typename T>
concept HasRecordedFields = requires(T& value) { recordedFields(value); };

/// How a level, a list of levels or a key script is referred to. Each is stored at its first use.
enum SharedReference { NoObject = 0, NewObject = 1, FirstKnownObject = 2 };

/// The memory that `count` of something will take, which the reader claims before it builds them.
template <typename T>
constexpr std::int64_t memoryOf(std::int64_t count)
{
    return count * std::int64_t{sizeof(T)};
}

/// With its count of owners, and its place in the list of those that are known.
template <typename T>
constexpr std::int64_t memoryOfShared = memoryOf<T>(1) + memoryOf<std::shared_ptr<T>>(2);

/// For so many equal values of a channel in a row.
constexpr std::int64_t memoryOfRun(std::int64_t length)
{
    return memoryOf<float>(1) + length / 4;
}

/// Beyond its cells, which are claimed first.
inline std::int64_t memoryOfActors(const Level& level)
{
    return memoryOf<Coin>(std::ssize(level.coins())) + memoryOf<Mover>(std::ssize(level.movers()));
}

} // namespace loopscope
