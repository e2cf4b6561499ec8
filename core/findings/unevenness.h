#pragma once

#include "core/findings/deltas.h"

namespace loopscope {

/// Whether most parts of a run mix long frames with short ones. No hitch stands out of such a run.
bool isUnevenThroughout(DeltaSpan deltas);

} // namespace loopscope
