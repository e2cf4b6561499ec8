#pragma once

#include <QCoreApplication>
#include <QStringList>

namespace loopscope {

struct CaptureText {
    Q_DECLARE_TR_FUNCTIONS(CaptureText)
};

/// The first twenty or so, with commas.
QString shortList(const QStringList& names);

/// Why a frame time is refused, with %1 for the time as the file has it.
QString frameTooLongText();

} // namespace loopscope
