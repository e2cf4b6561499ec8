#pragma once

#include "core/trace/trace.h"

#include <QString>

namespace loopscope {

struct LaneSettings;

/// A graph: a choice of series, and how to draw them.
struct GraphKind {
    struct Curve {
        std::string series;
        QString name;

        bool operator==(const Curve&) const = default;
    };

    enum class Shape {
        Line,
        LineOverArea, ///< the first curve is the area
        Sawtooth,     ///< it rises from the last curve to the first through each frame
        Bars,         ///< of whole numbers, with the frames that dropped time marked
        Stack,        ///< `parts`, within the first curve
        Lines, ///< each curve in a colour of its own; of several lanes, only the last curve that each has
        Ticks, ///< a low strip, with a mark for each frame whose value is not 0
    };

    enum class Range { FromZero, AroundZero, Free };

    QString key; ///< its name in settings and set-ups
    QString title;
    QString unit;
    QString help;
    std::vector<Curve> curves; ///< the first reaches furthest; the last stands for the lane
    std::vector<Curve> parts;
    QString restName; ///< of what the parts leave of the first curve; empty if they leave nothing
    Shape shape = Shape::Line;
    Range range = Range::FromZero;
    QString guideName;
    /// The height of a lane's dashed line; 0 for none.
    double (*guideOf)(const LaneSettings&) = [](const LaneSettings&) { return 0.0; };
    /// An automatic axis leaves out values so many times the usual. Ten keeps a delta clamped to eight steps
    /// in sight.
    double outlierFactor = 10;
    double leastUsual = 0; ///< 0 for the guide's height
    QString whyEmpty;      ///< when no lane has what it shows
    int heightShare = 2;
    bool isShownAtFirst = false;
    /// It is offered only while a lane has what it shows. Any of its curves may reach furthest.
    bool isOfCapture = false;

    /// A plain graph of one series, whose name is its key.
    static GraphKind of(const NamedSeries& series);

    bool isSigned() const { return range != Range::FromZero; }
    bool isCounted() const { return shape == Shape::Bars; }
};

/// The parts of each frame that a game timed, in its order. Of more than a graph has colours for, those that
/// were ever the longest.
std::vector<GraphKind::Curve> timedPartsOf(const Measurements& log);

/// The graphs that every run offers, in their order on the screen.
const std::vector<GraphKind>& graphKinds();

} // namespace loopscope
