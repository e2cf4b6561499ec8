#pragma once

#include "app/captures/table_cells.h"

#include <QStringList>

#include <span>

namespace loopscope {

/// The one of `names` that plainly names a frame time, such as "frame_time_ms" or "dt". -1 if none does, or
/// several do.
int plainlyNamedColumn(const QStringList& names);

/// Whether a name has a word or a unit of time in it, as "physics_ms" has.
bool soundsLikeTime(const QString& name);
/// Whether it has nothing but such words, as "ms" and "frame took" have.
bool isSurelyOfFrames(const QString& name);

/// The plainly named one, or else the only column of `rows` that can hold the frame times, or the
/// `timestamps`. -1 if the choice is unclear.
int onlyPossibleColumn(const QStringList& names, std::span<const Cells> rows, bool timestamps);

/// For lines of words and numbers: the one label that is not a counter's, if it can be a frame's. Else -1.
int onlyPossibleLabel(const QStringList& labels, std::span<const Cells> rows, bool timestamps);

/// Whether a column's numbers only rise, as a clock's or a counter's do. It takes three to tell.
bool onlyRises(std::span<const Cells> rows, int column);

} // namespace loopscope
