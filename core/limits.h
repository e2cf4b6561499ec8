#pragma once

#include <chrono>
#include <cstdint>

/// Past one of these, input is refused at once with a message that names the limit.
namespace loopscope::limits {

inline constexpr int levelSide = 4096;
inline constexpr int actors = 100'000;
inline constexpr int levelsPerFile = 10'000;
inline constexpr std::int64_t levelFileBytes = std::int64_t{256} << 20;
inline constexpr std::int64_t frames = 20'000'000;
inline constexpr std::int64_t captureFileBytes = std::int64_t{4} << 30;
inline constexpr std::int64_t runBytes = std::int64_t{2} << 30;
inline constexpr std::chrono::nanoseconds delta = std::chrono::hours(24);
/// A whole run must fit in 64 bits of nanoseconds, with room to spare.
inline constexpr std::chrono::nanoseconds runLength = std::chrono::hours(24 * 365 * 100);
inline constexpr double lowestRate = 1;
inline constexpr double highestRate = 10'000;
inline constexpr int stepsPerFrame = 10'000;
inline constexpr int lanes = 6;
inline constexpr std::int64_t scriptFileBytes = 4 << 20;
/// For a script's process, and for all that a script does in one frame.
inline constexpr std::int64_t scriptBytes = std::int64_t{512} << 20;
inline constexpr std::chrono::seconds scriptCall{2};
inline constexpr int channels = 2000;
/// Of a game's log, whose keys can be made up as it runs.
inline constexpr int logKeys = 256;
inline constexpr int marks = 100'000;
/// Of the lines that a game prints beside its frames.
inline constexpr int printedLines = 100'000;
/// In characters. A longer mark or printed line is cut.
inline constexpr int markLength = 200;
/// For the values of all of a capture's channels.
inline constexpr std::int64_t channelBytes = std::int64_t{512} << 20;

inline constexpr double leastPlayerSide = 0.1;
inline constexpr double mostPlayerSide = 10;
inline constexpr int airJumps = 100;

} // namespace loopscope::limits
