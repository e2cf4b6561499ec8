#include "core/limits.h"
#include "tests/bench/bench.h"
#include "tests/bench/editor_rows.h"

namespace loopscope::bench {

LOOPSCOPE_BENCH_ROW(editor)
{
    constexpr Target oneFrame{Target::Below, 16};
    constexpr Target halfASecond{Target::Below, 500};
    for (const int side : {limits::levelSide / 10, limits::levelSide}) {
        for (const auto& [name, value] : measureEditor(side)) {
            const QString unit = name.section('(', -1).chopped(1);
            report({QString("Editor, %1 × %1: %2").arg(side).arg(name.section(" (", 0, -2)),
                    unit,
                    {{value}},
                    {},
                    unit != "ms"              ? Target{}
                    : name.startsWith("fill") ? halfASecond
                                              : oneFrame});
        }
    }
}

} // namespace loopscope::bench
