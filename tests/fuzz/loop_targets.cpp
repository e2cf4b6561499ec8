#include "core/limits.h"
#include "core/loop/registry.h"
#include "core/run/key_script.h"
#include "tests/fuzz/targets.h"

#include <cmath>

namespace loopscope::fuzz {
namespace {

void requireSoundSteps(const FrameSteps& frame)
{
    require(frame.steps >= 0 && frame.steps <= limits::stepsPerFrame, "the steps keep to the limit");
    require(std::isfinite(frame.dt + frame.simulated() + frame.accumulator + frame.alpha + frame.blend +
                          frame.dropped),
            "a frame's figures are finite");
}

/// A spec; then, after a line break, a byte for each frame. They span no time at all to the longest delta.
void readSpec(std::string_view bytes)
{
    const std::string_view text = bytes.substr(0, bytes.find('\n'));
    const LoopSpec spec = LoopSpec::parse(text);
    require(LoopSpec::parse(spec.text()).settings == spec.settings, "a spec's text gives the same settings");
    Stepper stepper(text);
    for (const char byte : bytes.substr(text.size(), 200)) {
        const double share = static_cast<unsigned char>(byte) / 255.0;
        const double length = std::pow(static_cast<double>(limits::delta.count()), share) - 1;
        if (byte == '!')
            stepper.refocus();
        requireSoundSteps(stepper.advance(Nanoseconds(std::llround(length))));
    }
}

QByteArrayList specSeeds()
{
    const QByteArray frames = '\n' + QByteArray(40, '\x84') + QByteArray::fromHex("8085a000ff21848483");
    QByteArrayList seeds;
    for (const StepperInfo& info : allSteppers()) {
        const auto add = [&](const std::string& spec) { seeds << QByteArray::fromStdString(spec) + frames; };
        add(info.id);
        for (const Option& option : info.options) {
            add(info.id + ':' + option.key + '=' + option.text(option.least));
            add(info.id + ':' + option.key + '=' + option.text(option.most) + ',' + option.label() + '=' +
                option.text(option.toEngine(option.initial)));
            add(info.id + ':' + option.key + '=' + option.text(option.most));
        }
    }
    return seeds;
}

void readKeys(std::string_view bytes)
{
    const KeyScript script = KeyScript::parse(bytes, "fuzzed");
    require(KeyScript::parse(script.toText()) == script, "a script's text gives the same script");
    require(script.lines.empty() || script.at(limits::runLength) == script.lines.back().keys,
            "the last line's keys stay down");
}

} // namespace

Target specTarget()
{
    return {"specs", readSpec, specSeeds};
}

Target keysTarget()
{
    return {"keys", readKeys, [] { return filesIn("tests/data/reference/game", "*.keys"); }};
}

} // namespace loopscope::fuzz
