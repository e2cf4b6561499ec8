#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/frames_options.h"
#include "app/graphs/run_graphs.h"
#include "app/store/exports.h"
#include "app/store/loader.h"
#include "app/store/run_csv.h"
#include "core/qt/file_identity.h"

#include "app/cli/level_options.h"
#include "core/run/run.h"
#include "core/text/text.h"
#include "editor/formats/level_file.h"

namespace loopscope {
namespace {

std::uint64_t wobbleSeed(const Arguments& arguments)
{
    bool isWhole = true;
    const QString text = arguments.text("seed");
    const std::uint64_t seed = arguments.has("seed") ? text.toULongLong(&isWhole) : 0;
    if (!isWhole)
        throw InputError({"--seed"},
                         inQuotes(text.toStdString()) + " is not a whole number from 0 to 2^64 - 1");
    return seed;
}

Opening openingFrom(const Arguments& arguments)
{
    arguments.refuseTogether("level", "box");
    for (const char* option : {"index", "keys", "seed", "rules"})
        arguments.requireFor(option, "level");
    if (const QStringList loops = arguments.all("loop"); loops.count(loops.value(0)) < loops.size())
        throw InputError("run takes one --loop; use compare for several");
    Opening opening{.mode = PlayMode::OneLife};
    if (arguments.has("keys"))
        opening.script = readKeyScript(arguments.text("keys"));
    if (arguments.has("level")) {
        const LevelFile file = openLevels(arguments, arguments.text("level"));
        refuseToOverwrite(arguments.text("export"), file.filesRead());
        LevelPtr level = file.level(file.indexOf(arguments.levelNumber().value_or(1)));
        for (const QString& warning : file.readingNotes())
            console::warn(warning);
        if (const std::uint64_t seed = wobbleSeed(arguments); seed != 0)
            level = std::make_shared<const Level>(level->withSeed(seed));
        opening.levels = std::make_shared<const Playlist>(Playlist{level});
    }
    return opening;
}

ExitStatus runFrames(const Arguments& arguments)
{
    const bool exports = arguments.has("export");
    if (exports)
        checkExportName(arguments.text("export"));
    refuseToOverwrite(arguments.text("export"), scriptFilesIn(arguments)
                                                    << arguments.text("trace") << arguments.text("keys"));
    const auto boxSpeed = arguments.number("box", -1e9, 1e9);
    const Opening opening = openingFrom(arguments);
    const LaneChoice lane = arguments.has("loop") ? loopsFrom(arguments).front() : LaneChoice();
    const TestFrames frames = framesFrom(arguments);
    Scenario scenario = frames.scenarioFor(lane);
    scenario.boxSpeed = boxSpeed;
    Run run(scenario, opening, exports ? Run::History::Kept : Run::History::None);
    run.setByteLimit(std::numeric_limits<std::int64_t>::max()); // an export must be whole; frames are limited

    RunCsv csv(run.now(), 0, console::write);
    try {
        frames.play(run, arguments.has("last") ? std::function<void()>() : [&] { csv.addRow(run.now()); });
    } catch (const InputError&) {
        if (run.now().moment().sharedFrames > 1 && !arguments.has("last"))
            csv.flush(); // the rows before a script's failure help to find it
        throw;
    }
    if (arguments.has("last") && run.now().moment() > Moment())
        csv.addRow(run.now());
    csv.flush();
    warnIfIdle(lane, run.now().lanes().front().totals(), run.now().moment().sharedFrames);
    if (exports)
        exportRun({run, scenario,
                   [&](QSize size, const QPalette& palette) { return pictureOfRun(run, size, palette); }},
                  arguments.text("export"));
    return Success;
}

} // namespace

Command runCommand()
{
    return {
        .name = "run",
        .summary = "Run one loop over simulated or captured frames, and print a CSV row for each.",
        .usage =
            "[--loop SPEC] (--hz N --frames COUNT | --trace FILE) [--level FILE | --box SPEED] [OPTIONS]",
        .example = "loopscope run --loop fixed:rate=50 --hz 60 --frames 6 --box 120",
        .options =
            QList<QCommandLineOption>{{"loop", "The loop; fixed by default. See loopscope loops.", "SPEC"}} +
            framesFlags() +
            QList<QCommandLineOption>{
                {"level", "Play a level from this file, with one life.", "FILE"},
                {"index", "Which of its levels, from 1.", "N"},
                rulesOption(),
                {"keys", "A key script, with lines such as '412.5 RU'.", "FILE"},
                {"seed", "Picks the coins' wobble; 0 starts them all at phase 0.", "N"},
                {"box", "Move a box at this many pixels a second.", "SPEED"},
                {"last", "Print the header and the last row only."},
                {"export", "Also write the run as .csv, .json, .png, .html or .loopscope.", "FILE"}},
        .run = runFrames,
        .toolkit = [](const Arguments& arguments) {
            return arguments.has("export") && exportDrawsGraphs(arguments.text("export")) ? Toolkit::Offscreen
                                                                                          : Toolkit::Core;
        }};
}

} // namespace loopscope
