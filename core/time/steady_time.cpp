#include <loopscope/time.h>

namespace loopscope {

Nanoseconds SteadyTime::now() const
{
    return std::chrono::duration_cast<Nanoseconds>(std::chrono::steady_clock::now().time_since_epoch());
}

} // namespace loopscope
