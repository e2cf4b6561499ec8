#pragma once

#include "tests/support/paths.h"

#include <QFile>

namespace loopscope::bench {

/// The book's levels are other people's, so a checkout may lack them. Then the starter levels stand in.
struct BookLevels {
    QString path = test::publicPath("levels/book-levels.js");
    QString name = "book level";

    BookLevels()
    {
        if (!QFile::exists(path)) {
            path = test::sourcePath("resources/levels/starter.txt");
            name = "starter level";
        }
    }
};

} // namespace loopscope::bench
