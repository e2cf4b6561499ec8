#pragma once

namespace loopscope {

inline constexpr const char* setupFormat = "loopscope-setup";
inline constexpr int setupVersion = 1;

} // namespace loopscope
