#pragma once

#include <QRegularExpression>

namespace loopscope {

inline QString quotedForShell(QString word)
{
    static const QRegularExpression plain(R"(\A[\w./:=,+@-]+\z)");
    return word.contains(plain) ? word : "'" + word.replace("'", R"('\'')") + "'";
}

} // namespace loopscope
