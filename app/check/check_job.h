#pragma once

#include "core/solve/check.h"
#include "editor/formats/level_file.h"

#include <QPolygonF>

#include <atomic>

namespace loopscope {

/// One level at one rate, on its way to a worker thread and back. `stage` hands it over: the worker alone
/// touches the results, from Ready until Done.
struct CheckJob {
    enum Stage { Preparing, Ready, Done };

    void run();

    int id = 0;
    bool isLong = false;
    bool isRequest = false;
    LevelFile file; ///< a copy, holding only this level
    CheckOptions options;
    std::atomic<Stage> stage = Preparing;
    std::atomic<bool> cancelled = false;

    CheckResult result;
    QPolygonF path;
    std::vector<Cell> coins;  ///< that the route takes
    bool wasSearched = false; ///< false if more time would change nothing
};

} // namespace loopscope
