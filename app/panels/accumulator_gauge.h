#pragma once

#include <QWidget>

#include <loopscope/stepper.h>

namespace loopscope {

/// The accumulator as a bar marked off in steps. The frame's delta fills it, and each step drains one part.
class AccumulatorGauge : public QWidget {
    Q_OBJECT

public:
    AccumulatorGauge();

    /// `stepsRun` of the frame's steps have been taken out.
    void present(const FrameSteps& frame, int stepsRun, bool accumulates, const QColor& colour);
    /// What is in it now, in seconds.
    double level() const;

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double full() const;

    FrameSteps m_frame;
    int m_stepsRun = 0;
    bool m_accumulates = true;
    QColor m_colour;
};

} // namespace loopscope
