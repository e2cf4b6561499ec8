#pragma once

#include "app/panels/live_panel.h"

#include <loopscope/stepper.h>

#include <QWidget>

class QLabel;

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

class PressTrail;

/// The arithmetic of the frame shown, for the selected lane, and a way through it one step at a time.
class FrameInspector : public LivePanel {
    Q_OBJECT

public:
    /// `actions` get a button each, beside the sub-step ones.
    FrameInspector(Session& session, QAction* previousStep, QAction* nextStep,
                   const QList<QAction*>& actions);

    /// The rows as they are shown: "name: value".
    QStringList rows() const;

private:
    void refresh() override;

    QList<std::pair<QLabel*, QLabel*>> m_rows;
    QLabel* m_title;
    QLabel* m_stepText;
    QLabel* m_words;
    AccumulatorGauge* m_gauge;
    PressTrail* m_press;
};

} // namespace loopscope
