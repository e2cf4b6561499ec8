#include "editor/formats/level_formats.h"
#include "tests/bench/processes.h"

#include <QDirIterator>

#include <iostream>

namespace loopscope::bench {

/// Ordinary source has no levels, so each one that is found there is a mistake. They are listed as they are
/// met.
LOOPSCOPE_BENCH_ROW(finds)
{
    for (const QString& folder :
         qEnvironmentVariable("LOOPSCOPE_BENCH_SOURCES", "/usr/include:/usr/lib/python3.11").split(':')) {
        int files = 0;
        int refused = 0;
        int passedOver = 0;
        double mistaken = 0;
        for (QDirIterator walk(folder, QDir::Files | QDir::NoSymLinks, QDirIterator::Subdirectories);
             walk.hasNext();) {
            const QString path = walk.next();
            if (sourceFormatOf(path) == nullptr && !path.endsWith(".js"))
                continue;
            ++files;
            try {
                const std::vector<Find> finds = LevelFile::findsIn(readFile(path, 1 << 28), path, {});
                const auto taken = std::ranges::find(finds, true, &Find::isTaken);
                passedOver += static_cast<int>(std::ranges::count(finds, false, &Find::isTaken));
                mistaken += taken != finds.end() ? 1 : 0;
                if (taken != finds.end())
                    std::cerr << qPrintable(path) << ':' << taken->line << ": " << qPrintable(taken->key)
                              << '\n';
            } catch (const InputError& error) {
                ++refused;
                std::cerr << error.what() << '\n';
            }
        }
        Result result{QString("Files with a false level in %1, of %2; %3 refused, %4 things passed over")
                          .arg(folder)
                          .arg(files)
                          .arg(refused)
                          .arg(passedOver),
                      "files"};
        result.ours.values = {mistaken};
        report(result);
    }
}

} // namespace loopscope::bench
