#pragma once

#include <loopscope/error.h>
#include <loopscope/time.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

// A loop in the user's own code. What runs that code is not part of this library.
namespace loopscope {

/// What a script did for one frame.
struct ScriptCalls {
    std::vector<double> steps;             ///< their lengths, in seconds
    std::optional<std::size_t> drawnAfter; ///< how many of them came before its last draw; empty without one
    std::optional<double> alpha;           ///< of that draw
    std::vector<std::pair<std::string, double>> watched;
    std::vector<std::string> logged;
};

/// One run of a script, from time 0.
class ScriptEngine {
public:
    virtual ~ScriptEngine() = default;
    /// Runs frames at these times on the lane's clock, and gives `take` each in turn. Throws InputError where
    /// the script fails, after which it cannot go on. Any thread may call it, one at a time.
    virtual void run(std::span<const Nanoseconds> times,
                     const std::function<void(const ScriptCalls&)>& take) = 0;
};

struct LoopScript {
    std::string file; ///< as messages name it
    std::string source;
    std::unique_ptr<ScriptEngine> (*start)(const LoopScript&) = nullptr;
};

} // namespace loopscope
