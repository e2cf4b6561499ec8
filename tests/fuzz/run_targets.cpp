#include "app/store/recording.h"
#include "app/store/setup.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"
#include "tests/fuzz/recording_content.h"
#include "tests/fuzz/targets.h"

namespace loopscope::fuzz {
namespace {

/// Hardly any mutation would get past the checksum, so what is not a whole file is packed as one's content.
void readRecordingBytes(std::string_view bytes)
{
    const QByteArray packed = isRecording(bytes) ? QByteArray() : packedAsRecording(bytes);
    const RunLog log = parseRecording(packed.isEmpty() ? bytes : viewOf(packed), "fuzzed");
    if (std::ranges::any_of(log.clocks, [](const auto& clock) { return clock.size() > 300; }))
        return; // sound, but slow to replay
    Run run = Run::replayed(log);
    run.rewind(run.momentOf(0, run.trace(0).size() / 2));
    run.advance(std::chrono::milliseconds(16));
}

QByteArrayList recordingSeeds()
{
    const auto contentOf = [](const QByteArray& file) {
        return QByteArray::fromStdString(contentOfRecording(file));
    };
    QByteArrayList seeds;
    for (const QByteArray& file : filesIn("tests/data/formats", "*.loopscope")) {
        // With its events crowded into a few frames, more mutations land on them.
        const RunLog log = parseRecording(viewOf(file), "seed");
        Run brief(log.scenario, log.opening);
        for (const LoggedEvent& logged : log.events) {
            if (brief.trace(0).size() > 3 && std::holds_alternative<event::KeysChanged>(logged.event))
                continue;
            brief.post(logged.event);
            brief.advance(std::chrono::milliseconds(20));
        }
        seeds << file << contentOf(file) << contentOf(recordingBytes(brief.log()));
    }
    return seeds << contentOf(recordingBytes(Run({.boxSpeed = 600}).log()));
}

void playExperiment(const Setup& experiment)
{
    const Scenario& scenario = experiment.scenario;
    Run run(scenario,
            {.levels = std::make_shared<const Playlist>(1, experiment.level), .script = experiment.script});
    const auto feed = scenario.frames.makeFeed();
    for (int frame = 0; frame < 8; ++frame) {
        const Nanoseconds work = scenario.load.of(run.now().lanes().front().lastFrame().stepping.steps);
        run.advance(feed ? feed(work).value_or(work) : work);
    }
}

void readExperimentBytes(std::string_view input)
{
    const QByteArray bytes(input.data(), std::ssize(input));
    startsLikeSetup(bytes);
    const Setup experiment = parseSetup(bytes, "fuzzed");
    playExperiment(experiment);
    for (int lane = 0; lane < std::ssize(experiment.scenario.lanes); ++lane) {
        const auto& deltas = experiment.scenario.framesOf(lane).deltas;
        if (deltas && deltas->size() > 1000)
            return; // slow to write
    }
    try {
        parseSetup(setupToJson(experiment), "written");
    } catch (const InputError& error) {
        require(false, error.what());
    }
}

} // namespace

Target recordingsTarget()
{
    return {"recordings", readRecordingBytes, recordingSeeds};
}

Target experimentsTarget()
{
    return {"experiments", readExperimentBytes, [] { return filesIn("resources/experiments", "*.json"); }};
}

} // namespace loopscope::fuzz
