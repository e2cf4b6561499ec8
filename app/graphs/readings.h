#pragma once

#include "app/graphs/graph_data.h"
#include "app/graphs/graph_style.h"

namespace loopscope {

/// A value in words, after a swatch that says which of a graph's curves it belongs to.
struct Reading {
    enum class Swatch { None, Area, Line, Dashes };

    Swatch swatch = Swatch::None;
    QColor colour;
    QString name;
    QString value;

    QString text() const { return name.isEmpty() || value.isEmpty() ? name + value : name + ' ' + value; }
    bool operator==(const Reading&) const = default;
};

/// Where values are read: at a stop of the timeline, or at a frame of another lane within it, by its time.
struct ReadingPoint {
    std::int64_t stop = 0;
    Nanoseconds time{};

    bool operator==(const ReadingPoint&) const = default;
};

/// What a graph's header says. With no point, each lane's latest frame is read.
std::vector<Reading> headerReadings(const GraphKind& kind, const GraphSource& source, const GraphStyle& style,
                                    std::optional<ReadingPoint> point);
/// The lines of the box beside the pointer.
std::vector<Reading> hoverReadings(const GraphKind& kind, const GraphSource& source, const GraphStyle& style,
                                   ReadingPoint point);

/// The room that a swatch takes before its text.
int swatchWidth(const Reading& reading, const GraphStyle& style);
void paintSwatch(QPainter& painter, QPoint topLeft, const Reading& reading, const GraphStyle& style);

} // namespace loopscope
