#pragma once

#include "app/graphs/graph_data.h"

#include <QImage>
#include <QPalette>
#include <QStringList>

namespace loopscope {

/// The whole run as a picture, with its legend. `graphs` are GraphKind's keys; none means the usual three.
/// It needs a QGuiApplication, for fonts.
QImage renderGraphs(const GraphData& data, QSize size, const QPalette& palette,
                    const QStringList& graphs = {});

} // namespace loopscope
