#include "app/window/main_window.h"
#include "app/window/pages.h"
#include "core/solve/tightness.h"
#include "editor/view/file_controller.h"
#include "editor/view/file_tabs.h"
#include "tests/bench/book_levels.h"
#include "tests/bench/processes.h"

#include <QTemporaryDir>

namespace loopscope::bench {
namespace {

/// `measure` does the work at a size, and gives its milliseconds.
void reportAtTwoSizes(const QString& work, int usual, const std::function<Samples(int)>& measure)
{
    const Samples small = measure(usual);
    const Samples large = measure(10 * usual);
    report({work.arg(usual), "ms", small});
    report({work.arg(10 * usual), "ms", large});
    reportGrowth(work.arg("more"), small, large);
}

} // namespace

LOOPSCOPE_BENCH_ROW(check)
{
    const BookLevels levels;
    const auto costs =
        race({ourCommand({"check", levels.path, "--verdicts-only"}), ourCommand({"check", levels.path})}, 3);
    report({QString("check: the verdicts for every %1 at three rates").arg(levels.name), "ms", costs[0].ms});
    report({"The same, with their tightest jumps", "ms", costs[1].ms});
    reportAtTwoSizes("Measure a route of %1 jumps", 30, [](int jumps) {
        const QString floor = QString("########+++++").repeated(jumps) + "###";
        const QString sky(floor.size(), '.');
        const Level level =
            Level::fromPlan(((sky + '\n').repeated(8) + '@' + sky.mid(2) + "o\n" + floor).toStdString());
        const CheckResult result = checkLevel(level, {});
        require(result.route != nullptr, "the pits were not crossed");
        return timed(3, [&] {
            require(std::ssize(measureTightness(level, result.route, {}).value_or(Tightness()).jumps) >=
                        jumps,
                    "jumps are missing");
        });
    });
}

LOOPSCOPE_BENCH_ROW(sweep)
{
    reportAtTwoSizes("sweep %1 loops over the standard displays", 17, [](int loops) {
        QStringList words{"sweep", "--json"};
        for (int loop = 0; loop < loops; ++loop)
            words << "--loop" << QString("fixed:rate=%1").arg(40 + loop % 17 * 5 + loop * 0.01);
        return race({ourCommand(words)}, 3).front().ms;
    });
}

LOOPSCOPE_BENCH_ROW(files)
{
    const QTemporaryDir folder;
    const BookLevels levels;
    reportAtTwoSizes("Switch tabs among %1 open files", 5, [&](int files) {
        MainWindow window;
        window.show();
        for (int file = 0; file < files; ++file) {
            const QString path =
                folder.filePath(QString::number(file) + '.' + QFileInfo(levels.path).suffix());
            QFile::copy(levels.path, path);
            window.levelFiles().open(LevelFile::open(path));
        }
        window.pages().setEditing(true);
        FileTabs& tabs = window.levelFiles().tabs();
        require(tabs.count() == files, "the files are not all open");
        return timed(20, [&] {
            tabs.show((tabs.current() + 1) % files);
            QCoreApplication::processEvents();
        });
    });
}

} // namespace loopscope::bench
