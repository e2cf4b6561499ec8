#include "app/cli/commands.h"

namespace loopscope {

Command windowCommand()
{
    return {.summary = "An oscilloscope for game loops, with a level editor.",
            .run = [](const Arguments&) { return Success; }};
}

} // namespace loopscope
