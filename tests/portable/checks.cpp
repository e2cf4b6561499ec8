#include "core/game/step.h"
#include "core/qt/system_calls.h"
#include "core/solve/tightness.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <loopscope/error.h>
#include <loopscope/log.h>
#include <loopscope/loop.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

extern "C" void takeTimedStep();

using namespace loopscope;
using namespace std::chrono_literals;
using Path = std::filesystem::path;

namespace {

void require(bool holds, const std::string& what)
{
    if (!holds)
        throw std::runtime_error(what);
}

std::string textOf(const Path& path)
{
    std::ostringstream text;
    require(static_cast<bool>(text << std::ifstream(path).rdbuf()), "cannot read " + path.string());
    return text.str();
}

/// The rows that begin with a number. Any other cell is 0.
std::vector<std::vector<double>> numbersOf(const Path& path)
{
    std::vector<std::vector<double>> rows;
    std::istringstream lines(textOf(path));
    for (std::string line; std::getline(lines, line);) {
        if (!parseNumber(line.substr(0, line.find(','))))
            continue;
        std::istringstream cells(line);
        rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, ',');)
            rows.back().push_back(parseNumber(cell).value_or(0));
    }
    require(rows.size() > 100, path.string() + " has too few rows");
    return rows;
}

void numbersAreReadExactly(const Path& /*reference*/)
{
    require(parseNumber("16.666667") == 16.666667 && parseNumber("-1,5e-3") == -1.5e-3 &&
                parseNumber("0.1") == 0.1 && !parseNumber("1e999") && !parseNumber("0x10"),
            "a number was misread");
}

void enginesTakeTheirOriginalsSteps(const Path& reference)
{
    for (const std::string loop : {"bevy", "glaiel", "godot", "mainloop", "monogame", "phaser"}) {
        for (const std::string trace : {"jitter-60", "hitches", "steady-144", "slowdown"}) {
            const auto deltas = numbersOf(reference / "traces" / (trace + ".txt"));
            const auto rows = numbersOf(reference / "golden" / loop / (trace + ".csv"));
            Stepper stepper(loop);
            for (std::size_t frame = 0; frame < rows.size(); ++frame) {
                const FrameSteps taken = stepper.advance(fromMs(deltas.at(frame)[0]));
                require(taken.steps == rows[frame][1] && std::abs(taken.dt * 1000 - rows[frame][2]) < 2e-6,
                        loop + " differs at frame " + std::to_string(frame + 1));
            }
        }
    }
}

void theGamePlaysAsTheBooksDoes(const Path& reference)
{
    const Level level = Level::fromPlan(textOf(reference / "game/yard.txt"));
    const KeyScript keys = KeyScript::parse(textOf(reference / "game/yard-wander.keys"));
    State state(level);
    for (const std::vector<double>& row : numbersOf(reference / "game/yard-wander-144.csv")) {
        step(level, state, 1.0 / 144, keys.at(fromSeconds((row[0] - 1) / 144)));
        require(std::abs(state.player.position.x - row[1]) < 1e-5 &&
                    std::abs(state.player.position.y - row[2]) < 1e-5,
                "it differs at step " + formatNumber(row[0]));
    }
}

void theCheckFindsRoutesAndProofs(const Path& reference)
{
    const Level level = Level::fromPlan(textOf(reference / "game/seventh-cell.txt"));
    require(checkLevel(level, {.rate = 60}).verdict == Verdict::Unwinnable, "there is no proof at 60 Hz");
    const CheckResult won = checkLevel(level, {.rate = 144});
    require(won.route != nullptr, "there is no route at 144 Hz");
    const Tightness tightness = measureTightness(level, won.route, {.rate = 144}).value_or(Tightness());
    require(!tightness.jumps.empty() && tightness.tightest()->window.steps == 1, "the window is wrong");
}

void aLoopStepsByItsClock(const Path& /*reference*/)
{
    FakeTime time;
    std::ostringstream log;
    Loop loop({}, {.spec = "fixed:rate=100", .time = &time, .log = &log});
    loop.advance();
    time.advance(25ms);
    require(loop.advance() == 2 && log.str().starts_with("loopscope raw_dt_ms=25"), "it logged " + log.str());
    try {
        Stepper("fixed:rate=fast");
    } catch (const InputError&) {
        return;
    }
    require(false, "a bad spec was taken");
}

void twoLanguagesShareOneLog(const Path& /*reference*/)
{
    const char* path = "portable.log";
    require(std::freopen(path, "w", stdout) != nullptr, "cannot write the log");
    for (int frame = 0; frame < 3; ++frame) {
        LOOPSCOPE_FRAME(0.0125);
        LOOPSCOPE_MARK("saved");
        takeTimedStep();
    }
    const std::string log = textOf(path);
    require(log.starts_with("loopscope raw_dt_ms=12.5 steps=1 sim_time_ms=10 physics_ms=") &&
                log.find("loopscope mark=saved\n") != std::string::npos,
            "it logged " + log);
}

void anIdlePipeDoesNotBlock(const Path& /*reference*/)
{
    std::array<int, 2> ends{};
#ifdef _WIN32
    require(_pipe(ends.data(), 256, _O_BINARY) == 0, "cannot make a pipe");
#else
    require(pipe(ends.data()) == 0, "cannot make a pipe");
#endif
    std::array<char, 16> buffer{};
    require(!platform::readAvailable(ends[0], buffer, 10), "an idle pipe gave something");
    require(write(ends[1], "16\r\n", 4) == 4 && platform::readAvailable(ends[0], buffer, 1000) == 4,
            "the line did not come whole");
    close(ends[1]);
    require(platform::readAvailable(ends[0], buffer, 1000) == 0, "the end was not seen");
}

void sleepIsNotProcessorTime(const Path& /*reference*/)
{
    const double before = platform::processorSeconds();
    std::this_thread::sleep_for(200ms);
    require(before > 0 && platform::processorSeconds() - before < 0.1, "it counts the wall's time");
}

} // namespace

/// Takes the path of tests/data/reference.
int main(int argc, char** argv)
{
    int failures = 0;
    const auto run = [&](const char* name, void (*check)(const Path&)) {
        try {
            check(argc > 1 ? argv[1] : ".");
            std::cerr << "PASS " << name << '\n';
        } catch (const std::exception& error) {
            std::cerr << "FAIL " << name << ": " << error.what() << '\n';
            ++failures;
        }
    };
    run("numbers", numbersAreReadExactly);
    run("engines", enginesTakeTheirOriginalsSteps);
    run("game", theGamePlaysAsTheBooksDoes);
    run("check", theCheckFindsRoutesAndProofs);
    run("loop", aLoopStepsByItsClock);
    run("log", twoLanguagesShareOneLog);
    run("pipe", anIdlePipeDoesNotBlock);
    run("processor time", sleepIsNotProcessorTime);
    return failures;
}
