#include "app/captures/capture_follower.h"
#include "core/findings/review.h"
#include "core/limits.h"
#include "tests/fuzz/targets.h"

#include <algorithm>

namespace loopscope::fuzz {
namespace {

void requireSoundDeltas(const std::vector<Nanoseconds>& deltas)
{
    const auto isSound = [](Nanoseconds delta) { return delta.count() >= 0 && delta <= limits::delta; };
    require(std::ranges::all_of(deltas, isSound), "a delta is 0 to 24 hours");
}

void followInPieces(std::string_view bytes, const CaptureOptions& options, std::size_t piece)
{
    FollowedCapture followed("fuzzed", options);
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        followed.feed(bytes.substr(at, piece));
        requireSoundDeltas(followed.takeFrames().deltas);
    }
    followed.finish();
    requireSoundDeltas(followed.takeFrames().deltas);
}

/// The first byte's bits choose the options, and whether the rest comes whole or in pieces.
void readCaptureBytes(std::string_view input)
{
    if (input.empty())
        return;
    const auto bits = static_cast<unsigned char>(input.front());
    const std::string_view bytes = input.substr(1);
    const CaptureOptions options{.process = (bits & 1U) != 0 ? "game" : "",
                                 .column = QStringList{"", "2", "dt", ""}[bits >> 1U & 3U],
                                 .unit = (bits & 8U) != 0 ? std::optional(TimeUnit::Second) : std::nullopt,
                                 .timestamps = (bits & 48U) == 32U,
                                 .skip = (bits & 144U) == 128U ? std::optional(Nanoseconds(20'000'000))
                                                               : std::nullopt};
    if ((bits & 16U) != 0) {
        followInPieces(bytes, options, 1 + 9 * (bits >> 5U));
        return;
    }
    recogniseCapture(bytes);
    const Capture capture = parseCapture(bytes, "fuzzed", options);
    require(!capture.deltas().empty(), "a capture has frames");
    requireSoundDeltas(capture.deltas());
    capture.otherStreamsWarning();
    const auto measured = std::make_shared<const Measurements>(capture.stream());
    Frames frames = Frames::of(Frames::Captured, {}, measured);
    if (!frames.displayTimes)
        frames.giveDisplay(guessDisplay(capture.deltas()));
    const Deltas starts = measured->startDeltas();
    requireSoundDeltas(starts);
    const Review review = reviewFrames(wholeLane(starts, "fixed", frames), measured.get());
    require(!review.verdict().empty(), "a capture gets a verdict");
    for (const Finding& finding : review.findings)
        require(finding.firstFrame >= 1 && finding.firstFrame <= finding.lastFrame &&
                    finding.lastFrame <= std::ssize(starts),
                "a finding is about frames that are there");
    for (const std::vector<FrameText>* texts : {&measured->marks, &measured->printed}) {
        require(std::ranges::is_sorted(*texts, {}, &FrameText::frame) &&
                    textsIn(*texts, 0, std::ssize(starts)).size() == texts->size(),
                "a game's words belong to frames that are there");
    }
}

QByteArrayList captureSeeds()
{
    const QByteArray present = "Application,ProcessID,SwapChainAddress,";
    QByteArrayList captures{
        "Run 3\n\n# note\ndt (ms)\n\t16,5 # slow\r\n\"17\"\n1.8e1 ms\n",
        QByteArray::fromHex("fffe310036000a00310037000a00"),
        "[16.5, 17]",
        QByteArray("loopscope raw_dt_ms=17 steps=1 step_ms=16 accumulator_ms=3 alpha=0.2\nloopscope "
                   "raw_dt_ms=90 steps=4 step_ms=16 accumulator_ms=0\n")
            .repeated(12),
        "# loopscope record:\n\x1B[1mloading\nloopscope mark=Level 2\n[I] loopscope raw_dt_ms=16,7 "
        "thread_running_ms=2 thread_blocked_ms=14 save_ms=1 sim_time_ms=16 steps=1\n# loopscope record: it "
        "ended\n",
        "// a\n# b\n/* c */ [16.5, /**/ N/A, 17] // d",
        present +
            "MsBetweenPresents\ndwm.exe,1,0xA,1\ngame.exe,2,0xB,3\ngame.exe,2,0xC,NA\ngame.exe,2,0xB,6\n",
        present + "FrameType,CPUBusy,CPUWait\ngame,1,0,Application,16,0.5\ngame,1,0,AMD AFMF,8,0\n",
        "//GameName=a\n" + present + "MsBetweenPresents,Motherboard\na,1,0,16,\"b, c\"\na,1,0,17\n",
        "Application,GPU,CPU,Resolution,ProcessID,MsBetweenPresents\na,g,c,r,1, 16\n",
        R"({"Info":{"ProcessName":"a\"]"},"Runs":[{"CaptureData":{"MsBetweenPresents":[16.5,"NaN",null,17]}}]})",
        "os,cpu,gpu,ram,kernel,driver\na,b,c,1,d,e\nfps,frametime,elapsed\n50,20,0\n50,20,20000000\n50,20,"
        "40000000\n",
        "Frame; Time (ms)\n1;0\n2;16,5\n3;\n4;50\n5;60\n",
        "EVENTS,FrameTime\n,16\na;b,17,3\nEVENTS,FrameTime,New\n[HasHeaderRowAtEnd],1,[platform],x",
        "note,dt\n\"a\nb,3\",16\nc,\"1,017.5\"\n",
        "# n    dt\n  1  16.5\n  2    17\n",
        present + "Dropped,MsBetweenPresents,MsInPresentAPI,MsUntilDisplayed,MsGPUBusy\n" +
            QByteArray("g,1,0,0,16,1,20,15\ng,1,0,1,9,0.5,0,9\n").repeated(8) + "g,1,0,0,90,1,200,80\n",
        present + "FrameTime,CPUBusy,CPUWait,DisplayLatency\ng,1,0,16,15,1,30\ng,1,0,16,15,1,NA\ng,1,0,17,15,"
                  "2,31\n",
        R"({"Runs":[{"CaptureData":{"MsBetweenPresents":[16,17,18],"MsUntilDisplayed":[20,0,21],"Dropped":[false,true,false]}}]})",
        R"({"traceEvents":[{"ph":"M","name":"process_name","pid":1,"args":{"name":"Renderer"}},{"ph":"I","name":"DrawFrame","pid":1,"tid":2,"ts":20000},{"ph":"I","name":"DrawFrame","pid":1,"tid":2,"ts":3.5},{"ph":"X","name":"dt","pid":1,"ts":9}]})",
        QByteArray::fromHex("1f8b08000000000002033334e33234e732b4e00200334fe85909000000"),
        "16.5, 17, 18, 19"};
    for (const QByteArray& sample : filesIn("tests/data/cases/frames", "*"))
        captures << sample.left(1500);
    for (const QByteArray& trace : filesIn("tests/data/reference/traces", "*.txt"))
        captures << trace.left(700);
    QByteArrayList seeds;
    for (const QByteArray& capture : captures + filesIn("tests/data/formats", "*.loopscope"))
        seeds << '@' + capture << 'D' + capture << 'p' + capture;
    return seeds;
}

} // namespace

Target capturesTarget()
{
    return {"captures", readCaptureBytes, captureSeeds};
}

} // namespace loopscope::fuzz
