#include "app/cli/frames_options.h"

#include "app/cli/arguments.h"
#include "app/cli/capture_options.h"
#include "core/findings/findings.h"
#include "core/pacing/simulated_display.h"
#include "core/run/run.h"

namespace loopscope {

QList<QCommandLineOption> framesFlags()
{
    QList<QCommandLineOption> flags;
    for (const Option& option : SimulatedDisplay::options()) {
        const QString value = option.unit == "ms" ? "MS" : option.unit == "%" ? "PERCENT" : "N";
        flags.emplaceBack(QString::fromStdString(option.key),
                          QString::fromStdString(option.help.text() + "."), value);
    }
    flags.insert(1, {"frames", "How many frames the simulated display gives.", "COUNT"});
    flags.append({"trace", "Take the frames from a list of deltas in ms, or from a capture.", "FILE"});
    flags.append(captureFlags());
    flags.append({"step-cost", "What each step costs. Work that outlasts a frame lengthens it.", "MS"});
    flags.append({"draw-cost", "What each frame's drawing costs.", "MS"});
    return flags;
}

CommandFrames::CommandFrames(const Arguments& arguments, bool isGated)
    : m_display(SimulatedDisplay::options())
{
    if (!arguments.has("hz") && !arguments.has("trace"))
        throw InputError("say which frames to use: --hz N --frames COUNT, or --trace FILE");
    for (const Option& option : m_display.options()) {
        const QString flag = QString::fromStdString(option.key);
        arguments.refuseTogether("trace", flag);
        if (arguments.has(flag))
            m_display.set(option.key, option.parse(arguments.text(flag).toStdString(), {"--" + option.key}));
    }
    arguments.refuseTogether("trace", "frames");
    arguments.requireFor("hz", "frames");
    for (const QCommandLineOption& flag : captureFlags())
        arguments.requireFor(flag.names().first(), "trace");

    constexpr double dearestMs = 10'000;
    m_load = {fromMs(arguments.number("step-cost", 0, dearestMs).value_or(0)),
              fromMs(arguments.number("draw-cost", 0, dearestMs).value_or(0))};
    m_count = arguments.whole("frames", 0, limits::frames).value_or(limits::frames);
    if (arguments.has("trace")) {
        Capture capture = readCaptureAndWarn(arguments.text("trace"), arguments, isGated);
        m_isSampled = capture.isSampled;
        m_listed = std::make_shared<const Deltas>(std::move(capture.streams[capture.chosen].deltas));
    }
}

FramesInfo CommandFrames::info() const
{
    return m_listed ? FramesInfo{"capture"} : FramesInfo{"simulated", m_display["hz"]};
}

double CommandFrames::displayHz() const
{
    return m_listed ? guessDisplay(*m_listed) : SimulatedDisplay::vsyncRate(m_display);
}

void CommandFrames::play(Run& run, const std::function<void()>& afterFrame) const
{
    const auto playFrom = [&](auto feed) {
        const FrameSteps& last = run.now().lead().lastFrame().stepping;
        for (std::int64_t frame = 0; frame < m_count; ++frame) {
            auto delta =
                feed.next(m_load.of(last.steps)); // GCC would keep a const one in memory, which stalls
            if (!delta)
                return;
            run.advance(*delta);
            if (afterFrame)
                afterFrame();
        }
    };
    if (m_listed)
        playFrom(ListedFrames(m_listed));
    else
        playFrom(SimulatedDisplay(m_display));
}

} // namespace loopscope
