#include "app/graphs/graph_panel.h"
#include "app/store/script_lanes.h"
#include "app/window/capture_opener.h"
#include "app/window/inspect_page.h"
#include "app/window/main_window.h"
#include "core/qt/file_io.h"
#include "core/time/units.h"
#include "tests/bench/processes.h"
#include "tests/support/paths.h"

#include <QEventLoop>

#include <QTemporaryDir>
#include <ctime>

namespace loopscope::bench {
namespace {

constexpr double windowHz = 144;

/// Counts what the whole application is sent.
class EventCount : public QObject {
public:
    EventCount() { QCoreApplication::instance()->installEventFilter(this); }

    int timers = 0;
    int paints = 0;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        timers += event->type() == QEvent::Timer ? 1 : 0;
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

/// Costs one timer event.
void runEventsFor(std::chrono::milliseconds length)
{
    QEventLoop events;
    QTimer::singleShot(length, Qt::PreciseTimer, &events, &QEventLoop::quit);
    events.exec();
}

void startWindow(MainWindow& window, int lanes)
{
    Scenario scenario = Session::firstScenario();
    scenario.frames.display.set("hz", windowHz);
    for (const char* loop : {"godot", "unity", "bevy", "steady", "variable"}) {
        if (std::ssize(scenario.lanes) < lanes)
            scenario.lanes.push_back({loop});
    }
    window.resize(1600, 900);
    window.session().start(scenario);
    window.show();
}

/// Processor time from one frame to the next, on all threads: the pacer, the steps, all painting, the flush.
void measureWindow(MainWindow& window, const QString& variant, Target target)
{
    using namespace std::chrono_literals;
    Transport& transport = window.session().transport();
    transport.play();
    runEventsFor(2500ms); // until the graphs are full and scrolling
    Samples frames;
    std::clock_t last = std::clock();
    const QObject listener;
    QObject::connect(&transport, &Transport::moved, &listener, [&] {
        const std::clock_t now = std::clock();
        frames.values.push_back(1000.0 * static_cast<double>(now - std::exchange(last, now)) /
                                CLOCKS_PER_SEC);
    });
    const Nanoseconds began = transport.shown().time();
    const EventCount events;
    runEventsFor(repeats(10) * 1s);
    const auto count = static_cast<double>(frames.values.size());
    require(count > 0 && events.paints >= count && window.size() == QSize(1600, 900),
            "the window was not drawing");
    const double due = std::round(toSeconds(transport.shown().time() - began) * windowHz);
    require(due > 0, "the run was standing still");
    report({"A frame of the window at 1600 × 900, " + variant, "ms", frames, {}, target});
    report({"The same: frames missed at 144 Hz",
            "%",
            {{std::max(100 * (1 - count / due), 0.0)}},
            {},
            target.kind == Target::None ? Target{} : Target{Target::AtMost, 0.5}});
}

void skipAhead(MainWindow& window, std::int64_t lastFrame)
{
    Session& session = window.session();
    auto run = std::make_unique<Run>(Run::replayed(session.run().log()));
    while (run->now().moment().sharedFrames < lastFrame)
        run->advance(fromSeconds(1 / windowHz));
    session.transport().replaceRun(std::move(run), false);
}

/// The largest size, with ten thousand actors out of sight.
LevelPtr vastLevel()
{
    constexpr int side = limits::levelSide;
    std::vector<Kind> cells(std::size_t{side} * side, Kind::Empty);
    for (int y = 7; y < side; y += 8)
        std::fill_n(cells.begin() + y * side, side, Kind::Wall);
    cells[14 * side + 10] = Kind::Player;
    for (int actor = 0; actor < 10'000; ++actor)
        cells[(806 + actor / 100 * 8) * side + actor % 100 * 40] =
            actor % 2 == 0 ? Kind::Coin : Kind::SidewaysLava;
    return std::make_shared<const Level>(side, side, std::move(cells));
}

} // namespace

LOOPSCOPE_BENCH_ROW(window)
{
    constexpr Target budget{Target::AtMost, 2};
    MainWindow window;
    startWindow(window, 1);
    measureWindow(window, "a level and three graphs live", budget);
    for (const std::int64_t frames : {1'000'000, 10'000'000}) {
        skipAhead(window, frames);
        measureWindow(window, QString("after %1 frames").arg(grouped(frames)), budget);
    }
    startWindow(window, limits::lanes);
    measureWindow(window, "six lanes", {});
    startWindow(window, 1);
    window.session().setLevels(std::make_shared<const Playlist>(Playlist{vastLevel()}), 0);
    window.session().playLevel({.mode = PlayMode::Practice});
    measureWindow(window, "a 4096 × 4096 level with 10,000 actors", budget);
}

LOOPSCOPE_BENCH_ROW(script)
{
    MainWindow window;
    startWindow(window, 1);
    const QString path = test::sourcePath("resources/scripts/1-accumulator.js");
    window.session().addLane(scriptLane(path, QString::fromUtf8(readFile(path, 1 << 20))));
    measureWindow(window, "with a script lane", {Target::AtMost, 1000 / windowHz});
}

/// A game's log, played by its own steps.
LOOPSCOPE_BENCH_ROW(shown)
{
    for (const auto& [channels, framesPerMark] : {std::pair(20, 100), {200, 10}}) {
        QByteArray log;
        for (int frame = 0; frame < 6000; ++frame) {
            log += frame % framesPerMark == 0 ? "loopscope mark=save\n" : "";
            log += "loopscope raw_dt_ms=6.944 steps=1 step_ms=6.944 accumulator_ms=1";
            for (int channel = 0; channel < channels; ++channel)
                log += QString(" c%1=%2").arg(channel).arg((frame * 7 + channel * 13) % 97).toUtf8();
            log += '\n';
        }
        const QTemporaryDir folder;
        writeAtomically(folder.filePath("game.log"), log);
        MainWindow window;
        startWindow(window, 1);
        LoadedFile file{.path = folder.filePath("game.log")};
        loadFile(file);
        window.captures().use(file, false);
        QStringList keys;
        for (int channel = 0; channel < channels; ++channel)
            keys << QString("channel:c%1").arg(channel);
        GraphPanel& graphs = window.inspectPage().graphs();
        graphs.setShownGraphs(keys);
        require(graphs.shownGraphs().size() == channels, "the channels are not shown");
        window.session().transport().goTo({});
        window.session().transport().cutHere(); // so that the frames arrive anew, and the graphs scroll
        graphs.followLive();
        graphs.setLiveSpan(std::chrono::seconds(2));
        measureWindow(
            window, QString("%1 channels shown, and a mark every %2 frames").arg(channels).arg(framesPerMark),
            channels == 20 ? Target{Target::AtMost, 1000 / windowHz} : Target{});
    }
}

LOOPSCOPE_BENCH_ROW(lane)
{
    using namespace std::chrono_literals;
    Samples whole;
    Samples stalls;
    for (int round = 0; round < repeats(3); ++round) {
        MainWindow window;
        startWindow(window, 1);
        runEventsFor(300ms);
        window.session().transport().pause();
        skipAhead(window, 5'000'000);
        runEventsFor(4s);
        QElapsedTimer sinceTick;
        double longest = 0;
        QTimer tick;
        tick.callOnTimeout([&] {
            longest = std::max(longest, msOn(sinceTick));
            sinceTick.start();
        });
        tick.start(2);
        sinceTick.start();
        const QElapsedTimer clock = sinceTick;
        window.session().addLane({"godot"});
        while (window.session().run().laneCount() < 2)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        whole.values.push_back(msOn(clock));
        runEventsFor(2s);
        stalls.values.push_back(longest);
    }
    report({"Add a lane to five million frames", "ms", whole});
    report({"The same: the window's longest stall", "ms", stalls, {}, {Target::AtMost, 50}});
}

/// main.cpp scales the screen for a row with such a name.
LOOPSCOPE_BENCH_ROW(window200)
{
    MainWindow window;
    startWindow(window, 1);
    require(window.devicePixelRatio() == 2, "the screen is not at 200%");
    measureWindow(window, "200% scale", {});
}

LOOPSCOPE_BENCH_ROW(paused)
{
    using namespace std::chrono_literals;
    MainWindow window;
    startWindow(window, 1);
    runEventsFor(2s);
    require(!window.session().run().trace(0).empty(), "the window was not running");
    window.session().transport().pause();
    runEventsFor(2s);
    const EventCount events;
    const int seconds = repeats(10);
    runEventsFor(seconds * 1s);
    const QString work = QString("Paused and untouched for %1 s: ").arg(seconds);
    report({work + "timer wake-ups", {}, {{events.timers - 1.0}}, {}, {Target::AtMost, 0}});
    report({work + "repaints", {}, {{1.0 * events.paints}}, {}, {Target::AtMost, 0}});
}

LOOPSCOPE_BENCH_ROW(startup)
{
    QElapsedTimer clock;
    clock.start();
    {
        MainWindow window;
        startWindow(window, 1);
        while (window.session().run().trace(0).empty())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::processEvents();
        report(
            {"From making the window to its first frame painted, in a new process", "ms", {{msOn(clock)}}});
    }
    const ProcessCosts whole = race({ourCommand({"--quit-after", "0"})}, 11).front();
    report({"Start, show the window and quit: the whole process", "ms", whole.ms});
    if (!whole.peakMib.values.empty())
        report({"The same: peak memory", "MiB", whole.peakMib});
}

} // namespace loopscope::bench
