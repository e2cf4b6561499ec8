#pragma once

#include "core/run/loop_script.h"
#include "core/run/scenario.h"

namespace loopscope {

/// Turns what a script does into a lane's steps, and keeps them, so that going back in time runs no code.
class ScriptedLoop {
public:
    /// `recipe` has a script, which is not started until its first frames are asked for.
    explicit ScriptedLoop(const GivenSteps& recipe);

    std::shared_ptr<const GivenSteps> steps() const { return m_steps; }
    std::int64_t size() const { return std::ssize(m_watched->deltas); }
    /// Adds frames of these lengths. Many at once are much quicker than one by one. With none, the script is
    /// only started. After a failure, no frame is added.
    void extend(std::span<const Nanoseconds> deltas);
    /// Forgets the frames after so many, since others are to come in their place.
    void truncate(std::int64_t frames);

    /// Why the script has ended, if it has.
    const std::optional<InputError>& failure() const { return m_failure; }

private:
    void restart();
    void add(const ScriptCalls& calls, Nanoseconds delta);
    void watch(const std::string& name, double value, FrameSteps& frame);
    void learnFrom(const ScriptCalls& calls);
    void giveIdleFramesTheStep();

    std::shared_ptr<GivenSteps> m_steps;
    std::shared_ptr<Measurements> m_watched = std::make_shared<Measurements>();
    std::unique_ptr<ScriptEngine> m_engine;
    std::optional<InputError> m_failure;
    Nanoseconds m_time{};
    std::vector<GivenFrame> m_new;
    StepperTraits m_traits;
    double m_accumulator = 0;
    double m_lastStep = 0;
    std::int64_t m_stepCount = 0;
    std::int64_t m_changesOfStep = 0;
};

} // namespace loopscope
