#pragma once

namespace loopscope {

/// For a signal handler that is about to end the program. Each atomic write that is under way gives up
/// and removes its temporary file; then `end` is called. With none under way it is called at once.
void abandonWritesThen(void (*end)()) noexcept;

} // namespace loopscope
