#pragma once

#include "app/session/background_checker.h"

#include <QRectF>

class QPainter;

// How jumps and their windows look and read.
namespace loopscope {

/// "117 ms"
QString windowInMs(const Jump& jump);
/// "117 ms: 7 frames at 60 Hz, 3 at 30". The jump was measured at `rate`.
QString describeWindow(const Jump& jump, double rate, const QList<double>& rates);
/// Where it is, its window and what limits that, as sentences.
QString describeJump(const Jump& jump, double rate, const QList<double>& rates);

/// Draws a route's jumps over their level, and knows where their labels are.
class JumpMarks {
public:
    /// The painter's unit is the cell. `chosenText` is the label of the jump at `chosen`.
    void paint(QPainter& painter, const QRectF& visible, const RateCheck& check,
               std::optional<std::size_t> chosen, const QString& chosenText);
    void clear() { m_labels.clear(); }

    /// The jump whose label was last drawn at this point.
    std::optional<std::size_t> jumpAt(QPointF point) const;

private:
    std::vector<std::pair<std::size_t, QRectF>> m_labels;
};

} // namespace loopscope
