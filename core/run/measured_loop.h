#pragma once

#include "core/loop/options.h"
#include "core/run/scenario.h"

// The loop that a game's own log describes.
namespace loopscope {

inline constexpr std::string_view measuredId = "measured";

Phrase measuredSummary();
/// The options in `spec`, which is "measured" with or without any. Their defaults depend on the log. Throws
/// InputError.
Settings measuredSettings(std::string_view spec, const LoggedLoop& log);

/// Works out a game's steps from its log, and goes on with them as the log grows.
class MeasuredLoop {
public:
    /// Throws InputError for a bad option in `spec`, or if the log does not say enough.
    MeasuredLoop(std::string spec, const Measurements& log, bool isGrowing = false);

    std::shared_ptr<const GivenSteps> steps() const { return m_steps; }
    /// Adds the frames that `log` has gained, by what was learnt from those before.
    void catchUp(const Measurements& log);
    /// Whether `log` now shows so much more of the loop that it should be worked out afresh.
    bool isOutdatedBy(const Measurements& log) const;

private:
    void learnStep(const Measurements& log, double givenRate);
    void learnDrain(const Measurements& log);
    double lengthOfSteps(const Measurements& log, std::size_t index);
    double inferredDrop(const Measurements& log, std::size_t index) const;

    std::shared_ptr<GivenSteps> m_steps = std::make_shared<GivenSteps>();
    StepperTraits m_traits;
    // The doubles are milliseconds.
    double m_usualStep = 0;
    bool m_isEveryStepUsual = false;
    bool m_omitsIdleFrames = false;
    double m_latestStep = NAN; ///< a log need say step_ms only when that changes
    double m_drain = 0;        ///< what a step takes from the accumulator
    std::int64_t m_steppedFrames = 0;
    std::int64_t m_steppedWhenLearnt = 0;
    int m_fieldsWhenLearnt = 0;
};

} // namespace loopscope
