#include "app/cli/window_flags.h"

#include "app/cli/arguments.h"
#include "app/cli/capture_options.h"
#include "app/files/exports.h"
#include "app/live/pacer.h"
#include "core/limits.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"
#include "core/time/units.h"

#include <QFileInfo>

namespace loopscope {
namespace {

Scenario scenarioFromFlags(const Arguments& arguments)
{
    Scenario scenario;
    if (arguments.has("loop"))
        scenario.lanes.clear();
    for (const QString& spec : arguments.all("loop"))
        scenario.lanes.push_back({Stepper(spec.toStdString()).spec()});
    if (std::ssize(scenario.lanes) > limits::lanes)
        throw InputError("a run has at most six lanes; give fewer --loop");
    if (arguments.has("pacer"))
        scenario.frames.pacer = pacerNamed(arguments.text("pacer")).id;
    if (const auto hz = arguments.rate("hz"))
        scenario.frames.display.set("hz", *hz);
    return scenario;
}

} // namespace

WindowFlags::WindowFlags(const Arguments& arguments)
    : files(arguments.operands()),
      scenario(scenarioFromFlags(arguments)),
      namesLoops(arguments.has("loop")),
      levelNumber(arguments.levelNumber().value_or(1)),
      edits(arguments.has("edit")),
      keysFile(arguments.text("keys")),
      follows(arguments.has("follow")),
      captureOptions(captureOptionsFrom(arguments)),
      quitAfterSeconds(arguments.number("quit-after", 0, toSeconds(limits::delta))),
      screenshotFile(arguments.text("screenshot")),
      exportFile(arguments.text("export"))
{
    if (arguments.has("keys") && keysFile.isEmpty())
        throw InputError({"--keys"}, "name a key script");
    if (arguments.has("export"))
        checkExportName(exportFile);
    if (arguments.has("screenshot") && !screenshotFile.endsWith(".png", Qt::CaseInsensitive))
        throw fileError(screenshotFile, "a screenshot's name must end in .png");
    if (isSameFile(screenshotFile, exportFile))
        throw fileError(exportFile, "--screenshot and --export name the same file; give each its own");
    for (const QString& output : {exportFile, screenshotFile})
        refuseToOverwrite(output, (follows && files.isEmpty() ? QStringList("-") : files) << keysFile);
    for (const QString& path : files) {
        if (path != "-" && !QFileInfo::exists(path))
            throw fileError(path, "there is no such file or command; see loopscope --help");
    }
}

} // namespace loopscope
